// Fixes the packages of one lock, in rounds. Each round plans against the last result and makes the
// plans that do not overlap. One that fails is halved, until the fix at fault is found and set aside.
import { err, type Result } from '@codegenie/errors';
import { attempt, baselineOf, obstacleIn, type Baseline, type Means } from './attempt';
import { fixOf } from './describe-fix';
import type { FixOptions, Goal } from './options';
import { contextOf, withMemory, type Context } from './plan/context';
import { planFix, planVersion, type Plan } from './plan/plan';
import type { Fix, Obstacle, Unfixed } from './report';
import { keyOf, labelOf, type Snapshot } from './snapshot';
import { packageOf, targetsOf, type Target } from './targets';

/** How many versions are tried where each turns out to need a package with a flaw. */
const MOST_TRIES = 3;

export interface Job extends Means {
  readonly file: string;
  readonly goal: Goal;
  /** The repository before any change. */
  readonly first: Snapshot;
  readonly options: FixOptions;
}

export interface Outcome {
  readonly snapshot: Snapshot;
  readonly fixes: Fix[];
  readonly unfixed: Unfixed[];
  readonly notes: string[];
}

export function unfixedOf({ row, flaws }: Target, { reason, message, hint }: Obstacle): Unfixed {
  return { package: packageOf(row), file: row.file, advisories: flaws, reason, message, hint };
}

function planOf(context: Context, goal: Goal, target: Target): Promise<Result<Plan, Obstacle>> {
  const planning =
    goal.kind === 'upgrade'
      ? planVersion(context, target.row, goal.version)
      : planFix(context, target);
  return planning.catch((error: unknown) => err(obstacleIn(error)));
}

/** Two plans overlap if one moves a package that the other moves, or counts on. */
function withoutOverlaps(plans: readonly Plan[]): Plan[] {
  const moved = new Set<string>();
  const relied = new Set<string>();
  return plans.filter(({ row, moves }) => {
    const own = [labelOf(row), ...moves.map(({ name, from }) => labelOf({ name, version: from }))];
    const askers = moves.flatMap((move) =>
      move.askers.flatMap((one) => (one.kind === 'package' ? labelOf(one) : [])),
    );
    if (
      own.some((one) => moved.has(one) || relied.has(one)) ||
      askers.some((one) => moved.has(one))
    )
      return false;
    for (const one of own) moved.add(one);
    for (const one of askers) relied.add(one);
    return true;
  });
}

/** Each flaw that is left gets its own reason, and those with the same one are listed together. */
async function explain(
  context: Context,
  goal: Goal,
  target: Target,
  failure: Obstacle | undefined,
): Promise<Unfixed[]> {
  const parts = target.flaws.length > 0 ? target.flaws.map((flaw) => [flaw]) : [[]];
  const found = new Map<string, Unfixed>();
  for (const flaws of parts) {
    const plan = await planOf(context, goal, { ...target, flaws });
    const obstacle = plan.ok ? failure : plan.problem;
    if (obstacle === undefined) continue;
    const earlier = found.get(obstacle.message)?.advisories ?? [];
    found.set(obstacle.message, unfixedOf({ ...target, flaws: [...earlier, ...flaws] }, obstacle));
  }
  return [...found.values()];
}

function withPlan({ moves }: Plan, obstacle: Obstacle): Obstacle {
  const steps = moves.map(({ name, to }) => `${name} to ${to}`).join(' and ');
  const verb = obstacle.reason === 'failed' ? 'failed' : 'was not tried';
  return { ...obstacle, message: `moving ${steps} ${verb}: ${obstacle.message}` };
}

export async function fixFile(job: Job, start: Snapshot): Promise<Outcome> {
  const { file, goal, first, manager, options, flawsOf } = job;
  const registry = withMemory(manager);
  const avoided = new Set<string>();
  const failures = new Map<string, { obstacle: Obstacle; isFinal: boolean; tries: number }>();
  const fixes: Fix[] = [];
  let snapshot = start;
  let baseline: Result<Baseline, Obstacle> | undefined;
  let limit = Infinity;
  for (;;) {
    const rows = snapshot.packages.filter((row) => row.file === file);
    const input = { ...options, rows, files: snapshot.files, registry, flawsOf };
    const context = contextOf({ ...input, avoided });
    const targets = await targetsOf(goal, rows, first);
    const open = targets.filter(({ row }) => !failures.get(keyOf(row))?.isFinal);
    const planned = await Promise.all(open.map((target) => planOf(context, goal, target)));
    const plans = withoutOverlaps(planned.flatMap((plan) => (plan.ok ? plan.value : []))).slice(
      0,
      limit,
    );
    const [plan] = plans;
    if (plan === undefined) {
      const fresh = contextOf(input);
      const left = await Promise.all(
        targets.map((one) => explain(fresh, goal, one, failures.get(keyOf(one.row))?.obstacle)),
      );
      const note = fixes.length > 0 && baseline?.ok ? baseline.value.note : undefined;
      return { snapshot, fixes, unfixed: left.flat(), notes: note ? [note] : [] };
    }

    options.onProgress?.(`${file}: trying ${plans.map(({ row }) => row.name).join(', ')}`);
    baseline ??= await baselineOf(manager, file, start).then(
      (value) => ({ ok: true, value }) as const,
      (error: unknown) => err({ ...obstacleIn(error), reason: 'declined' } as const),
    );
    if (!baseline.ok) {
      for (const one of plans)
        failures.set(keyOf(one.row), {
          obstacle: withPlan(one, baseline.problem),
          isFinal: true,
          tries: 1,
        });
      continue;
    }
    const before = snapshot === start ? baseline.value.snapshot : snapshot;
    const result = await attempt(plans, before, job);
    if (result.ok) {
      const round = { ...result.value, plans, before, tool: baseline.value.tool, flawsOf };
      for (const target of targets) fixes.push(...[(await fixOf(target, round)) ?? []].flat());
      snapshot = result.value.after;
    } else if (plans.length > 1) {
      limit = Math.ceil(plans.length / 2);
    } else {
      const earlier = failures.get(keyOf(plan.row));
      const tries = (earlier?.tries ?? 0) + 1;
      const isFinal = !result.problem.isAboutVersions || tries >= MOST_TRIES;
      failures.set(keyOf(plan.row), {
        obstacle: earlier?.obstacle ?? withPlan(plan, result.problem),
        isFinal,
        tries,
      });
      // The first move is the topmost, whose version decides what else comes in.
      const [top] = plan.moves;
      if (!isFinal && top) avoided.add(`${top.name}@${top.to}`);
      limit = Infinity;
    }
  }
}
