import { listUnder } from '@codegenie/fleet';
import {
  isOurs,
  loadCases,
  loadManaged,
  needOf,
  readJournal,
  type Printed,
  type Session,
} from '@codegenie/upkeep-kit';
import type { Campaign } from './file';
import { branchesOf } from './fix/per-package';
import { PROPOSE } from './propose';
import { withItsAdvisories, type AdvisoryOptions } from './select';
import { findTargets, type Target } from './targets';

interface Tracked {
  readonly repository: string;
  readonly branch: string;
  readonly state: 'open' | 'merged' | 'closed' | 'not opened';
  readonly url: string | null;
  /** What an open one is waiting for. */
  readonly need: string | null;
}

const STATES = { OPEN: 'open', MERGED: 'merged', CLOSED: 'closed' } as const;

interface Head {
  readonly slug: string;
  readonly branch: string;
}

function proposedFromHere({ run }: Session, slugs: readonly string[]): Head[] {
  const logged = readJournal(run.fleet.places.state).filter(
    ({ verb, repository }) => verb === PROPOSE && slugs.includes(repository),
  );
  return [
    ...new Map(
      logged.map(({ repository: slug, target: branch }) => [`${branch} ${slug}`, { slug, branch }]),
    ).values(),
    // The journal has them in the order that they happened to finish.
  ].sort((a, b) => slugs.indexOf(a.slug) - slugs.indexOf(b.slug));
}

async function headsOf(
  session: Session,
  campaign: Campaign | undefined,
  wanted: readonly Head[],
): Promise<Head[]> {
  const slugs = session.run.fleet.repositories.flatMap(({ slug }) => slug ?? []);
  if (!campaign) return proposedFromHere(session, slugs);
  if (!campaign.fix?.perPackage) return slugs.map((slug) => ({ slug, branch: campaign.branch }));
  const known = [...proposedFromHere(session, slugs), ...wanted];
  return (await loadManaged(session)).flatMap(({ slug, openPulls }) => {
    const names = [
      ...known.filter((head) => head.slug === slug).map(({ branch }) => branch),
      ...openPulls.map(({ headRefName }) => headRefName),
    ];
    return branchesOf(campaign, names).map((branch) => ({ slug, branch }));
  });
}

function headOf({ repository, campaign }: Target): Head {
  return { slug: repository.slug ?? '', branch: campaign.branch };
}

/** Where each of a campaign's pull requests stands. Without one, it covers all that were opened from here. */
export async function campaignStatus(
  session: Session,
  campaign: Campaign | undefined,
  options: AdvisoryOptions = {},
): Promise<Printed> {
  const { run, github } = session;
  const selection =
    campaign &&
    (await withItsAdvisories(session, campaign, options, (one) =>
      findTargets(session, one, options),
    ));
  const wanted = selection?.targets.map(headOf) ?? [];
  const heads = await headsOf(session, campaign, wanted);
  const found = (await github.pullsFrom(heads)).flatMap((pulls, index) => {
    const { slug = '', branch = '' } = heads[index] ?? {};
    if (!pulls.ok) run.skip(slug, pulls.problem);
    const pull = pulls.ok ? pulls.value.findLast(isOurs) : undefined;
    const isWanted = wanted.some((head) => head.slug === slug && head.branch === branch);
    return pull || (pulls.ok && isWanted) ? [{ slug, branch, pull }] : [];
  });
  const open = found.filter(({ pull }) => pull?.state === 'OPEN');
  const repos = await loadManaged(
    session,
    [],
    run.fleet.repositories.filter((one) => open.some(({ slug }) => slug === one.slug)),
  );
  const ours = repos.map((repo) => ({
    ...repo,
    openPulls: repo.openPulls.filter(({ id }) => open.some(({ pull }) => pull?.id === id)),
  }));
  const needs = new Map(
    (await loadCases(session, ours, { authors: ['@me'] })).map((one) => [one.pull.id, needOf(one)]),
  );
  const tracked = found.map(({ slug, branch, pull }): Tracked => ({
    repository: slug,
    branch,
    state: pull ? STATES[pull.state] : 'not opened',
    url: pull?.url ?? null,
    need: needs.get(pull?.id ?? '') ?? null,
  }));
  const counts = [...new Set(tracked.map(({ state }) => state))].map(
    (state) => `${tracked.filter((one) => one.state === state).length} ${state}`,
  );
  const rows = tracked.map(({ repository, branch, state, url, need }) => [
    state,
    repository,
    branch,
    url ?? '',
    need ?? '',
  ]);
  return {
    attention: tracked.some(({ need }) =>
      ['checks failed', 'changes requested', 'conflicts'].includes(need ?? ''),
    )
      ? 'major'
      : 'none',
    headline: counts.join(', ') || 'there are no pull requests to track',
    details: listUnder(
      'Pull requests',
      rows.map((row) => row.join(' ').trim()),
    ),
    state: { pull_requests: tracked },
    rows,
  };
}
