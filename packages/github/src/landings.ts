import * as z from 'zod';
import { askAll, mapKnown, PAGE_INFO, pageOf, type Known } from './batch';
import type { Channel } from './channel';
import { oid } from './fields';

const FAILED = [
  'FAILURE',
  'ERROR',
  'CANCELLED',
  'TIMED_OUT',
  'ACTION_REQUIRED',
  'STALE',
  'STARTUP_FAILURE',
];
const PASSED = ['SUCCESS', 'SKIPPED', 'NEUTRAL'];
const NO_PAGE = { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };

/** The checks on the commit that a pull request was merged as. */
export interface Landing {
  /** Undefined if it is not merged. */
  readonly commit: string | undefined;
  /** `none` may also mean that they have not started. */
  readonly checks: 'failed' | 'pending' | 'passed' | 'none';
  readonly failed: readonly string[];
}

export const CONTEXT = '... on CheckRun { name conclusion } ... on StatusContext { context state }';

export function hasFailed({ conclusion }: { conclusion: string | null }): boolean {
  return FAILED.includes(conclusion ?? '');
}

export const checkContext = z.union([
  z.object({ name: z.string(), conclusion: z.string().nullable() }),
  z
    .object({ context: z.string(), state: z.string() })
    .transform((one) => ({ name: one.context, conclusion: one.state })),
]);

export async function readLandings(
  channel: Channel,
  pullIds: readonly string[],
): Promise<Known<Landing>[]> {
  const found = await askAll(
    channel,
    {
      field: `node(id: $id) { ... on PullRequest { mergeCommit { oid statusCheckRollup { contexts(first: 100, after: $after) {
        ${PAGE_INFO} nodes { ${CONTEXT} } } } } } }`,
      types: { id: 'ID!' },
      schema: z.object({
        mergeCommit: z
          .object({
            oid,
            statusCheckRollup: z.object({ contexts: pageOf(checkContext) }).nullable(),
          })
          .nullable(),
      }),
      pageIn: ({ mergeCommit }) => mergeCommit?.statusCheckRollup?.contexts ?? NO_PAGE,
      limit: { pages: 20, of: 'checks' },
      batch: 50,
    },
    pullIds.map((id) => ({ id })),
  );
  return mapKnown(found, ({ first, items }): Landing => {
    const failed = items.filter(hasFailed).map(({ name }) => name);
    const unfailed = items.every(({ conclusion }) => PASSED.includes(conclusion ?? ''))
      ? 'passed'
      : 'pending';
    const checks = failed.length > 0 ? 'failed' : unfailed;
    return { commit: first.mergeCommit?.oid, checks: items.length === 0 ? 'none' : checks, failed };
  });
}
