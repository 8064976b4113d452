// A changed range is left out where the row of its package already tells of the change.
import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import { groupedBy } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import type { Change } from './change';
import { versionOf } from './topics';

function copyKey(name: string, file: string, version: string | null): string {
  return `${name}\0${posix.dirname(file)}\0${version ?? ''}`;
}

/** Whether each copy that a manifest got for these ranges is listed as one that came, or as one that went. */
function listedFinder(
  knowledge: Knowledge,
  changes: readonly Change[],
  side: 'before' | 'after',
): (range: Change) => boolean {
  const listed = new Set(
    changes
      .filter(({ topic }) => topic === 'package')
      .flatMap((one) => one[side].map((version) => copyKey(one.name, one.file, version))),
  );
  const declarations = groupedBy(
    factsOf(knowledge, 'dependencies').packages.flatMap((row) =>
      row.declared_by.map(({ file, range }) => ({ row, file, range })),
    ),
    ({ row, file }) => `${row.name}\0${file}`,
  );
  return (change) => {
    const copies = (declarations.get(`${change.name}\0${change.file}`) ?? [])
      .filter(({ range }) => range !== null && change[side].includes(range))
      .map(({ row }) => copyKey(row.name, row.file, versionOf(row)));
    return copies.length > 0 && copies.every((copy) => listed.has(copy));
  };
}

/** A move of another project's copy, or of a transitive one, says nothing of this project's range. */
export function withoutRangesOfMoved(
  changes: readonly Change[],
  before: Knowledge,
  after: Knowledge,
): Change[] {
  const hasGone = listedFinder(before, changes, 'before');
  const hasCome = listedFinder(after, changes, 'after');
  return changes.filter((one) => one.topic !== 'range' || !(hasGone(one) || hasCome(one)));
}
