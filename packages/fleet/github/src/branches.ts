import * as z from 'zod';
import { ask } from './batch';
import { askAll, nodesOf, PAGE_INFO, pageOf } from './paging';
import { mapKnown, only, type Known } from './query';
import type { Channel } from './channel';
import { IN_REPOSITORY, LABELS, labels, oid, REPOSITORY_TYPES, subjectOf, time } from './fields';
import { isProtected, protection, PROTECTION } from './rules';

const PAST_PULL = 'id number url state closedAt headRefOid isCrossRepository viewerDidAuthor';

const FRAGMENTS = `fragment Branch on Ref { name target { oid } ${PROTECTION}
  associatedPullRequests(first: 20) { totalCount nodes { ${PAST_PULL} } } }`;

const BRANCH_TYPES = { ...REPOSITORY_TYPES, branch: 'String!' };

const pastPull = z.object({
  id: z.string(),
  number: z.number(),
  url: z.string(),
  state: z.enum(['OPEN', 'CLOSED', 'MERGED']),
  closedAt: time.nullable(),
  headRefOid: oid,
  isCrossRepository: z.boolean(),
  viewerDidAuthor: z.boolean(),
});

/** A pull request, in any state, that was opened from a branch. */
export type BranchPull = z.infer<typeof pastPull>;

export type DescribedPull = BranchPull & {
  readonly title?: string;
  readonly body: string;
  readonly baseRefName?: string;
  readonly isDraft?: boolean;
  readonly labels?: readonly string[];
  /** The people whose review is still awaited. Teams are left out, since many tokens may not read them. */
  readonly requestedReviewers?: readonly string[];
};

const DESCRIBED_PULL = `${PAST_PULL} title body baseRefName isDraft ${LABELS}
  reviewRequests(first: 100) { nodes { requestedReviewer { ... on User { login } } } }`;

const requested = z
  .object({
    requestedReviewer: z.object({ login: z.string().optional() }).nullable().catch(null),
  })
  .transform(({ requestedReviewer: one }) => one?.login);

const describedPull = pastPull
  .extend({
    title: z.string(),
    body: z.string(),
    baseRefName: z.string(),
    isDraft: z.boolean(),
    labels,
    reviewRequests: nodesOf(requested),
  })
  .transform(({ reviewRequests, ...pull }): DescribedPull => ({
    ...pull,
    requestedReviewers: reviewRequests.filter((name) => name !== undefined),
  }));

export interface Branch {
  readonly name: string;
  readonly commit: string;
  readonly isProtected: boolean;
  /** Undefined if it has more than were read. */
  readonly pulls: readonly BranchPull[] | undefined;
}

const branch = protection
  .extend({
    name: z.string(),
    target: z.object({ oid }),
    associatedPullRequests: z.object({ totalCount: z.number(), nodes: z.array(pastPull) }),
  })
  .transform(
    ({ name, target, associatedPullRequests: { totalCount, nodes }, ...rules }): Branch => ({
      name,
      commit: target.oid,
      isProtected: isProtected(rules),
      pulls: nodes.length < totalCount ? undefined : nodes,
    }),
  );

export async function readBranches(
  channel: Channel,
  slugs: readonly string[],
): Promise<Known<Branch[]>[]> {
  const found = await askAll(
    channel,
    {
      field: `${IN_REPOSITORY} { refs(refPrefix: "refs/heads/", first: 100, after: $after) { ${PAGE_INFO} nodes { ...Branch } } }`,
      fragments: FRAGMENTS,
      types: REPOSITORY_TYPES,
      schema: z.object({ refs: pageOf(branch) }),
      pageIn: ({ refs }) => refs,
      limit: { pages: 200, of: 'branches' },
      batch: 10,
    },
    slugs.map(subjectOf),
  );
  return mapKnown(found, ({ items }) => items);
}

/** Null if there is no such branch. */
export async function readBranch(
  channel: Channel,
  slug: string,
  name: string,
): Promise<Known<Branch | null>> {
  const query = {
    field: `${IN_REPOSITORY} { ref(qualifiedName: $branch) { ...Branch } }`,
    fragments: FRAGMENTS,
    types: BRANCH_TYPES,
    schema: z.object({ ref: branch.nullable() }).transform(({ ref }) => ref),
    batch: 1,
  };
  return only(await ask(channel, query, [{ ...subjectOf(slug), branch: `refs/heads/${name}` }]));
}

/** For each branch, its tip if the default branch holds all of its commits, and otherwise null. */
export function readMergedTips(
  channel: Channel,
  slug: string,
  names: readonly string[],
): Promise<Known<string | null>[]> {
  const compare = z.object({ aheadBy: z.number(), headTarget: z.object({ oid }) });
  const query = {
    field: `${IN_REPOSITORY} { defaultBranchRef { compare(headRef: $branch) { aheadBy headTarget { oid } } } }`,
    types: BRANCH_TYPES,
    schema: z
      .object({ defaultBranchRef: z.object({ compare }) })
      .transform(({ defaultBranchRef: { compare: found } }) =>
        found.aheadBy === 0 ? found.headTarget.oid : null,
      ),
    batch: 25,
  };
  return ask(
    channel,
    query,
    names.map((name) => ({ ...subjectOf(slug), branch: `refs/heads/${name}` })),
  );
}

/** The pull requests from a branch of this name, which may be gone, or a fork's. */
export async function readPullsFrom(
  channel: Channel,
  heads: readonly { slug: string; branch: string }[],
): Promise<Known<DescribedPull[]>[]> {
  const found = await askAll(
    channel,
    {
      field: `${IN_REPOSITORY} { pullRequests(headRefName: $branch, first: 50, after: $after) { ${PAGE_INFO} nodes { ${DESCRIBED_PULL} } } }`,
      mayBeForbidden: ['requestedReviewer'],
      types: BRANCH_TYPES,
      schema: z.object({ pullRequests: pageOf(describedPull) }),
      pageIn: ({ pullRequests }) => pullRequests,
      limit: { pages: 10, of: 'pull requests' },
      batch: 25,
    },
    heads.map((head) => ({ ...subjectOf(head.slug), branch: head.branch })),
  );
  return mapKnown(found, ({ items }) => items);
}
