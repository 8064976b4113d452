import type { Case } from '../cases';
import { isListed } from '../people';
import { pullChecks } from '../pull-checks';
import { hasOurApproval } from '../readiness';

export const MERGE_CHECKS = pullChecks(
  'pr.mergeable_state_clean',
  'pr.required_checks_green',
  'pr.approved_per_policy',
  'pr.no_unresolved_threads',
  'pr.age_threshold',
);

/** All but what an approval would settle. */
export const APPROVAL_CHECKS = pullChecks('pr.required_checks_green', 'pr.no_unresolved_threads');

/** What no suppressed check can get past. */
export function barTo({ site, pull }: Case): string | undefined {
  if (site.rules.merge_policy === 'never') return 'the policy is never';
  if (pull.isDraft) return 'it is a draft';
  if (pull.isMergeQueueEnabled) return 'its base has a merge queue';
  return site.canWrite ? undefined : 'you may not write to its repository';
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
    author !== null && author.login !== one.people.viewer && isListed(author, authors);
  return (
    one.site.rules.merge_policy === 'strict' &&
    lacksOnlyApproval &&
    isTrusted &&
    !wasObjectedTo &&
    !hasOurApproval(one)
  );
}
