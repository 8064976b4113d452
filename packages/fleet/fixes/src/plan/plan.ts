// Plans one locked copy: the lowest versions that clear its flaws, with the least that has to move.
import { err, ok, type Result } from '@codegenie/errors';
import { isAmong } from '../flaws';
import type { Move } from '../recipe';
import type { Flaw, Obstacle } from '../report';
import { labelOf, type Locked } from '../snapshot';
import { orderOf, type Target } from '../targets';
import { assign } from './assign';
import { constrain, isStable, testsFor } from './constrain';
import { firstOf, isFromRegistry, type Context, type VersionTest } from './context';
import { allows } from './demands';
import { firstBrokenLimit } from './limits';
import { conflictOver, malwareIn, noFixFor } from './obstacles';
import { firstUnmetPeer } from './peers';

export interface Plan extends Target {
  /** `flaws` has those that these moves clear, which may not be all of the copy's. */
  readonly moves: readonly Move[];
}

const MOST_PEERS = 32;

async function reach(
  context: Context,
  row: Locked,
  wanted: readonly VersionTest[],
): Promise<Result<Move[], Obstacle>> {
  let constraints = await constrain(context, row, wanted);
  for (let round = 0; constraints.ok && round < MOST_PEERS; round++) {
    const assignment = await assign(context, constraints.value);
    if (!assignment.ok) return assignment;
    const unmet = await firstUnmetPeer(context, assignment.value);
    if (unmet === undefined) {
      const broken = await firstBrokenLimit(context, assignment.value);
      return broken ? err(broken) : ok([...assignment.value.values()].flat());
    }
    const { asker, requirement, peer } = unmet;
    const suits = (version: string): boolean => allows(context, requirement, version);
    constraints = await constrain(
      context,
      peer,
      [isStable(context, peer), suits],
      constraints.value,
    );
    if (constraints.ok) continue;
    const { reason, message, hint } = constraints.problem;
    const need = `${labelOf(asker)} needs ${requirement.isPeer ? 'the peer ' : ''}${peer.name} ${requirement.range}`;
    return err(
      reason === 'no_fix'
        ? { reason: 'blocked', message: `${need}, and no safe version meets that`, hint }
        : { reason, message: `${need}; ${message}`, hint },
    );
  }
  return err(constraints.ok ? conflictOver(row) : constraints.problem);
}

async function clear(
  context: Context,
  row: Locked,
  flaws: readonly Flaw[],
): Promise<Result<Plan, Obstacle>> {
  const isFixed = async (version: string): Promise<boolean> => {
    const present = await context.flawsAt(row, version);
    return !flaws.some((flaw) => isAmong(flaw, present));
  };
  const wanted = [isStable(context, row), isFixed];
  const suitsSharers = context.registry.suitsSharers?.bind(context.registry, row);
  // If no version suits them all, the attempt at the lowest says which package lacks it.
  const shared = suitsSharers && (await reach(context, row, [...wanted, suitsSharers]));
  if (shared?.ok) return ok({ row, flaws, moves: shared.value });
  // A parent that drops the package fixes even a flaw that no version does.
  const moves = await reach(context, row, wanted);
  if (moves.ok) return ok({ row, flaws, moves: moves.value });
  const exists = await firstOf(
    await context.laterVersionsOf(row),
    ...testsFor(context, row, wanted),
  );
  return exists ? moves : err(await noFixFor(context, row, isFixed));
}

/** The smaller sets of these flaws that some version clears, largest first. */
async function clearableSets(
  context: Context,
  { row, flaws }: Target,
): Promise<(readonly Flaw[])[]> {
  const sets = new Map<string, readonly Flaw[]>();
  for (const version of await context.laterVersionsOf(row)) {
    const present = await context.flawsAt(row, version);
    const cleared = flaws.filter((flaw) => !isAmong(flaw, present));
    if (cleared.length > 0 && cleared.length < flaws.length)
      sets.set(cleared.map(({ id }) => id).join(), cleared);
  }
  return [...sets.values()].sort((a, b) => b.length - a.length);
}

function outsideRegistry(row: Locked): Obstacle | undefined {
  if (isFromRegistry(row)) return undefined;
  const message = `it comes from ${row.source?.url ?? ''}, which is no registry`;
  return { reason: 'unsupported', message, hint: 'point it at a later revision yourself' };
}

/** Clears as many of the target's flaws as can be. If none can, the obstacle is the one in the way of all. */
export async function planFix(context: Context, target: Target): Promise<Result<Plan, Obstacle>> {
  const { row, flaws } = target;
  const present = [...flaws, ...(await context.flawsAt(row, row.version))];
  if (present.some(({ kind }) => kind === 'malware')) return err(malwareIn(context, row));
  const unsupported = outsideRegistry(row);
  if (unsupported) return err(unsupported);
  const all = await clear(context, row, flaws);
  for (const some of all.ok ? [] : await clearableSets(context, target)) {
    const plan = await clear(context, row, some);
    if (plan.ok) return plan;
  }
  return all;
}

export async function planVersion(
  context: Context,
  row: Locked,
  version: string,
): Promise<Result<Plan, Obstacle>> {
  const unsupported = outsideRegistry(row);
  if (unsupported) return err(unsupported);
  const isWanted = (one: string): boolean => orderOf({ ...row, version: one }, version) === 0;
  const versions = await context.laterVersionsOf(row);
  if (!versions.some(isWanted)) {
    const hint = `its latest is ${versions.findLast(isStable(context, row)) ?? row.version}`;
    return err({ reason: 'no_fix', message: `the registry has no ${row.name} ${version}`, hint });
  }
  if (!(await firstOf(versions, ...testsFor(context, row, [isWanted]))))
    return err({ ...(await noFixFor(context, row, isWanted)), hint: 'choose another version' });
  const moves = await reach(context, row, [isWanted]);
  return moves.ok ? ok({ row, flaws: [], moves: moves.value }) : moves;
}
