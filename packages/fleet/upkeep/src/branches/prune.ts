import { mapLimited } from '@codegenie/fleet';
import type { Branch } from '@codegenie/github';
import {
  carryOut,
  inTurn,
  loadManaged,
  outcomeOf,
  recall,
  remember,
  type ManagedRepository,
  type Printed,
  type Session,
  type Step,
} from '@codegenie/upkeep-kit';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { afterComparing, decideBranch } from './decide';
import { deletion } from './delete';
import { DELETE, restoredIn } from './history';

const REPOSITORIES_PER_SCAN = 10;

const storedPlan = z.object({
  rules: z.string(),
  steps: z.array(
    z.object({
      verb: z.string(),
      repository: z.string(),
      target: z.string(),
      commit: z.string(),
      reason: z.string(),
    }),
  ),
});

function planPath({ run }: Session, { listed: repository }: ManagedRepository): string {
  return join(run.fleet.places.state, 'branch-plans', `${repository.key}.json`);
}

async function planRepository(
  session: Session,
  repo: ManagedRepository,
  branches: readonly Branch[],
  isRestored: (slug: string, branch: Branch) => boolean,
): Promise<Step[]> {
  const judged = branches
    .filter(({ name }) => name !== repo.defaultBranch)
    .map((branch) => ({
      branch,
      verdict: decideBranch(branch, repo, {
        now: session.now(),
        graceDays: repo.rules.prune_min_age_days,
        wasRestored: isRestored(repo.slug, branch),
      }),
    }));
  const open = judged
    .filter(({ verdict }) => verdict.kind === 'compare')
    .map(({ branch }) => branch.name);
  const tips = await session.github.mergedTips(repo.slug, open);
  const steps = judged.flatMap(({ branch, verdict }) => {
    const tip = tips[open.indexOf(branch.name)];
    if (tip?.ok === false) {
      session.run.skip(`${repo.slug} ${branch.name}`, tip.problem);
      return [];
    }
    const { kind, reason } = tip ? afterComparing(verdict, branch, tip.value) : verdict;
    return [
      {
        verb: kind === 'delete' ? DELETE : 'keep',
        repository: repo.slug,
        target: branch.name,
        commit: branch.commit,
        reason,
      },
    ];
  });
  if (steps.length === judged.length)
    remember(planPath(session, repo), { rules: JSON.stringify(repo.rules), steps }, session.now());
  return steps;
}

async function scan(
  session: Session,
  repos: readonly ManagedRepository[],
  plans: Map<ManagedRepository, readonly Step[]>,
): Promise<void> {
  const found = await session.github.branches(repos.map(({ slug }) => slug));
  const isRestored = restoredIn(session);
  for (const [index, repo] of repos.entries()) {
    const branches = found[index];
    if (branches?.ok)
      plans.set(repo, await planRepository(session, repo, branches.value, isRestored));
    else session.run.skip(repo.slug, branches?.problem ?? 'there was no answer');
  }
}

/** A recent scan is used again. That risks nothing, as each deletion is judged afresh before it is sent. */
export async function pruneBranches(
  session: Session,
  options: { readonly maxAgeMinutes?: number } = {},
): Promise<Printed> {
  const { prune_plan_max_age_minutes: byDefault, prune_scan_concurrency: concurrency } =
    session.run.fleet.policy.defaults;
  const repos = await loadManaged(session);
  const plans = new Map<ManagedRepository, readonly Step[]>();
  for (const repo of repos) {
    const stored = recall(
      planPath(session, repo),
      storedPlan,
      session.now(),
      (options.maxAgeMinutes ?? byDefault) * 60_000,
    );
    if (stored?.rules === JSON.stringify(repo.rules)) plans.set(repo, stored.steps);
  }
  const recalled = plans.size;
  const unknown = repos.filter((repo) => !plans.has(repo));
  const groups = Array.from(
    { length: Math.ceil(unknown.length / REPOSITORIES_PER_SCAN) },
    (_, index) => unknown.slice(index * REPOSITORIES_PER_SCAN, (index + 1) * REPOSITORIES_PER_SCAN),
  );
  await mapLimited(groups, concurrency, (group) => scan(session, group, plans));
  const planned = repos.flatMap((repo) => (plans.get(repo) ?? []).map((step) => ({ repo, step })));
  const steps = await inTurn(session, planned, async ({ repo, step }) => {
    if (step.verb !== DELETE) return [step];
    if (session.apply) rmSync(planPath(session, repo), { force: true });
    const action = deletion(
      session,
      repo,
      { name: step.target, commit: step.commit },
      repo.rules.prune_min_age_days,
    );
    return [{ ...step, ...(await carryOut(session, action)) }];
  });
  const outcome = outcomeOf(session, steps);
  return recalled === 0
    ? outcome
    : {
        ...outcome,
        headline: `${outcome.headline}; ${recalled} from an earlier scan (--force-scan looks again)`,
      };
}
