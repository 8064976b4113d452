import { openCrew, type CrewOptions } from '../crew/crew';
import { outcomeOf, type Printed, type Step } from '../plan';
import { inMirror } from '../pushing';
import type { Session } from '../session';
import { loadSites, type Site } from '../sites';
import type { Campaign } from './file';
import { limitTo } from './limit';
import { reasonFor } from './matches';
import { readFooting } from './propose';
import { reviewersOf } from './requests';
import { select } from './select';
import { visit, type Visit } from './visit';

export interface CampaignOptions extends CrewOptions {
  /** Makes and checks each change, and pushes nothing. */
  readonly preview: boolean;
  /** The most new pull requests to try. Those that are open already do not count. */
  readonly limit?: number;
}

interface Candidate {
  readonly site: Site;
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
  for (const site of await loadSites(session, [], [...matches.keys()])) {
    const match = matches.get(site.repository);
    const footing = await readFooting(session, site, campaign);
    const named = { repository: site.slug, target: campaign.branch, commit: match?.commit ?? '' };
    if (!footing.ok) session.run.skip(site.slug, footing.problem);
    else if (footing.value.bar !== undefined)
      kept.push({ ...named, verb: 'keep', reason: footing.value.bar });
    else if (match) {
      const { pull, wasMerged } = footing.value;
      const reason = reasonFor(campaign.query, match);
      due.push({ site, wasMerged, step: { ...named, verb: pull ? 'update' : 'open', reason } });
    }
  }
  // Those that merged it once seldom need it again, so they are the last to count towards a limit.
  return { kept, due: due.sort((a, b) => Number(a.wasMerged) - Number(b.wasMerged)) };
}

/** Makes one change wherever it is needed. It never merges. */
export async function runCampaign(
  session: Session,
  campaign: Campaign,
  options: CampaignOptions,
): Promise<Printed> {
  const crew = openCrew(session.run, options);
  const reviewers = await reviewersOf(session, campaign);
  const { kept, due } = await plan(session, campaign);
  const withinLimit = limitTo(options.limit);
  // A plan that names no real agent should fail now, and not only with --apply.
  for (const { site } of due) crew.profileFor(site.repository);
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
      runner: await crew.runnerFor(one.site.repository),
      onPreview: options.preview ? (diff): void => void diffs.set(one.site.slug, diff) : undefined,
    });
  const visited = await crew.each(visits, (one, signal) =>
    withinLimit(one.step, () =>
      inMirror(session, one.site, (mirror) => visit(session, mirror, one, signal)),
    ),
  );
  const outcome = outcomeOf(session, [...kept, ...visited]);
  if (!options.preview) return outcome;
  const previews = visits.flatMap(({ site: { slug } }) =>
    diffs.has(slug) ? [{ repository: slug, diff: diffs.get(slug) ?? '' }] : [],
  );
  return {
    ...outcome,
    state: { ...outcome.state, previews },
    preface: previews.map(({ repository, diff }) => `=== ${repository}\n${diff}\n`).join(''),
  };
}
