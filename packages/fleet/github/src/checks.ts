// The checks on one commit. GitHub keeps every run in the list, and in its overall state, even
// after a later run of the same job has taken its place.
import * as z from 'zod';
import type { Channel } from './channel';
import { oid } from './fields';
import { askAll, PAGE_INFO, pageOf, type Page } from './paging';
import { mapKnown, type Known } from './query';

const FAILED = [
  'FAILURE',
  'ERROR',
  'CANCELLED',
  'TIMED_OUT',
  'ACTION_REQUIRED',
  'STALE',
  'STARTUP_FAILURE',
];
const DID_NOT_RUN = ['SKIPPED', 'NEUTRAL'];

const FRAGMENTS = `fragment Checks on StatusCheckRollupContextConnection { ${PAGE_INFO} nodes {
  ... on CheckRun { databaseId name conclusion title summary
    checkSuite { id app { slug } workflowRun { event workflow { id } } } }
  ... on StatusContext { context state description } } }`;

const CHECKED_COMMIT =
  '{ oid statusCheckRollup { contexts(first: 100, after: $after) { ...Checks } } }';

const COMMITS = {
  head: `commits(last: 1) { nodes { commit ${CHECKED_COMMIT} } }`,
  merge: `mergeCommit ${CHECKED_COMMIT}`,
};

export interface Check {
  readonly name: string;
  /** Null while it runs. */
  readonly conclusion: string | null;
  /** What it says of itself on GitHub. */
  readonly summary: string;
  /** Undefined for a commit status, of which GitHub lists only the newest. */
  readonly run?: {
    /** It grows with time. For GitHub Actions it is also the job's id. */
    readonly id: number;
    readonly isActions: boolean;
    readonly suite: string;
    /** The same for each run of one job on one kind of event. */
    readonly job: string;
  };
}

export interface CheckedCommit {
  readonly oid: string;
  readonly checks: readonly Check[];
}

const checkRun = z
  .object({
    databaseId: z.number(),
    name: z.string(),
    conclusion: z.string().nullable(),
    title: z.string().nullable(),
    summary: z.string().nullable(),
    checkSuite: z.object({
      id: z.string(),
      app: z.object({ slug: z.string() }).nullable(),
      workflowRun: z.unknown(),
    }),
  })
  .transform(({ databaseId, name, conclusion, title, summary, checkSuite: suite }): Check => ({
    name,
    conclusion,
    summary: [title, summary].filter(Boolean).join('\n'),
    run: {
      id: databaseId,
      isActions: suite.app?.slug === 'github-actions',
      suite: suite.id,
      // A run whose workflow the token may not read is matched with no other suite's.
      job: JSON.stringify([
        name,
        suite.app,
        typeof suite.workflowRun === 'string' ? suite.id : suite.workflowRun,
      ]),
    },
  }));

const status = z
  .object({ context: z.string(), state: z.string(), description: z.string().nullable() })
  .transform(({ context, state, description }): Check => ({
    name: context,
    conclusion: state,
    summary: description ?? '',
  }));

const commit = z.object({
  oid,
  statusCheckRollup: z.object({ contexts: pageOf(z.union([checkRun, status])) }).nullable(),
});

const schema = z.union([
  z.object({ mergeCommit: commit.nullable() }).transform(({ mergeCommit }) => mergeCommit),
  z
    .object({ commits: z.object({ nodes: z.array(z.object({ commit })) }) })
    .transform(({ commits }) => commits.nodes[0]?.commit ?? null),
]);

const NO_PAGE: Page<Check> = { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };

export function hasFailed({ conclusion }: Check): boolean {
  return FAILED.includes(conclusion ?? '');
}

export function hasPassed({ conclusion }: Check): boolean {
  return conclusion === 'SUCCESS' || DID_NOT_RUN.includes(conclusion ?? '');
}

/** Jobs of one suite may share a name without replacing each other, and a skipped run proves nothing. */
function supersedes({ run: later, conclusion }: Check, { run: earlier }: Check): boolean {
  if (!later || !earlier || DID_NOT_RUN.includes(conclusion ?? '')) return false;
  return later.job === earlier.job && later.suite !== earlier.suite && later.id > earlier.id;
}

/** The checks that still count on each pull request's head or merge commit. Null if it has no such commit. */
export async function readChecks(
  channel: Channel,
  pullIds: readonly string[],
  of: keyof typeof COMMITS,
): Promise<Known<CheckedCommit | null>[]> {
  const found = await askAll(
    channel,
    {
      field: `node(id: $id) { ... on PullRequest { ${COMMITS[of]} } }`,
      fragments: FRAGMENTS,
      types: { id: 'ID!' },
      schema,
      mayBeForbidden: ['workflowRun'],
      pageIn: (one) => one?.statusCheckRollup?.contexts ?? NO_PAGE,
      limit: { pages: 20, of: 'checks' },
      batch: 25,
    },
    pullIds.map((id) => ({ id })),
  );
  return mapKnown(
    found,
    ({ first, items }) =>
      first && {
        oid: first.oid,
        checks: items.filter((check) => !items.some((other) => supersedes(other, check))),
      },
  );
}
