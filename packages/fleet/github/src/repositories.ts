import * as z from 'zod';
import { askAll, PAGE_INFO, pageOf } from './paging';
import { mapKnown, type Known } from './query';
import type { Channel } from './channel';
import { ACTOR, actor, IN_REPOSITORY, REPOSITORY_TYPES, subjectOf } from './fields';
import { allowsMethod, MERGE_RULES, mergeRules, type MergeMethod } from './rules';

const METHODS = ['rebase', 'squash', 'merge'] as const;

export const OPEN_PULL = `id number ${ACTOR} headRefName baseRefName isCrossRepository`;

export const openPull = z.object({
  id: z.string(),
  number: z.number(),
  author: actor,
  headRefName: z.string(),
  baseRefName: z.string(),
  isCrossRepository: z.boolean(),
});

export type OpenPull = z.infer<typeof openPull>;

export interface HostedRepository {
  readonly id: string;
  /** Undefined while it has no commit. */
  readonly defaultBranch: string | undefined;
  readonly isArchived: boolean;
  /** GitHub does not tell an App, which is therefore taken to be allowed until it is refused. */
  readonly canWrite: boolean;
  /** The ways in which a pull request may be merged into the default branch. */
  readonly mergeMethods?: readonly MergeMethod[];
  /** Every one, whoever opened it, oldest first. */
  readonly openPulls: readonly OpenPull[];
}

/** Pull requests are listed by repository and never searched for, since a search stops at 1,000. */
export async function readRepositories(
  channel: Channel,
  slugs: readonly string[],
): Promise<Known<HostedRepository>[]> {
  const found = await askAll(
    channel,
    {
      field: `${IN_REPOSITORY} { id isArchived viewerPermission defaultBranchRef { name ${MERGE_RULES} }
        rebase: rebaseMergeAllowed squash: squashMergeAllowed merge: mergeCommitAllowed
        pullRequests(states: OPEN, first: 100, after: $after) { ${PAGE_INFO} nodes { ${OPEN_PULL} } } }`,
      types: REPOSITORY_TYPES,
      schema: z.object({
        id: z.string(),
        isArchived: z.boolean(),
        viewerPermission: z.string().nullable(),
        defaultBranchRef: mergeRules.extend({ name: z.string() }).nullable(),
        rebase: z.boolean(),
        squash: z.boolean(),
        merge: z.boolean(),
        pullRequests: pageOf(openPull),
      }),
      pageIn: ({ pullRequests }) => pullRequests,
      limit: { pages: 200, of: 'open pull requests' },
      batch: 50,
    },
    slugs.map(subjectOf),
  );
  return mapKnown(found, ({ first, items }) => ({
    id: first.id,
    defaultBranch: first.defaultBranchRef?.name,
    isArchived: first.isArchived,
    canWrite: ['WRITE', 'MAINTAIN', 'ADMIN'].includes(first.viewerPermission ?? 'WRITE'),
    mergeMethods: METHODS.filter(
      (method) =>
        first[method] && (!first.defaultBranchRef || allowsMethod(first.defaultBranchRef, method)),
    ),
    openPulls: items,
  }));
}
