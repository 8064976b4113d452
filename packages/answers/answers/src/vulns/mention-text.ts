import { cite } from '@codegenie/answer-kit';
import type { Mention } from './mentions';
import { gravityOf, heldBy } from './upgrades';

export function mentionCells(mention: Mention, quote: (text: string) => string = String): string[] {
  const { id, package: subject, kind, match, fixed_in: fix } = mention;
  const remedy = fix === null ? 'no fix' : `fixed in ${quote(fix)}`;
  return [
    `${match === 'affected' ? '' : 'possible, '}${gravityOf(mention)}`,
    quote(`${subject.name} ${heldBy(mention)}`),
    quote(id),
    kind === 'malware' ? 'remove it' : remedy,
    quote(cite(mention)),
  ];
}
