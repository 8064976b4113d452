// A common method name has hundreds of possible uses, of which an answer shows the first few.
import type { Declaration } from '../model/declaration';
import { sharedFolders } from '../model/nearness';
import type { Certainty } from '../resolving/resolution';
import { unitOf } from '../resolving/unit';
import { filesNamingOwner } from './narrowing';

/**
 * The exact uses keep their order. The possible ones follow: first those in files that name the
 * target's type, and then those nearest to its file.
 */
export function likeliestFirst<Use extends { file: string; certainty: Certainty }>(
  target: Declaration,
  uses: readonly Use[],
): Use[] {
  const exact = uses.filter(({ certainty }) => certainty === 'exact');
  const possible = uses.filter(({ certainty }) => certainty === 'possible');
  if (possible.length < 2) return [...exact, ...possible];
  const { file: home } = unitOf(target);
  const naming = filesNamingOwner(target);
  const likelier = ({ file: a }: Use, { file: b }: Use): number =>
    Number(naming.has(b)) - Number(naming.has(a)) ||
    sharedFolders(home, b) - sharedFolders(home, a);
  return [...exact, ...possible.sort(likelier)];
}
