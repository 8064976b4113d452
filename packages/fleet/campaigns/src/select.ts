// Which repositories a campaign is for.
import { defaultAdvisoriesFolder } from '@codegenie/advisories';
import { CodegenieError, messageOf } from '@codegenie/errors';
import type { Repository, Run } from '@codegenie/fleet';
import { judgeWithGaps, type Finding, type Judgement, type Query } from '@codegenie/inventory';
import { searchWithAdvisories, withAdvisories } from '@codegenie/inventory/vulns';
import { inMirror, loadManaged, type ManagedRepository, type Session } from '@codegenie/upkeep-kit';
import type { Campaign } from './file';
import { snapshotAt } from './snapshot-at';

export interface Selection {
  readonly matches: ReadonlyMap<Repository, Match>;
  /** The repositories that lack the campaign's `base`. */
  readonly baseless: readonly ManagedRepository[];
}

type Match = Judgement & { readonly commit: string | null };

const EVERYWHERE: Match = { verdict: 'yes', rows: [], commit: null };

interface Unjudged {
  readonly problems: Finding['problems'];
  /** The names of those that may match unseen. */
  readonly unsure: readonly string[];
  /** The one that says why. */
  readonly command: 'find' | 'vulns';
}

/** A repository that the inventory cannot speak for is a skip, so that "all done" can be trusted. */
export function reportUnjudged(
  run: Run,
  repositories: readonly Repository[],
  { problems, unsure, command }: Unjudged,
): void {
  const missing = problems.filter(({ reason }) => reason.startsWith('missing'));
  if (repositories.length > 0 && missing.length >= repositories.length)
    throw new CodegenieError(
      'NOTHING_GATHERED',
      'the inventory has none of these repositories',
      'run "codegenie-fleet gather" first',
    );
  for (const { target, reason } of problems) run.skip(target, reason);
  if (unsure.length > 0)
    run.reporter.warn(
      `it is not known whether these match, and "codegenie-fleet ${command}" says why: ${unsure.join(', ')}`,
    );
}

export async function inInventory(
  { run, store }: Session,
  query: Query,
  repositories: readonly Repository[],
): Promise<Selection['matches']> {
  const findings: Finding[] = [];
  for await (const one of searchWithAdvisories(store, repositories, query)) findings.push(one);
  reportUnjudged(run, repositories, {
    problems: findings.flatMap(({ problems }) => problems),
    unsure: findings.flatMap(({ repository, gaps }) => (gaps ? repository.name : [])),
    command: 'find',
  });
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
    const { rows, facts } = await snapshotAt(session, { repo, mirror, query }, commit);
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

export interface AdvisoryOptions {
  /** The folder of the advisories that a fix or a `vuln` condition goes by, in place of the default. */
  readonly advisories?: string;
}

/** The advisories stay open, so that an update during a run cannot pass for a fix. */
export function withItsAdvisories<Value>(
  { run }: Session,
  campaign: Campaign,
  { advisories = defaultAdvisoriesFolder(run.fleet.places.home) }: AdvisoryOptions,
  work: (campaign: Campaign) => Promise<Value>,
): Promise<Value> {
  return withAdvisories(campaign.query, advisories, (query) => work({ ...campaign, query }));
}

export async function select(session: Session, campaign: Campaign): Promise<Selection> {
  if (campaign.base !== undefined) return onBranch(session, campaign, campaign.base);
  const { repositories } = session.run.fleet;
  const matches =
    campaign.query.terms.length === 0
      ? new Map(repositories.map((repository) => [repository, EVERYWHERE]))
      : await inInventory(session, campaign.query, repositories);
  return { matches, baseless: [] };
}
