import { mapLimited } from '@codegenie/fleet';
import type { Branch } from '@codegenie/github';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { carryOut } from '../action';
import { inTurn, outcomeOf, type Printed, type Step } from '../plan';
import type { Session } from '../session';
import { loadSites, type Site } from '../sites';
import { recall, remember } from '../stored';
import { afterComparing, decideBranch } from './decide';
import { deletion } from './delete';
import { DELETE, restoredIn } from './history';

const SITES_PER_SCAN = 10;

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

function planPath({ run }: Session, { repository }: Site): string {
  return join(run.fleet.places.state, 'branch-plans', `${repository.key}.json`);
}

async function planSite(
  session: Session,
  site: Site,
  branches: readonly Branch[],
  isRestored: (slug: string, branch: Branch) => boolean,
): Promise<Step[]> {
  const judged = branches
    .filter(({ name }) => name !== site.defaultBranch)
    .map((branch) => ({
      branch,
      verdict: decideBranch(branch, site, {
        now: session.now(),
        graceDays: site.rules.prune_min_age_days,
        wasRestored: isRestored(site.slug, branch),
      }),
    }));
  const open = judged
    .filter(({ verdict }) => verdict.kind === 'compare')
    .map(({ branch }) => branch.name);
  const tips = await session.github.mergedTips(site.slug, open);
  const steps = judged.flatMap(({ branch, verdict }) => {
    const tip = tips[open.indexOf(branch.name)];
    if (tip?.ok === false) {
      session.run.skip(`${site.slug} ${branch.name}`, tip.problem);
      return [];
    }
    const { kind, reason } = tip ? afterComparing(verdict, branch, tip.value) : verdict;
    return [
      {
        verb: kind === 'delete' ? DELETE : 'keep',
        repository: site.slug,
        target: branch.name,
        commit: branch.commit,
        reason,
      },
    ];
  });
  if (steps.length === judged.length)
    remember(planPath(session, site), { rules: JSON.stringify(site.rules), steps }, session.now());
  return steps;
}

async function scan(
  session: Session,
  sites: readonly Site[],
  plans: Map<Site, readonly Step[]>,
): Promise<void> {
  const found = await session.github.branches(sites.map(({ slug }) => slug));
  const isRestored = restoredIn(session);
  for (const [index, site] of sites.entries()) {
    const branches = found[index];
    if (branches?.ok) plans.set(site, await planSite(session, site, branches.value, isRestored));
    else session.run.skip(site.slug, branches?.problem ?? 'there was no answer');
  }
}

/** A recent scan is used again. That risks nothing, as each deletion is judged afresh before it is sent. */
export async function pruneBranches(
  session: Session,
  options: { readonly maxAgeMinutes?: number } = {},
): Promise<Printed> {
  const { prune_plan_max_age_minutes: byDefault, prune_scan_concurrency: concurrency } =
    session.run.fleet.policy.defaults;
  const sites = await loadSites(session);
  const plans = new Map<Site, readonly Step[]>();
  for (const site of sites) {
    const stored = recall(
      planPath(session, site),
      storedPlan,
      session.now(),
      (options.maxAgeMinutes ?? byDefault) * 60_000,
    );
    if (stored?.rules === JSON.stringify(site.rules)) plans.set(site, stored.steps);
  }
  const recalled = plans.size;
  const unknown = sites.filter((site) => !plans.has(site));
  const groups = Array.from({ length: Math.ceil(unknown.length / SITES_PER_SCAN) }, (_, index) =>
    unknown.slice(index * SITES_PER_SCAN, (index + 1) * SITES_PER_SCAN),
  );
  await mapLimited(groups, concurrency, (group) => scan(session, group, plans));
  const planned = sites.flatMap((site) => (plans.get(site) ?? []).map((step) => ({ site, step })));
  const steps = await inTurn(session, planned, async ({ site, step }) => {
    if (step.verb !== DELETE) return [step];
    if (session.apply) rmSync(planPath(session, site), { force: true });
    const action = deletion(
      session,
      site,
      { name: step.target, commit: step.commit },
      site.rules.prune_min_age_days,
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
