import type { CheckRecord } from '@codegenie/fleet';
import * as z from 'zod';
import { nameOf, type Case } from './cases';
import { holdOn } from './holds';
import { blockingThreads, isApproved, wantsChanges } from './readiness';

/** The first that holds is what a pull request needs, and the list is the order of urgency. */
const NEEDS: readonly (readonly [need: string, holds: (one: Case) => boolean])[] = [
  ['draft', ({ pull }): boolean => pull.isDraft],
  ['checks failed', ({ pull }): boolean => pull.checks === 'FAILURE' || pull.checks === 'ERROR'],
  ['changes requested', wantsChanges],
  ['conflicts', ({ pull }): boolean => pull.mergeStateStatus === 'DIRTY'],
  ['unresolved threads', (one): boolean => blockingThreads(one) > 0],
  ['behind', ({ pull }): boolean => pull.mergeStateStatus === 'BEHIND'],
  ['on hold', (one): boolean => holdOn(one) !== undefined],
  ['queued', ({ pull }): boolean => pull.isInMergeQueue === true],
  ['checks not readable', ({ pull }): boolean => pull.checks === 'UNREADABLE'],
  ['checks pending', ({ pull }): boolean => pull.checks !== null && pull.checks !== 'SUCCESS'],
  [
    'blocked',
    ({ pull }): boolean =>
      pull.mergeStateStatus === 'BLOCKED' && pull.reviewDecision !== 'REVIEW_REQUIRED',
  ],
  [
    'awaiting review',
    (one): boolean =>
      one.pull.reviewDecision === 'REVIEW_REQUIRED' ||
      (!isApproved(one) && one.repo.rules.merge_policy === 'strict'),
  ],
  ['mergeability unknown', ({ pull }): boolean => pull.mergeStateStatus === 'UNKNOWN'],
  ['no checks', ({ pull }): boolean => pull.checks === null],
];

/** These are looked for early and listed last. */
const CAN_WAIT = ['queued', 'on hold', 'draft'];
const URGENCY = [
  ...NEEDS.map(([need]) => need).filter((need) => !CAN_WAIT.includes(need)),
  'ready',
  ...CAN_WAIT,
];

export const triaged = z.object({
  name: z.string(),
  url: z.string(),
  title: z.string(),
  author: z.string().nullable(),
  is_bot: z.boolean(),
  base: z.string(),
  commit: z.string(),
  checks: z.string().nullable(),
  review: z.string().nullable(),
  mergeable: z.string(),
  draft: z.boolean(),
  updated_at: z.string(),
  need: z.string(),
  /** Why it does not count as needing attention, if it does not. */
  skipped: z.string().nullable(),
});

export type Triaged = z.infer<typeof triaged>;

export function needOf(one: Case): string {
  return NEEDS.find(([, holds]) => holds(one))?.[0] ?? 'ready';
}

export function triage(one: Case, obstacle: CheckRecord | undefined): Triaged {
  const {
    url,
    title,
    author,
    baseRefName,
    headRefOid,
    checks,
    reviewDecision,
    mergeStateStatus,
    isDraft,
    updatedAt,
  } = one.pull;
  return {
    name: nameOf(one),
    url,
    title,
    author: author?.login ?? null,
    is_bot: author !== null && one.people.isBot(author),
    base: baseRefName,
    commit: headRefOid,
    checks,
    review: reviewDecision,
    mergeable: mergeStateStatus,
    draft: isDraft,
    updated_at: new Date(updatedAt).toISOString(),
    need: needOf(one),
    skipped: obstacle?.reason ?? null,
  };
}

/** By need, then people before bots, then the longest waiting. */
export function byUrgency(a: Triaged, b: Triaged): number {
  return (
    Number(a.skipped !== null) - Number(b.skipped !== null) ||
    URGENCY.indexOf(a.need) - URGENCY.indexOf(b.need) ||
    Number(a.is_bot) - Number(b.is_bot) ||
    Date.parse(a.updated_at) - Date.parse(b.updated_at)
  );
}
