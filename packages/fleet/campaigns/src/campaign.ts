import {
  inMirror,
  loadManaged,
  outcomeOf,
  type ManagedRepository,
  type Printed,
  type Session,
  type Step,
} from '@codegenie/upkeep-kit';
import { openAgentPool, type AgentPoolOptions } from '@codegenie/upkeep-kit/agents';
import type { Campaign } from './file';
import { limitTo } from './limit';
import { reasonFor } from './matches';
import { readFooting } from './propose';
import { reviewersOf } from './requests';
import { select, withItsAdvisories, type AdvisoryOptions } from './select';
import { visit, type Visit } from './visit';

export interface CampaignOptions extends AgentPoolOptions, AdvisoryOptions {
  /** Makes and checks each change, and pushes nothing. */
  readonly preview: boolean;
  /** The most new pull requests to try. Those that are open already do not count. */
  readonly limit?: number;
}

interface Candidate {
  readonly repo: ManagedRepository;
  readonly step: Step;
  readonly wasMerged: boolean;
}

async function plan(
  session: Session,
  campaign: Campaign,
): Promise<{ kept: Step[]; due: Candidate[] }> {
  const { matches, baseless } = await select(session, campaign);
  const kept = baseless.map(({ slug }) => ({
    verb: 'keep',
    repository: slug,
    target: campaign.branch,
    commit: '',
    reason: `it has no branch ${campaign.base ?? ''}`,
  }));
  const due: Candidate[] = [];
  for (const repo of await loadManaged(session, [], [...matches.keys()])) {
    const match = matches.get(repo.listed);
    const eligibility = await readFooting(session, repo, campaign);
    const named = { repository: repo.slug, target: campaign.branch, commit: match?.commit ?? '' };
    if (!eligibility.ok) session.run.skip(repo.slug, eligibility.problem);
    else if (eligibility.value.bar !== undefined)
      kept.push({ ...named, verb: 'keep', reason: eligibility.value.bar });
    else if (match) {
      const { pull, wasMerged } = eligibility.value;
      const reason = reasonFor(campaign.query, match);
      due.push({ repo, wasMerged, step: { ...named, verb: pull ? 'update' : 'open', reason } });
    }
  }
  // Those that merged it once seldom need it again, so they are the last to count towards a limit.
  return { kept, due: due.sort((a, b) => Number(a.wasMerged) - Number(b.wasMerged)) };
}

async function carryOutCampaign(
  session: Session,
  campaign: Campaign,
  options: CampaignOptions,
): Promise<Printed> {
  const pool = openAgentPool(session.run, options);
  const reviewers = await reviewersOf(session, campaign);
  const { kept, due } = await plan(session, campaign);
  const withinLimit = limitTo(options.limit);
  // A plan that names no real agent should fail now, and not only with --apply.
  for (const { repo } of due) pool.profileFor(repo.listed);
  if (!session.apply && !options.preview) {
    const planned: Step[] = [];
    for (const { step } of due)
      planned.push(await withinLimit(step, () => Promise.resolve({ ...step, result: 'planned' })));
    return outcomeOf(session, [...kept, ...planned]);
  }
  const diffs = new Map<string, string>();
  const visits: Visit[] = [];
  for (const one of due)
    visits.push({
      ...one,
      campaign,
      reviewers,
      runner: await pool.runnerFor(one.repo.listed),
      onPreview: options.preview ? (diff): void => void diffs.set(one.repo.slug, diff) : undefined,
    });
  const visited = await pool.each(visits, (one, signal) =>
    withinLimit(one.step, () =>
      inMirror(session, one.repo, (mirror) => visit(session, mirror, one, signal)),
    ),
  );
  const outcome = outcomeOf(session, [...kept, ...visited]);
  if (!options.preview) return outcome;
  const previews = visits.flatMap(({ repo: { slug } }) =>
    diffs.has(slug) ? [{ repository: slug, diff: diffs.get(slug) ?? '' }] : [],
  );
  return {
    ...outcome,
    state: { ...outcome.state, previews },
    preface: previews.map(({ repository, diff }) => `=== ${repository}\n${diff}\n`).join(''),
  };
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
