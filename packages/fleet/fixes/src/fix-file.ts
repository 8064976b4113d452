// Fixes the packages of one lock, in rounds. Each round plans against the last result and makes the
// plans that do not overlap. One that fails is halved, until the fix at fault is found and set aside.
import { err, ok, type Result } from '@codegenie/errors';
import { attempt, baselineOf, confirm, obstacleIn, type Baseline, type Means } from './attempt';
import { fixOf, followed } from './describe-fix';
import { explain, planOf } from './explain';
import type { FixOptions, Goal } from './options';
import { contextOf, withMemory } from './plan/context';
import { withoutOverlaps } from './plan/overlaps';
import type { Registry } from './recipe';
import type { Fix, Obstacle, Unfixed } from './report';
import { Setbacks } from './setbacks';
import type { Snapshot } from './snapshot';
import { targetsOf } from './targets';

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

interface Pass {
  readonly registry: Registry;
  /** It is first called when there is something to try. */
  readonly baseline: () => Promise<Result<Baseline, Obstacle>>;
  /** Whether every round gets the slow checks. */
  readonly isThorough: boolean;
}

async function inRounds(job: Job, start: Snapshot, pass: Pass): Promise<Outcome> {
  const { file, goal, first, options, flawsOf } = job;
  const { registry, isThorough } = pass;
  const joined = new Set([file, ...(job.manager.joinedFiles ?? [])]);
  const wanted = goal.kind === 'upgrade' ? goal : undefined;
  const setbacks = new Setbacks();
  let fixes: Fix[] = [];
  let snapshot = start;
  let baseline: Result<Baseline, Obstacle> | undefined;
  let limit = Infinity;
  for (;;) {
    const rows = snapshot.packages.filter((row) => row.file === file);
    const seen = snapshot.packages.filter((row) => joined.has(row.file));
    const input = { ...options, rows: seen, files: snapshot.files, registry, flawsOf, wanted };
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
    baseline = await pass.baseline();
    if (!baseline.ok) {
      for (const plan of open) setbacks.add(plan, { ...baseline.problem, reason: 'declined' });
      continue;
    }
    const before = snapshot === start ? baseline.value.snapshot : snapshot;
    const result = await attempt(plans, before, job, isThorough);
    if (result.ok) {
      const round = { ...result.value, plans, before, tool: baseline.value.tool, flawsOf };
      fixes = fixes.map((fix) => followed(fix, round));
      // A version that several files share, as in a parent POM, is fixed for all of them at once.
      const elsewhere = before.packages.filter((row) => row.file !== file);
      for (const target of [...targets, ...(await targetsOf(goal, elsewhere, first))])
        fixes.push(...[(await fixOf(target, round)) ?? []].flat());
      snapshot = result.value.after;
    } else if (plans.length === 1) {
      for (const plan of plans) setbacks.add(plan, result.problem);
    }
    limit = result.ok ? limit : plans.length > 1 ? Math.ceil(plans.length / 2) : Infinity;
  }
}

/** The slow checks run once, on the last result. Only if that fails is it all done again, with them in every round. */
export async function fixFile(job: Job, start: Snapshot): Promise<Outcome> {
  const { file, manager, options } = job;
  const registry = withMemory(manager);
  let known: ReturnType<Pass['baseline']> | undefined;
  const baseline: Pass['baseline'] = () =>
    (known ??= baselineOf(manager, file, start).then(ok, (error: unknown) =>
      err(obstacleIn(error)),
    ));
  const quick = await inRounds(job, start, { registry, baseline, isThorough: false });
  if (quick.snapshot === start) return quick;
  options.onProgress?.(`${file}: checking the result`);
  const confirmed = await confirm(quick.snapshot.files, job);
  if (confirmed.ok)
    return {
      ...quick,
      fixes: quick.fixes.map((fix) => ({ ...fix, checks: [...fix.checks, ...confirmed.value] })),
    };

  const base = await baseline();
  const sound = base.ok
    ? await confirm(base.value.snapshot.files, { ...job, verifier: undefined })
    : base;
  if (!sound.ok)
    known = Promise.resolve(
      err({ ...sound.problem, message: `even without a fix, ${sound.problem.message}` }),
    );
  return inRounds(job, start, { registry, baseline, isThorough: true });
}
