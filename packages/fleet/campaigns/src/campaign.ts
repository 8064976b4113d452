import { groupedBy } from '@codegenie/probes/facts';
import {
  inMirror,
  loadManaged,
  outcomeOf,
  type ManagedRepository,
  type Printed,
  type Session,
  type Step,
} from '@codegenie/upkeep-kit';
import {
  openAgentPool,
  type AgentPool,
  type AgentPoolOptions,
  type AssignedRunner,
} from '@codegenie/upkeep-kit/agents';
import type { Campaign } from './file';
import { withOutcomes, type FixOutcome } from './fix/outcome';
import { limitTo } from './limit';
import { readFooting } from './propose';
import { reviewersOf } from './requests';
import { withItsAdvisories, type AdvisoryOptions } from './select';
import { findTargets } from './targets';
import { visit, type Visit } from './visit';

export interface CampaignOptions extends AgentPoolOptions, AdvisoryOptions {
  /** Makes and checks each change, and pushes nothing. */
  readonly preview: boolean;
  /** The most new pull requests to try. Those that are open already do not count. */
  readonly limit?: number;
}

interface Candidate {
  readonly campaign: Campaign;
  readonly repo: ManagedRepository;
  readonly step: Step;
  readonly wasMerged: boolean;
}

async function plan(
  session: Session,
  campaign: Campaign,
  options: AdvisoryOptions,
): Promise<{ kept: Step[]; due: Candidate[] }> {
  const { targets, baseless } = await findTargets(session, campaign, options);
  const kept = baseless.map(({ slug }) => ({
    verb: 'keep',
    repository: slug,
    target: campaign.branch,
    commit: '',
    reason: `it has no branch ${campaign.base ?? ''}`,
  }));
  const due: Candidate[] = [];
  const byRepository = groupedBy(targets, ({ repository }) => repository.key);
  const repositories = Array.from(byRepository.values(), ([{ repository }]) => repository);
  for (const repo of await loadManaged(session, [], repositories))
    for (const { campaign: one, commit, reason } of byRepository.get(repo.listed.key) ?? []) {
      const eligibility = await readFooting(session, repo, one);
      const named = { repository: repo.slug, target: one.branch, commit: commit ?? '' };
      if (!eligibility.ok) session.run.skip(repo.slug, eligibility.problem);
      else if (eligibility.value.bar !== undefined)
        kept.push({ ...named, verb: 'keep', reason: eligibility.value.bar });
      else {
        const { pull, wasMerged } = eligibility.value;
        const step = { ...named, verb: pull ? 'update' : 'open', reason };
        due.push({ campaign: one, repo, wasMerged, step });
      }
    }
  // Those that merged it once seldom need it again, so they are the last to count towards a limit.
  return { kept, due: due.sort((a, b) => Number(a.wasMerged) - Number(b.wasMerged)) };
}

/** A fix needs one only for its agent, which has to be there before any pull request is opened. */
async function runnerFor(
  pool: AgentPool,
  { campaign: { fix }, repo }: Candidate,
  { agent }: CampaignOptions,
): Promise<AssignedRunner | undefined> {
  if (fix && !fix.usesAgent && agent === undefined) return undefined;
  const runner = await pool.runnerFor(repo.listed);
  if (fix) runner.accountFor(runner.project);
  return runner;
}

/** A repository has one mirror, so its pull requests are made one after another. */
function inTurnByRepository(): (slug: string, work: () => Promise<Step>) => Promise<Step> {
  const latest = new Map<string, Promise<Step>>();
  return (slug, work) => {
    const step = latest.get(slug)?.then(work, work) ?? work();
    latest.set(slug, step);
    return step;
  };
}

function withPreviews(
  printed: Printed,
  steps: readonly Step[],
  diffs: ReadonlyMap<Step, string>,
): Printed {
  const previews = steps
    .filter((step) => diffs.has(step))
    .map((step) => ({ repository: step.repository, diff: diffs.get(step) ?? '' }));
  return {
    ...printed,
    state: { ...printed.state, previews },
    preface: previews.map(({ repository, diff }) => `=== ${repository}\n${diff}\n`).join(''),
  };
}

async function carryOutCampaign(
  session: Session,
  campaign: Campaign,
  options: CampaignOptions,
): Promise<Printed> {
  const pool = openAgentPool(session.run, options);
  const reviewers = await reviewersOf(session, campaign);
  const { kept, due } = await plan(session, campaign, options);
  const withinLimit = limitTo(options.limit);
  // A plan that names no real agent should fail now, and not only with --apply.
  for (const { repo } of due) pool.profileFor(repo.listed);
  if (!session.apply && !options.preview) {
    const planned: Step[] = [];
    for (const { step } of due)
      planned.push(await withinLimit(step, () => Promise.resolve({ ...step, result: 'planned' })));
    return outcomeOf(session, [...kept, ...planned]);
  }
  const diffs = new Map<Step, string>();
  const outcomes = new Map<Step, FixOutcome>();
  const visits: Visit[] = [];
  for (const one of due)
    visits.push({
      ...one,
      options,
      reviewers,
      runner: await runnerFor(pool, one, options),
      onPreview: options.preview ? (diff): void => void diffs.set(one.step, diff) : undefined,
      onFix: (outcome): void => void outcomes.set(one.step, outcome),
    });
  const inTurn = inTurnByRepository();
  const visited = await pool.each(visits, (one, signal) =>
    withinLimit(one.step, () =>
      inTurn(one.repo.slug, () =>
        inMirror(session, one.repo, (mirror) => visit(session, mirror, one, signal)),
      ),
    ),
  );
  const steps = due.map(({ step }) => step);
  const plain = outcomeOf(session, [...kept, ...visited]);
  const printed = options.preview ? withPreviews(plain, steps, diffs) : plain;
  return campaign.fix ? withOutcomes(printed, steps, outcomes) : printed;
}

/** Makes one change wherever it is needed. It never merges. */
export function runCampaign(
  session: Session,
  campaign: Campaign,
  options: CampaignOptions,
): Promise<Printed> {
  return withItsAdvisories(session, campaign, options, (one) =>
    carryOutCampaign(session, one, options),
  );
}
