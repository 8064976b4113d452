// A common method name has hundreds of possible uses, of which an answer shows the first few.
import type { Declaration } from '../model/declaration';
import { sharedFolders } from '../model/nearness';
import { ownerOf } from '../resolving/hierarchy';
import type { Certainty } from '../resolving/resolution';
import { unitOf } from '../resolving/unit';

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
  const { program, file: home } = unitOf(target);
  const owner = possible.length > 1 ? ownerOf(target) : undefined;
  const naming = new Set(owner ? program.naming(owner.name).map(({ file }) => file) : []);
  const likelier = ({ file: a }: Use, { file: b }: Use): number =>
    Number(naming.has(b)) - Number(naming.has(a)) ||
    sharedFolders(home, b) - sharedFolders(home, a);
  return [...exact, ...possible.sort(likelier)];
}
