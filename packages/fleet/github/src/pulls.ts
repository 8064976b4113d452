import * as z from 'zod';
import { askAll, PAGE_INFO, pageOf } from './paging';
import { FORBIDDEN, mapKnown, type Known } from './query';
import type { Channel } from './channel';
import { ACTOR, actor, LABELS, labels, oid, time, type Actor } from './fields';
import { askAgainIfUnknown, discountSupersededChecks } from './pull-corrections';
import { OPEN_PULL, openPull } from './repositories';

const FRAGMENTS = `
  fragment Pull on PullRequest { ${OPEN_PULL} title url state isDraft createdAt updatedAt headRefOid
    mergeStateStatus reviewDecision isMergeQueueEnabled isInMergeQueue mergeCommit { oid } ${LABELS}
    latestOpinionatedReviews(first: 100) { pageInfo { hasNextPage } nodes { ${ACTOR} state authorCanPushToRepository commit { oid } } }
    commits(last: 1) { nodes { commit { oid committedDate statusCheckRollup { state }
      checkSuites(first: 1) { nodes { createdAt } } status { contexts { createdAt } } } } } }
  fragment Threads on PullRequestReviewThreadConnection { ${PAGE_INFO}
    nodes { isResolved isOutdated comments(first: 20) { totalCount nodes { ${ACTOR} } } } }`;

const created = z.array(z.object({ createdAt: time }).transform(({ createdAt }) => createdAt));

function orForbidden<Value>(value: z.ZodType<Value>): z.ZodType<Value | typeof FORBIDDEN | null> {
  return z.union([value, z.literal(FORBIDDEN), z.null()]);
}

const head = z.object({
  oid,
  committedDate: time,
  statusCheckRollup: orForbidden(z.object({ state: z.string() })),
  checkSuites: orForbidden(z.object({ nodes: created })),
  status: orForbidden(z.object({ contexts: created })),
});

const review = z
  .object({
    author: actor,
    state: z.string(),
    authorCanPushToRepository: z.boolean(),
    commit: z.object({ oid }).nullable(),
  })
  .transform(({ author, state, authorCanPushToRepository, commit }): Review => ({
    author,
    state,
    canPush: authorCanPushToRepository,
    commit: commit?.oid,
  }));

const plain = openPull.extend({
  title: z.string(),
  url: z.string(),
  state: z.enum(['OPEN', 'CLOSED', 'MERGED']),
  isDraft: z.boolean(),
  createdAt: time,
  updatedAt: time,
  headRefOid: oid,
  mergeStateStatus: z.string(),
  reviewDecision: z.string().nullable(),
  isMergeQueueEnabled: z.boolean(),
  mergeCommit: z.object({ oid }).nullable(),
});

const thread = z.object({
  isResolved: z.boolean(),
  isOutdated: z.boolean(),
  comments: z.object({ totalCount: z.number(), nodes: z.array(z.object({ author: actor })) }),
});

const schema = plain.extend({
  isInMergeQueue: z.boolean(),
  labels,
  commits: z.object({ nodes: z.array(z.object({ commit: head })) }),
  reviewThreads: pageOf(thread),
  latestOpinionatedReviews: z.object({
    pageInfo: z.object({ hasNextPage: z.literal(false) }),
    nodes: z.array(review),
  }),
});

export interface OpenThread {
  readonly isOutdated: boolean;
  /** Who wrote each comment, in order. Undefined if it has more than were read. */
  readonly voices: readonly (Actor | null)[] | undefined;
}

/** One reviewer's last word. */
export interface Review {
  readonly author: Actor | null;
  readonly state: string;
  readonly canPush: boolean;
  readonly commit: string | undefined;
}

export type Pull = z.infer<typeof plain> & {
  /** The state of the head commit's checks, null if it has none, or `UNREADABLE` if the token may not see them. */
  readonly checks: string | null;
  /** The head was pushed no earlier than this. A commit's own date can be far older. */
  readonly pushedAt: number;
  readonly openThreads: readonly OpenThread[];
  /** GitHub gives no `reviewDecision` where reviews are not required, although there may be some. */
  readonly reviews?: readonly Review[];
  readonly isInMergeQueue?: boolean;
  readonly labels?: readonly string[];
};

/** When the head's first check began. If that cannot be seen, its last update is the safe guess. */
function firstCheckOf({ checkSuites, status }: z.infer<typeof head>, updatedAt: number): number {
  const started = [
    ...(checkSuites === FORBIDDEN ? [] : (checkSuites?.nodes ?? [])),
    ...(status === FORBIDDEN ? [] : (status?.contexts ?? [])),
  ];
  if (started.length > 0) return Math.min(...started);
  return checkSuites === FORBIDDEN || status === FORBIDDEN ? updatedAt : 0;
}

function toPull(
  { commits, reviewThreads: _threads, latestOpinionatedReviews, ...pull }: z.infer<typeof schema>,
  threads: z.infer<typeof thread>[],
): Pull {
  // Just after a push, the list of commits can lag behind the head.
  const commit = commits.nodes.find((one) => one.commit.oid === pull.headRefOid)?.commit;
  const rollup = commit?.statusCheckRollup;
  return {
    ...pull,
    checks: rollup === FORBIDDEN ? 'UNREADABLE' : (rollup?.state ?? null),
    reviews: latestOpinionatedReviews.nodes,
    pushedAt: Math.max(
      pull.createdAt,
      commit?.committedDate ?? pull.updatedAt,
      commit ? firstCheckOf(commit, pull.updatedAt) : 0,
    ),
    openThreads: threads
      .filter(({ isResolved }) => !isResolved)
      .map(({ isOutdated, comments: { nodes, totalCount } }) => ({
        isOutdated,
        voices: nodes.length < totalCount ? undefined : nodes.map(({ author }) => author),
      })),
  };
}

export async function readPulls(channel: Channel, ids: readonly string[]): Promise<Known<Pull>[]> {
  const found = await askAll(
    channel,
    {
      field:
        'node(id: $id) { ...Pull ... on PullRequest { reviewThreads(first: 50, after: $after) { ...Threads } } }',
      fragments: FRAGMENTS,
      types: { id: 'ID!' },
      schema,
      mayBeForbidden: ['statusCheckRollup', 'checkSuites', 'status'],
      pageIn: ({ reviewThreads }) => reviewThreads,
      limit: { pages: 20, of: 'review threads' },
      batch: 50,
    },
    ids.map((id) => ({ id })),
  );
  const pulls = mapKnown(found, ({ first, items }) => toPull(first, items));
  await askAgainIfUnknown(channel, pulls);
  await discountSupersededChecks(channel, pulls);
  return pulls;
}
