import { CodegenieError } from '@codegenie/errors';
import { search, type Finding } from '@codegenie/inventory';
import { openCrew, type CrewOptions } from '../crew/crew';
import { outcomeOf, type Printed, type Step } from '../plan';
import { inMirror } from '../pushing';
import type { Session } from '../session';
import { loadSites } from '../sites';
import { describeMatches } from './evidence';
import type { Campaign } from './file';
import { readFooting } from './propose';
import { visit, type Visit } from './visit';

export interface CampaignOptions extends CrewOptions {
  /** Makes and checks each change, and pushes nothing. */
  readonly preview: boolean;
}

/** A repository that the inventory cannot speak for is a skip, so that "all done" can be trusted. */
export function matchesOf({ run, store }: Session, { query }: Campaign): Finding[] {
  const findings = [...search(store, run.fleet.repositories, query)];
  if (
    findings.length > 0 &&
    findings.every(({ problems }) => problems.some(({ reason }) => reason.startsWith('missing')))
  )
    throw new CodegenieError(
      'NOTHING_GATHERED',
      'the inventory has none of these repositories',
      'run "codegenie-fleet gather" first',
    );
  for (const { target, reason } of findings.flatMap(({ problems }) => problems))
    run.skip(target, reason);
  return findings.filter(({ match }) => match);
}

/** Makes one change wherever it is needed. It never merges. */
export async function runCampaign(
  session: Session,
  campaign: Campaign,
  options: CampaignOptions,
): Promise<Printed> {
  const [crew, matches] = [
    openCrew(session.run, options),
    new Map(matchesOf(session, campaign).map(({ repository, match }) => [repository, match])),
  ];
  const [steps, visits, diffs] = [[] as Step[], [] as Visit[], new Map<string, string>()];
  for (const site of await loadSites(session, [], [...matches.keys()])) {
    const [match, footing] = [
      matches.get(site.repository),
      await readFooting(session, site, campaign.branch),
    ];
    const named = { repository: site.slug, target: campaign.branch, commit: match?.commit ?? '' };
    if (!footing.ok) session.run.skip(site.slug, footing.problem);
    else if (footing.value.bar !== undefined)
      steps.push({ ...named, verb: 'keep', reason: footing.value.bar });
    else {
      // A plan that names no real agent should fail now, and not only with --apply.
      crew.profileFor(site.repository);
      const [reason = 'it matches'] = match ? describeMatches(match) : [];
      const step = { ...named, verb: footing.value.pull ? 'update' : 'open', reason };
      const onPreview = options.preview
        ? (diff: string): void => void diffs.set(site.slug, diff)
        : undefined;
      if (session.apply || options.preview)
        visits.push({
          campaign,
          site,
          step,
          onPreview,
          runner: await crew.runnerFor(site.repository),
        });
      else steps.push({ ...step, result: 'planned' });
    }
  }
  const visited = await crew.each(visits, (one, signal) =>
    inMirror(session, one.site, (mirror) => visit(session, mirror, one, signal)),
  );
  const outcome = outcomeOf(session, [...steps, ...visited]);
  const previews = visits.flatMap(({ site: { slug } }) =>
    diffs.has(slug) ? [{ repository: slug, diff: diffs.get(slug) ?? '' }] : [],
  );
  return options.preview
    ? {
        ...outcome,
        state: { ...outcome.state, previews },
        preface: previews.map(({ repository, diff }) => `=== ${repository}\n${diff}\n`).join(''),
      }
    : outcome;
}
