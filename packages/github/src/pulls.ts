import { ok } from '@codegenie/errors';
import * as z from 'zod';
import { ask, askAll, mapKnown, PAGE_INFO, pageOf, type Known } from './batch';
import type { Channel } from './channel';
import { ACTOR, actor, oid, time, type Actor } from './fields';
import { OPEN_PULL, openPull } from './repositories';

/** GitHub works out mergeability in the background, once it has been asked. */
const MERGEABILITY_WAITS_MS = [2000, 4000];

const FRAGMENTS = `
  fragment Pull on PullRequest { ${OPEN_PULL} title url state isDraft createdAt updatedAt headRefOid
    mergeStateStatus reviewDecision isMergeQueueEnabled mergeCommit { oid }
    commits(last: 1) { nodes { commit { oid committedDate statusCheckRollup { state }
      checkSuites(first: 1) { nodes { createdAt } } status { contexts { createdAt } } } } } }
  fragment Threads on PullRequestReviewThreadConnection { ${PAGE_INFO}
    nodes { isResolved isOutdated comments(first: 20) { totalCount nodes { ${ACTOR} } } } }`;

const created = z.array(z.object({ createdAt: time }).transform(({ createdAt }) => createdAt));

const head = z.object({
  oid,
  committedDate: time,
  statusCheckRollup: z.object({ state: z.string() }).nullable(),
  checkSuites: z.object({ nodes: created }).nullable(),
  status: z.object({ contexts: created }).nullable(),
});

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
  commits: z.object({ nodes: z.array(z.object({ commit: head })) }),
  reviewThreads: pageOf(thread),
});

export interface OpenThread {
  readonly isOutdated: boolean;
  /** Who wrote each comment, in order. Undefined if it has more than were read. */
  readonly voices: readonly (Actor | null)[] | undefined;
}

export type Pull = z.infer<typeof plain> & {
  /** The state of the head commit's checks, or null if it has none. */
  readonly checks: string | null;
  /** The head was pushed no earlier than this. A commit's own date can be far older. */
  readonly pushedAt: number;
  readonly openThreads: readonly OpenThread[];
};

function toPull(
  { commits, reviewThreads: _threads, ...pull }: z.infer<typeof schema>,
  threads: z.infer<typeof thread>[],
): Pull {
  // Just after a push, the list of commits can lag behind the head.
  const commit = commits.nodes.find((one) => one.commit.oid === pull.headRefOid)?.commit;
  const started = [...(commit?.checkSuites?.nodes ?? []), ...(commit?.status?.contexts ?? [])];
  return {
    ...pull,
    checks: commit?.statusCheckRollup?.state ?? null,
    pushedAt: Math.max(
      pull.createdAt,
      commit?.committedDate ?? pull.updatedAt,
      started.length > 0 ? Math.min(...started) : 0,
    ),
    openThreads: threads
      .filter(({ isResolved }) => !isResolved)
      .map(({ isOutdated, comments: { nodes, totalCount } }) => ({
        isOutdated,
        voices: nodes.length < totalCount ? undefined : nodes.map(({ author }) => author),
      })),
  };
}

async function askAgainIfUnknown(channel: Channel, pulls: Known<Pull>[]): Promise<void> {
  const query = {
    field: 'node(id: $id) { ... on PullRequest { headRefOid mergeStateStatus } }',
    types: { id: 'ID!' },
    schema: plain.pick({ headRefOid: true, mergeStateStatus: true }),
    batch: 200,
  };
  for (const waitMs of MERGEABILITY_WAITS_MS) {
    const unknown = pulls.flatMap((one, index) =>
      one.ok && one.value.state === 'OPEN' && one.value.mergeStateStatus === 'UNKNOWN'
        ? [{ index, pull: one.value }]
        : [],
    );
    if (unknown.length === 0) return;
    await channel.clock.sleep(waitMs);
    const answers = await ask(
      channel,
      query,
      unknown.map(({ pull }) => ({ id: pull.id })),
    );
    unknown.forEach(({ index, pull }, position) => {
      const answer = answers[position];
      if (answer?.ok && answer.value.headRefOid === pull.headRefOid)
        pulls[index] = ok({ ...pull, ...answer.value });
    });
  }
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
      pageIn: ({ reviewThreads }) => reviewThreads,
      limit: { pages: 20, of: 'review threads' },
      batch: 50,
    },
    ids.map((id) => ({ id })),
  );
  const pulls = mapKnown(found, ({ first, items }) => toPull(first, items));
  await askAgainIfUnknown(channel, pulls);
  return pulls;
}
