import type { Role } from '@codegenie/probe-contract';
import type { LockedPackage, Scope } from './model';
import { ROLES } from './rows';

export interface Need {
  readonly role: Role;
  readonly scope: Scope;
}

export interface Start {
  readonly index: number;
  readonly role: Role;
  readonly scope: Scope | 'unknown';
}

/**
 * Why each package of a lock is there. Needs pass down the graph, strongest first, so each package
 * is visited once and cycles are ordinary. What only an example needs is an example's, and what
 * the main code needs for its tests stays `dev` even if an example ships it.
 */
export function needsOf(
  packages: readonly LockedPackage[],
  roots: readonly Start[],
): (Need | undefined)[] {
  const needs = packages.map((): Need | undefined => undefined);

  /** Gives the optional dependencies that it stopped at. */
  function spread(from: readonly number[], need: Need): number[] {
    const pending = [...from];
    const optional: number[] = [];
    for (const index of pending) {
      const entry = packages[index];
      if (!entry || needs[index]) continue;
      needs[index] = need;
      for (const next of entry.dependsOn) pending.push(next);
      for (const next of entry.optionallyDependsOn ?? [])
        (need.scope === 'runtime' ? optional : pending).push(next);
    }
    return optional;
  }

  for (const role of ROLES) {
    const rootsOf = (scope: Scope): number[] =>
      roots.filter((root) => root.role === role && root.scope === scope).map(({ index }) => index);
    const optional = spread(rootsOf('runtime'), { role, scope: 'runtime' });
    spread([...rootsOf('optional'), ...optional], { role, scope: 'optional' });
    spread(rootsOf('dev'), { role, scope: 'dev' });
  }
  return needs;
}
