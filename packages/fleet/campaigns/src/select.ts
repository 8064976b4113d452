// Which repositories a campaign is for.
import { CodegenieError, messageOf } from '@codegenie/errors';
import type { Repository } from '@codegenie/fleet';
import { judgeWithGaps, search, type Judgement } from '@codegenie/inventory';
import { inMirror, loadManaged, type ManagedRepository, type Session } from '@codegenie/upkeep-kit';
import { factsAt } from '@codegenie/upkeep-kit/agents';
import type { Campaign } from './file';
import { snapshotOf } from './matches';

export interface Selection {
  readonly matches: ReadonlyMap<Repository, Match>;
  /** The repositories that lack the campaign's `base`. */
  readonly baseless: readonly ManagedRepository[];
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
  const unsure = findings.flatMap(({ repository, gaps }) => (gaps ? repository.name : []));
  if (unsure.length > 0)
    run.reporter.warn(
      `it is not known whether these match, and "codegenie-fleet find" says why: ${unsure.join(', ')}`,
    );
  return new Map(findings.flatMap(({ repository, match }) => (match ? [[repository, match]] : [])));
}

function judgeBranch(
  session: Session,
  repo: ManagedRepository,
  { query }: Campaign,
  base: string,
): Promise<Match> {
  return inMirror(session, repo, async (mirror) => {
    const commit = await mirror.fetch(`refs/heads/${base}`);
    const { rows, facts } = snapshotOf(await factsAt(session, repo, mirror, commit));
    const { unknown, ...judgement } = judgeWithGaps(query, rows, facts.gaps?.gaps ?? []);
    for (const reason of unknown) session.run.reporter.warn(`${repo.slug}: ${reason}`);
    return { ...judgement, commit };
  });
}

/** The inventory knows only default branches, so any other is fetched and judged. */
async function onBranch(session: Session, campaign: Campaign, base: string): Promise<Selection> {
  const { run, github } = session;
  const matches = new Map<Repository, Match>();
  const baseless: ManagedRepository[] = [];
  const repos = await loadManaged(session);
  for (const [index, repo] of repos.entries()) {
    run.reporter.progress(index, repos.length, repo.slug);
    const branch = await github.branch(repo.slug, base);
    if (!branch.ok) run.skip(repo.slug, branch.problem);
    else if (!branch.value) baseless.push(repo);
    else if (campaign.query.terms.length === 0) matches.set(repo.listed, EVERYWHERE);
    else
      try {
        const match = await judgeBranch(session, repo, campaign, base);
        if (match.verdict !== 'no') matches.set(repo.listed, match);
      } catch (error) {
        run.skip(repo.slug, `${base} could not be judged: ${messageOf(error)}`);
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
