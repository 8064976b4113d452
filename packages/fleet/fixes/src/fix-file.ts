// Fixes the packages of one lock, in rounds. Each round plans against the last result and makes the
// plans that do not overlap. One that fails is halved, until the fix at fault is found and set aside.
import { err, ok, type Result } from '@codegenie/errors';
import {
  attempt,
  baselineOf,
  obstacleIn,
  type Baseline,
  type Failure,
  type Means,
} from './attempt';
import { fixOf } from './describe-fix';
import { explain, planOf, setbackOf, type Setback } from './explain';
import type { FixOptions, Goal } from './options';
import { contextOf, withMemory } from './plan/context';
import type { Plan } from './plan/plan';
import type { Fix, Obstacle, Unfixed } from './report';
import { keyOf, labelOf, type Snapshot } from './snapshot';
import { targetsOf, type Target } from './targets';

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

/** The copies whose plans did not work out. */
class Setbacks {
  /** Versions that are not to be planned again, as `name@version`. */
  readonly avoided = new Set<string>();
  readonly #known = new Map<string, { setback: Setback; tries: number }>();

  of({ row }: Target): Setback | undefined {
    return this.#known.get(keyOf(row))?.setback;
  }

  isFinal({ row }: Target): boolean {
    return (this.#known.get(keyOf(row))?.tries ?? 0) >= MOST_TRIES;
  }

  add(plan: Plan, failure: Failure): void {
    const earlier = this.#known.get(keyOf(plan.row));
    const tries = failure.isAboutVersions ? (earlier?.tries ?? 0) + 1 : MOST_TRIES;
    this.#known.set(keyOf(plan.row), {
      setback: earlier?.setback ?? setbackOf(plan, failure),
      tries,
    });
    // The first move is the topmost, whose version decides what else comes in.
    const [top] = plan.moves;
    if (tries < MOST_TRIES && top) this.avoided.add(`${top.name}@${top.to}`);
  }
}

export async function fixFile(job: Job, start: Snapshot): Promise<Outcome> {
  const { file, goal, first, manager, options, flawsOf } = job;
  const registry = withMemory(manager);
  const setbacks = new Setbacks();
  const fixes: Fix[] = [];
  let snapshot = start;
  let baseline: Result<Baseline, Obstacle> | undefined;
  let limit = Infinity;
  for (;;) {
    const rows = snapshot.packages.filter((row) => row.file === file);
    const input = { ...options, rows, files: snapshot.files, registry, flawsOf };
    const context = contextOf({ ...input, avoided: setbacks.avoided });
    const targets = await targetsOf(goal, rows, first);
    const planned = await Promise.all(targets.map((target) => planOf(context, goal, target)));
    const open = planned.flatMap((plan) =>
      plan.ok && !setbacks.isFinal(plan.value) ? plan.value : [],
    );
    const plans = withoutOverlaps(open).slice(0, limit);
    if (plans.length === 0) {
      const unfixed: Unfixed[] = [];
      for (const [index, target] of targets.entries()) {
        const plan = planned[index];
        const setback = setbacks.of(target) ?? (plan?.ok === false ? plan.problem : undefined);
        if (setback) unfixed.push(...(await explain(contextOf(input), goal, target, setback)));
      }
      const note = fixes.length > 0 && baseline?.ok ? baseline.value.note : undefined;
      return { snapshot, fixes, unfixed, notes: note ? [note] : [] };
    }

    options.onProgress?.(`${file}: trying ${plans.map(({ row }) => row.name).join(', ')}`);
    baseline ??= await baselineOf(manager, file, start).then(ok, (error: unknown) =>
      err(obstacleIn(error)),
    );
    if (!baseline.ok) {
      for (const plan of open) setbacks.add(plan, { ...baseline.problem, reason: 'declined' });
      continue;
    }
    const before = snapshot === start ? baseline.value.snapshot : snapshot;
    const result = await attempt(plans, before, job);
    if (result.ok) {
      const round = { ...result.value, plans, before, tool: baseline.value.tool, flawsOf };
      for (const target of targets) fixes.push(...[(await fixOf(target, round)) ?? []].flat());
      snapshot = result.value.after;
    } else if (plans.length === 1) {
      for (const plan of plans) setbacks.add(plan, result.problem);
    }
    limit = result.ok ? limit : plans.length > 1 ? Math.ceil(plans.length / 2) : Infinity;
  }
}
