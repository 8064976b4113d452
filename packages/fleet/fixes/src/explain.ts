// Why each flaw that is left has to stay.
import { obstacleIn } from './attempt';
import type { Goal } from './options';
import type { Context } from './plan/context';
import { planFix, planVersion, type Plan } from './plan/plan';
import type { Flaw, Obstacle, Unfixed } from './report';
import { packageOf, type Target } from './targets';
import { err, type Result } from '@codegenie/errors';

/** A plan that was declined or that failed. */
export type Setback = Obstacle & Pick<Unfixed, 'planned'>;

export function setbackOf({ moves }: Plan, obstacle: Obstacle): Setback {
  return {
    ...obstacle,
    planned: moves.map(({ name, from, to }) => ({ name, from: [from], to: [to] })),
  };
}

export function unfixedOf(
  { row, flaws }: Target,
  { reason, message, hint, planned }: Setback,
): Unfixed {
  return {
    package: packageOf(row),
    file: row.file,
    advisories: flaws,
    reason,
    message,
    hint,
    ...(planned && { planned }),
  };
}

export function planOf(
  context: Context,
  goal: Goal,
  target: Target,
): Promise<Result<Plan, Obstacle>> {
  const planning =
    goal.kind === 'upgrade'
      ? planVersion(context, target.row, goal.version)
      : planFix(context, target);
  return planning.catch((error: unknown) => err(obstacleIn(error)));
}

/** One flaw may have no fix while another needs a major version. Those with the same remedy are listed together. */
export async function explain(
  context: Context,
  goal: Goal,
  target: Target,
  setback: Setback,
): Promise<Unfixed[]> {
  async function obstacleOf(flaws: readonly Flaw[]): Promise<Setback> {
    const plan = await planOf(context, goal, { ...target, flaws });
    return plan.ok ? setback : plan.problem;
  }
  if (target.flaws.length <= 1) return [unfixedOf(target, await obstacleOf(target.flaws))];
  const groups = new Map<string, Flaw[]>();
  for (const flaw of target.flaws) {
    const { reason, hint } = await obstacleOf([flaw]);
    groups.set(reason + hint, [...(groups.get(reason + hint) ?? []), flaw]);
  }
  return Promise.all(
    Array.from(groups.values(), async (flaws) =>
      unfixedOf({ ...target, flaws }, await obstacleOf(flaws)),
    ),
  );
}
