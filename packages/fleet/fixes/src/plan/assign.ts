// The second half of planning: give each copy that has to move its lowest version, parents first.
import { err, ok, type Result } from '@codegenie/errors';
import type { Asker, Move } from '../recipe';
import type { Obstacle } from '../report';
import type { Locked } from '../snapshot';
import { isNamed } from '../targets';
import { isNear, testsFor, type Constraints } from './constrain';
import { firstOf, type Context, type VersionTest } from './context';
import { allows, askerOf, demandsOn, isPeer, requirementAt } from './demands';
import { conflictOver } from './obstacles';

/** A copy with no moves is one that nothing asks for any more. */
export type Assignment = ReadonlyMap<Locked, readonly Move[]>;

function moveOf(
  context: Context,
  row: Locked,
  to: string,
  asking: readonly Asker[],
): Move | undefined {
  const askers = asking.map((asker) => {
    if (asker.kind !== 'project' || allows(context, asker, to)) return asker;
    return { ...asker, range: context.rules.raise(asker.range ?? '', to) ?? asker.range };
  });
  const forced = askers.filter((asker) => !allows(context, asker, to));
  const mayForce =
    context.allowOverrides &&
    context.registry.canOverride &&
    forced.every(({ kind }) => kind !== 'project');
  return forced.length === 0 || mayForce
    ? { name: row.name, from: row.version, to, askers, forced }
    : undefined;
}

async function movesOf(
  context: Context,
  row: Locked,
  tests: readonly VersionTest[],
  askers: readonly Asker[],
): Promise<Move[] | undefined> {
  const versions = await context.laterVersionsOf(row);
  async function lowestFor(some: readonly Asker[]): Promise<string | undefined> {
    const suits = (version: string): boolean =>
      some.every((asker) => allows(context, asker, version));
    const needsNew = some.some((asker) => !isPeer(asker) && !allows(context, asker, row.version));
    if (!needsNew) return firstOf(versions, suits, isNear(context, row), ...tests);
    // A parent that has moved takes a copy that the lock has, before a further one is added.
    const isLocked = (version: string): boolean =>
      context.rows.some((one) => one.name === row.name && one.version === version);
    return (
      (await firstOf(versions, isLocked, suits, ...tests)) ?? firstOf(versions, suits, ...tests)
    );
  }
  const own = new Map<Asker, string | undefined>();
  for (const asker of askers) own.set(asker, await lowestFor([asker]));
  // The others get a raised range or an override, so they go where these go.
  const shared = await lowestFor(askers.filter((asker) => own.get(asker) !== undefined));
  const isNearShared = shared !== undefined && (await isNear(context, row)(shared));
  const fallback = isNearShared ? shared : await lowestFor([]);
  const hasStuck = [...own.values()].includes(undefined);
  const groups = new Map<string | undefined, Asker[]>();
  if (shared !== undefined && (isNearShared || !hasStuck)) groups.set(shared, [...askers]);
  else if (!context.registry.hasCopies || askers.length === 0) return undefined;
  else
    for (const asker of askers) {
      const to = own.get(asker) ?? fallback;
      groups.set(to, [...(groups.get(to) ?? []), asker]);
    }
  const moves = Array.from(groups, ([to, some]) =>
    to === undefined ? undefined : moveOf(context, row, to, some),
  );
  return moves.every((move) => move !== undefined) ? moves : undefined;
}

async function needs(context: Context, row: Locked, other: Locked): Promise<boolean> {
  const requirements = await context.requirementsAt(row, row.version);
  return requirements.some((one) => !one.isPeer && isNamed(other, one.name));
}

export async function assign(
  context: Context,
  constraints: Constraints,
): Promise<Result<Assignment, Obstacle>> {
  const assigned = new Map<Locked, readonly Move[]>();
  const started = new Set<Locked>();
  let stuck: Locked | undefined;

  async function visit(row: Locked): Promise<void> {
    const wanted = constraints.get(row);
    if (wanted === undefined || started.has(row)) return;
    started.add(row);
    const demands = await demandsOn(context, row);
    const askers: Asker[] = [];
    for (const demand of demands) {
      const { parent, asker } = demand;
      // A package whose peer is its own parent goes where that parent takes it.
      if (parent && !(isPeer(asker) && (await needs(context, row, parent)))) await visit(parent);
      // A parent that is still being visited is in a cycle with this copy, and follows it.
      if (!parent || !constraints.has(parent)) askers.push(asker);
      else
        for (const { to } of assigned.get(parent) ?? []) {
          const requirement = await requirementAt(context, demand, to, row);
          if (requirement) askers.push(askerOf(parent, to, requirement));
        }
    }
    const isInCycle = demands.some(
      ({ parent }) => parent && constraints.has(parent) && !assigned.has(parent),
    );
    const isDropped = demands.length > 0 && askers.length === 0 && !isInCycle;
    const moves = isDropped
      ? []
      : await movesOf(context, row, testsFor(context, row, wanted), askers);
    if (moves === undefined) stuck ??= row;
    assigned.set(row, moves ?? []);
  }

  for (const row of constraints.keys()) await visit(row);
  return stuck ? err(conflictOver(stuck)) : ok(assigned);
}
