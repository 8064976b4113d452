// What differs between two snapshots, and how much of that a set of moves accounts for.
import { ecosystemOf } from '@codegenie/lockfiles/ecosystems';
import type { Move } from '../recipe';
import type { Movement } from '../report';
import { keyOf, type Locked, type Snapshot } from '../snapshot';
import { isNamed } from '../targets';
import { sortVersions } from '@codegenie/versions';

export interface Difference {
  readonly removed: readonly Locked[];
  readonly added: readonly Locked[];
}

export function indexOf({ packages }: Snapshot): ReadonlyMap<string, Locked> {
  return new Map(packages.map((row) => [keyOf(row), row]));
}

export function childrenOf(row: Locked, index: ReadonlyMap<string, Locked>): Locked[] {
  return row.depends_on.flatMap((purl) => index.get(keyOf({ file: row.file, purl })) ?? []);
}

export function differenceOf(before: Snapshot, after: Snapshot): Difference {
  const old = indexOf(before);
  const now = indexOf(after);
  return {
    removed: before.packages.filter((row) => !now.has(keyOf(row))),
    added: after.packages.filter((row) => !old.has(keyOf(row))),
  };
}

function withAllBelow(rows: readonly Locked[], snapshot: Snapshot): Set<Locked> {
  const index = indexOf(snapshot);
  const found = new Set(rows);
  for (const row of found) {
    const names = snapshot.needs?.get(row.name);
    const needed = names ? snapshot.packages.filter(({ name }) => names.includes(name)) : [];
    for (const child of [...childrenOf(row, index), ...needed]) found.add(child);
  }
  return found;
}

/** The moved packages, what their new versions need, and what their old ones or a replaced one needed. */
export function explainedBy(
  moves: readonly Pick<Move, 'name' | 'from' | 'to'>[],
  before: Snapshot,
  after: Snapshot,
): Difference {
  const { removed, added } = differenceOf(before, after);
  const isLeft = (row: Locked): boolean =>
    moves.some(({ name, from }) => from === row.version && isNamed(row, name));
  const isMoved = (row: Locked): boolean => moves.some(({ name }) => isNamed(row, name));
  const arrived = moves.flatMap(({ name, to }) => {
    const exact = after.packages.filter((row) => row.version === to && isNamed(row, name));
    return exact.length > 0 ? exact : added.filter((row) => isNamed(row, name));
  });
  const needed = withAllBelow(arrived, after);
  const brought = added.filter((row) => needed.has(row));
  const replaced = removed.filter(
    (row) =>
      !isMoved(row) && brought.some(({ name, file }) => name === row.name && file === row.file),
  );
  const freed = withAllBelow([...before.packages.filter(isLeft), ...replaced], before);
  return { removed: removed.filter((row) => freed.has(row)), added: brought };
}

/** Where a package that stayed now gets another copy of something that the moves have nothing to do with. */
export function repointedBy(
  moves: readonly Pick<Move, 'name' | 'from' | 'to'>[],
  before: Snapshot,
  after: Snapshot,
): { parent: Locked; from: Locked; to: Locked }[] {
  const old = indexOf(before);
  const now = indexOf(after);
  const involved = [...moves, ...explainedBy(moves, before, after).added];
  return before.packages.flatMap((parent) => {
    const stayed = now.get(keyOf(parent));
    if (stayed === undefined) return [];
    const lost = childrenOf(parent, old).filter(({ purl }) => !stayed.depends_on.includes(purl));
    return lost.flatMap((from) => {
      const to = childrenOf(stayed, now).find(
        ({ name, purl }) => name === from.name && !parent.depends_on.includes(purl),
      );
      return to && !involved.some(({ name }) => isNamed(from, name)) ? { parent, from, to } : [];
    });
  });
}

export function movementsOf({ removed, added }: Difference): Movement[] {
  const versionsIn = (rows: readonly Locked[], like: Locked): string[] =>
    sortVersions(
      ecosystemOf(like.ecosystem).versions,
      new Set(rows.filter(({ name }) => name === like.name).map(({ version }) => version)),
    );
  const byName = new Map([...removed, ...added].map((row) => [row.name, row]));
  return [...byName.values()]
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map((row) => ({ name: row.name, from: versionsIn(removed, row), to: versionsIn(added, row) }));
}

export function describeMovement({ name, from, to }: Movement): string {
  if (from.length === 0) return `${name} ${to.join(', ')} added`;
  return to.length === 0
    ? `${name} ${from.join(', ')} removed`
    : `${name} ${from.join(', ')} → ${to.join(', ')}`;
}

/** The first few, for a message. */
export function describeDifference(difference: Difference): string {
  const all = movementsOf(difference).map(describeMovement);
  return all.slice(0, 3).join('; ') + (all.length > 3 ? `; and ${all.length - 3} more` : '');
}
