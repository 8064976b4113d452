import type { HostedRepository } from '@codegenie/github';
import { hasOurApproval, holdOn, isListed, wantsChanges, type Case } from '@codegenie/upkeep-kit';
import { pullChecks } from '../pull-checks';

type MergeMethod = NonNullable<HostedRepository['mergeMethods']>[number];

/** A push takes a pull request out of the queue too, at about the time that its checks begin. */
const PUSH_ECHO_MS = 60_000;

export const MERGE_CHECKS = pullChecks(
  'pr.mergeable_state_clean',
  'pr.required_checks_green',
  'pr.approved_per_policy',
  'pr.no_unresolved_threads',
  'pr.age_threshold',
);

/** All but what an approval would settle. */
export const APPROVAL_CHECKS = pullChecks('pr.required_checks_green', 'pr.no_unresolved_threads');

/** The policy's method, or else one that the repository allows. */
export function methodFor({ repo: { mergeMethods, rules } }: Case): MergeMethod | undefined {
  if (mergeMethods === undefined) return rules.merge_method;
  return mergeMethods.includes(rules.merge_method) ? rules.merge_method : mergeMethods[0];
}

function barToQueueing({ repo, pull, events = [] }: Case): string | undefined {
  if (!repo.rules.use_merge_queue) return 'its base has a merge queue, and use_merge_queue is off';
  if (pull.isInMergeQueue) return 'it is in the merge queue';
  const wasRemoved = events.some(
    ({ kind, at }) => kind === 'dequeued' && at > pull.pushedAt + PUSH_ECHO_MS,
  );
  return wasRemoved ? 'it was removed from the merge queue, and has not changed since' : undefined;
}

/** What no suppressed check can get past. */
export function barTo(one: Case): string | undefined {
  const { repo, pull } = one;
  if (repo.rules.merge_policy === 'never') return 'the policy is never';
  if (pull.isDraft) return 'it is a draft';
  if (wantsChanges(one)) return 'changes were requested';
  const hold = holdOn(one);
  if (hold !== undefined) return hold;
  if (!repo.canWrite) return 'you may not write to its repository';
  if (pull.isMergeQueueEnabled) return barToQueueing(one);
  return methodFor(one) ? undefined : 'its repository allows no merge method';
}

/** `authors` are the listed bots and those named by the flag. */
export function mayApprove(one: Case, authors: readonly string[]): boolean {
  const { author, reviewDecision: review, mergeStateStatus: state } = one.pull;
  const lacksOnlyApproval =
    review === null
      ? state === 'CLEAN'
      : review === 'REVIEW_REQUIRED' && (state === 'CLEAN' || state === 'BLOCKED');
  const wasObjectedTo =
    one.events?.some((event) => event.kind === 'review' && event.state === 'CHANGES_REQUESTED') ??
    true;
  const isTrusted =
    author !== null && !one.people.isAmong(author, ['@me']) && isListed(author, authors);
  return (
    one.repo.rules.merge_policy === 'strict' &&
    lacksOnlyApproval &&
    isTrusted &&
    !wasObjectedTo &&
    !hasOurApproval(one)
  );
}
