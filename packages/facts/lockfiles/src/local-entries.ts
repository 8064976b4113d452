import type { Lock, LockedPackage, Scope } from './model';
import { valuesAt } from './positions';
import { needsOf } from './reach';

export type LockEntry = LockedPackage & {
  /** A folder, not a third-party package. */
  readonly isLocal: boolean;
  /** The lock's own word on scope, for when no declaration leads to the entry. */
  readonly statedScope?: Scope | undefined;
};

/** No real lock has more versions of one name, and each request is tried against each. */
export const MOST_VERSIONS = 32;

export type Root = NonNullable<Lock['roots']>[number];

/** A lock as Cargo and Python's tools write it, with the repository's own projects among its entries. */
export type MixedLock = Omit<Lock, 'packages'> & { readonly packages: readonly LockEntry[] };

function scopesOf(lock: MixedLock): (Scope | undefined)[] {
  const declared = lock.projects.flatMap((project) =>
    project.dependencies
      .filter((one) => lock.covers?.(one, project) ?? true)
      .flatMap((one) => lock.find(one, project).map((index) => ({ index, scope: one.scope }))),
  );
  const roots = [...declared, ...(lock.roots ?? [])];
  return needsOf(
    lock.packages,
    roots.map((root) => ({ ...root, role: 'main' })),
  ).map((need) => need?.scope);
}

/** Drops the local entries. What they depend on stays, needed for whatever they were needed for. */
export function withoutLocalEntries(lock: MixedLock): Lock {
  const scopes = scopesOf(lock);
  let count = 0;
  const positions = lock.packages.map(({ isLocal }) => (isLocal ? undefined : count++));
  const moved = (indexes: readonly number[]): number[] => valuesAt(positions, indexes);
  const inherited = lock.packages.flatMap(({ isLocal, dependsOn }, at) => {
    const scope = scopes[at];
    return isLocal && scope ? dependsOn.map((index) => ({ index, scope })) : [];
  });
  return {
    ...lock,
    packages: lock.packages.flatMap(({ isLocal, statedScope, dependsOn, ...entry }, at) => {
      const scope = scopes[at] ? undefined : statedScope;
      if (isLocal) return [];
      return { dependsOn: moved(dependsOn), ...entry, ...(scope && { scope }) };
    }),
    find: (declared, project) => moved(lock.find(declared, project)),
    roots: [...(lock.roots ?? []), ...inherited].flatMap((root) =>
      moved([root.index]).map((index) => ({ ...root, index })),
    ),
  };
}

/** The positions of the items that have each key. */
export function positionsBy<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
): Map<string, number[]> {
  const positions = new Map<string, number[]>();
  for (const [index, item] of items.entries()) {
    const key = keyOf(item);
    const known = positions.get(key);
    if (known) known.push(index);
    else positions.set(key, [index]);
  }
  return positions;
}
