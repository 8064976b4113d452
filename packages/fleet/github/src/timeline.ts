import * as z from 'zod';
import { askAll, PAGE_INFO, pageOf } from './paging';
import { mapKnown, type Known } from './query';
import type { Channel } from './channel';
import { oid, time } from './fields';

export type PullEvent = { readonly at: number } & (
  | { readonly kind: 'ready' | 'draft' | 'force_push' | 'reopened' | 'base_changed' | 'dequeued' }
  | { readonly kind: 'comment'; readonly isOurs: boolean; readonly body: string }
  | {
      readonly kind: 'review';
      readonly isOurs: boolean;
      readonly state: string;
      readonly commit: string | undefined;
    }
);

const PLAIN = {
  ReadyForReviewEvent: 'ready',
  ConvertToDraftEvent: 'draft',
  HeadRefForcePushedEvent: 'force_push',
  ReopenedEvent: 'reopened',
  BaseRefChangedEvent: 'base_changed',
  RemovedFromMergeQueueEvent: 'dequeued',
} as const;

const TYPES = [...Object.keys(PLAIN), 'IssueComment', 'PullRequestReview'].map((name) =>
  name.replace(/\B[A-Z]/g, '_$&').toUpperCase(),
);

const FRAGMENTS = `fragment Events on PullRequestTimelineItemsConnection { ${PAGE_INFO} nodes { __typename
  ${Object.keys(PLAIN)
    .map((type) => `... on ${type} { createdAt }`)
    .join(' ')}
  ... on IssueComment { createdAt viewerDidAuthor body }
  ... on PullRequestReview { createdAt submittedAt viewerDidAuthor state commit { oid } } } }`;

const event = z.union([
  ...Object.entries(PLAIN).map(([type, kind]) =>
    z
      .object({ __typename: z.literal(type), createdAt: time })
      .transform(({ createdAt: at }): PullEvent => ({ kind, at })),
  ),
  z
    .object({
      __typename: z.literal('IssueComment'),
      createdAt: time,
      viewerDidAuthor: z.boolean(),
      body: z.string(),
    })
    .transform((one): PullEvent => ({
      kind: 'comment',
      at: one.createdAt,
      isOurs: one.viewerDidAuthor,
      body: one.body,
    })),
  z
    .object({
      createdAt: time,
      submittedAt: time.nullable(),
      viewerDidAuthor: z.boolean(),
      state: z.string(),
      commit: z.object({ oid }).nullable(),
    })
    .transform((one): PullEvent => ({
      kind: 'review',
      at: one.submittedAt ?? one.createdAt,
      isOurs: one.viewerDidAuthor,
      state: one.state,
      commit: one.commit?.oid,
    })),
]);

/** Each pull request's events, oldest first. */
export async function readTimelines(
  channel: Channel,
  ids: readonly string[],
): Promise<Known<PullEvent[]>[]> {
  const found = await askAll(
    channel,
    {
      field: `node(id: $id) { ... on PullRequest { timelineItems(first: 100, after: $after, itemTypes: [${TYPES.join()}]) { ...Events } } }`,
      fragments: FRAGMENTS,
      types: { id: 'ID!' },
      schema: z.object({ timelineItems: pageOf(event) }),
      pageIn: ({ timelineItems }) => timelineItems,
      limit: { pages: 30, of: 'comments and events' },
      batch: 25,
    },
    ids.map((id) => ({ id })),
  );
  return mapKnown(found, ({ items }) => items.sort((a, b) => a.at - b.at));
}
