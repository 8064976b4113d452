// A new version can need a package that has no pin to move, and that a range keeps too low.
import type { Requirement } from '../recipe';
import type { Obstacle } from '../report';
import type { Locked } from '../snapshot';
import { isNamed } from '../targets';
import type { Assignment } from './assign';
import type { Context } from './context';
import { allows, siblingsOf } from './demands';

/** The ranges that leave no version for this requirement of `row`, in words. */
async function limitsAgainst(
  context: Context,
  row: Locked,
  requirement: Requirement,
): Promise<string | undefined> {
  const { registry, files } = context;
  const { name } = requirement;
  const limits = registry.limitsOn?.(name, row, files) ?? [];
  if (limits.length === 0 || siblingsOf(context, row).some((one) => isNamed(one, name)))
    return undefined;
  const versions = await registry.versionsOf(name);
  const isMet = (ranges: readonly { range: string }[]): boolean =>
    versions.some((version) => ranges.every((one) => allows(context, one, version)));
  // Ranges that contradict each other are for different environments, and each is tried alone.
  const groups = isMet(limits) ? [limits] : limits.map((one) => [one]);
  if (groups.some((group) => isMet([requirement, ...group]))) return undefined;
  return limits.map(({ file, range }) => `${file} asks for ${name} ${range}`).join(', and ');
}

export async function firstBrokenLimit(
  context: Context,
  assignment: Assignment,
): Promise<Obstacle | undefined> {
  for (const [row, moves] of assignment) {
    for (const { name, to } of moves) {
      const old = await context.requirementsAt(row, row.version);
      for (const need of await context.requirementsAt(row, to)) {
        if (old.some((one) => one.name === need.name && one.range === need.range)) continue;
        const against = await limitsAgainst(context, row, need);
        if (against === undefined) continue;
        const message = `${name} ${to} needs ${need.name} ${need.range}, but ${against}`;
        return { reason: 'blocked', message, hint: 'edit that range yourself' };
      }
    }
  }
  return undefined;
}
