// The first half of planning: walk up from a copy, and note what each package in its way has to become.
// No version is chosen yet, because one package can be reached along several paths.
import { err, ok, type Result } from '@codegenie/errors';
import type { Obstacle } from '../report';
import type { Locked } from '../snapshot';
import { firstOf, type Context, type VersionTest } from './context';
import { allows, demandsOn, isPeer, requirementAt, type Demand } from './demands';
import { blockedBy, needsMajor, noFixFor } from './obstacles';

/** The copies that have to move, each with the tests that its new version has to pass. */
export type Constraints = ReadonlyMap<Locked, readonly VersionTest[]>;

type Outcome = Result<Constraints, Obstacle>;

/** With what every new version has to be: free of new flaws, and not one that has failed. */
export function testsFor(
  context: Context,
  row: Locked,
  own: readonly VersionTest[],
): VersionTest[] {
  return [
    (version): boolean => !context.avoided?.has(`${row.name}@${version}`),
    async (version): Promise<boolean> => (await context.newFlawsAt(row, version)).length === 0,
    ...own,
  ];
}

export function isStable({ rules }: Context, row: Locked): (version: string) => boolean {
  return (version) => !rules.isPrerelease(version) || rules.isPrerelease(row.version);
}

export function isNear({ rules, allowMajor = false }: Context, row: Locked): VersionTest {
  return (version) => allowMajor || !rules.isMajor(row.version, version);
}

/** One copy on its way up. `trail` is the copies below it. */
interface Step {
  readonly row: Locked;
  readonly versions: readonly string[];
  readonly tests: readonly VersionTest[];
  readonly trail: readonly Locked[];
}

/** Asks for a version of the parent that has dropped the copy, or allows a good version of it. */
function moveParent(
  context: Context,
  demand: Demand,
  parent: Locked,
  step: Step,
  constraints: Constraints,
): Promise<Outcome> {
  const { row, versions, tests, trail } = step;
  const lets = async (version: string): Promise<boolean> => {
    const requirement = await requirementAt(context, demand, version, row);
    if (requirement === undefined) return true;
    // A major version is the parent's own business, once it no longer takes the old one.
    const isNew = !requirement.isPeer && !allows(context, requirement, row.version);
    const isAllowed = (one: string): boolean => allows(context, requirement, one);
    return (
      (await firstOf(versions, isAllowed, isNew ? isAllowed : isNear(context, row), ...tests)) !==
      undefined
    );
  };
  return constrain(context, parent, [isStable(context, parent), lets], constraints, [
    ...trail,
    row,
  ]);
}

async function meet(
  context: Context,
  demand: Demand,
  step: Step,
  constraints: Constraints,
): Promise<Outcome> {
  const { row, versions, tests, trail } = step;
  const { asker, parent } = demand;
  const isAllowed = (version: string): boolean => allows(context, asker, version);
  if (await firstOf(versions, isAllowed, isNear(context, row), ...tests)) return ok(constraints);
  // In a cycle it is already on its way, and the assignment shows whether the two agree.
  if (parent && trail.includes(parent)) return ok(constraints);
  const moved = parent && (await moveParent(context, demand, parent, step, constraints));
  if (moved?.ok) return moved;
  const near = await firstOf(versions, isNear(context, row), ...tests);
  const lowest = near ?? (await firstOf(versions, ...tests));
  if (lowest === undefined) return err(await noFixFor(context, row, () => false));
  const isInRange =
    asker.kind === 'project' || isPeer(asker) || (await firstOf(versions, isAllowed, ...tests));
  if (near === undefined && isInRange) return err(needsMajor(row, lowest));
  if (asker.kind === 'project' && context.rules.raise(asker.range ?? '', lowest) !== undefined)
    return ok(constraints);
  // Only the vulnerable copy is ever overridden, and never a package above it.
  const canOverride =
    trail.length === 0 &&
    near !== undefined &&
    asker.kind !== 'project' &&
    context.registry.canOverride === true;
  if (canOverride && context.allowOverrides) return ok(constraints);
  return err(blockedBy(row, asker, moved?.problem, canOverride));
}

/** Adds that `row` has to pass `wanted`, and whatever follows from that for the packages above it. */
export async function constrain(
  context: Context,
  row: Locked,
  wanted: readonly VersionTest[],
  known: Constraints = new Map(),
  trail: readonly Locked[] = [],
): Promise<Outcome> {
  const own = [...(known.get(row) ?? []), ...wanted];
  const step = {
    row,
    versions: await context.laterVersionsOf(row),
    tests: testsFor(context, row, own),
    trail,
  };
  const demands = await demandsOn(context, row);
  // One that nothing is known to ask for still may not take a major version unasked.
  const anyone: Demand = {
    asker: { kind: 'package', name: row.name, version: row.version, range: null },
  };
  let constraints: Constraints = new Map(known).set(row, own);
  for (const demand of demands.length > 0 ? demands : [anyone]) {
    const met = await meet(context, demand, step, constraints);
    if (!met.ok) return met;
    constraints = met.value;
  }
  return ok(constraints);
}
