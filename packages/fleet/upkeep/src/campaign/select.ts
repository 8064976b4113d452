// Which repositories a campaign is for.
import { CodegenieError, messageOf } from '@codegenie/errors';
import type { Repository } from '@codegenie/fleet';
import { judge, search, type Judgement } from '@codegenie/inventory';
import { factsAt } from '../crew/facts';
import { inMirror } from '../pushing';
import type { Session } from '../session';
import { loadSites, type Site } from '../sites';
import type { Campaign } from './file';
import { snapshotOf } from './matches';

export interface Selection {
  readonly matches: ReadonlyMap<Repository, Match>;
  /** The repositories that lack the campaign's `base`. */
  readonly baseless: readonly Site[];
}

type Match = Judgement & { readonly commit: string | null };

const EVERYWHERE: Match = { verdict: 'yes', rows: [], commit: null };

/** A repository that the inventory cannot speak for is a skip, so that "all done" can be trusted. */
function inInventory({ run, store }: Session, { query }: Campaign): Selection['matches'] {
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
  return new Map(findings.flatMap(({ repository, match }) => (match ? [[repository, match]] : [])));
}

function judgeBranch(
  session: Session,
  site: Site,
  { query }: Campaign,
  base: string,
): Promise<Match> {
  return inMirror(session, site, async (mirror) => {
    const commit = await mirror.fetch(`refs/heads/${base}`);
    const { rows } = snapshotOf(await factsAt(session, site, mirror, commit));
    return { ...judge(query, rows), commit };
  });
}

/** The inventory knows only default branches, so any other is fetched and judged. */
async function onBranch(session: Session, campaign: Campaign, base: string): Promise<Selection> {
  const { run, github } = session;
  const matches = new Map<Repository, Match>();
  const baseless: Site[] = [];
  const sites = await loadSites(session);
  for (const [index, site] of sites.entries()) {
    run.reporter.progress(index, sites.length, site.slug);
    const branch = await github.branch(site.slug, base);
    if (!branch.ok) run.skip(site.slug, branch.problem);
    else if (!branch.value) baseless.push(site);
    else if (campaign.query.terms.length === 0) matches.set(site.repository, EVERYWHERE);
    else
      try {
        const match = await judgeBranch(session, site, campaign, base);
        if (match.verdict !== 'no') matches.set(site.repository, match);
      } catch (error) {
        run.skip(site.slug, `${base} could not be judged: ${messageOf(error)}`);
      }
  }
  return { matches, baseless };
}

export async function select(session: Session, campaign: Campaign): Promise<Selection> {
  if (campaign.base !== undefined) return onBranch(session, campaign, campaign.base);
  const matches =
    campaign.query.terms.length === 0
      ? new Map(session.run.fleet.repositories.map((repository) => [repository, EVERYWHERE]))
      : inInventory(session, campaign);
  return { matches, baseless: [] };
}
