import type { PullEvent } from '@codegenie/github';
import { DAY_MS, daysSince, holdOn, localTime, type Case } from '@codegenie/upkeep-kit';

/** Posting the warning updates the pull request a moment after the comment's own time. */
const OWN_ECHO_MS = 60_000;

export interface StaleVerdict {
  readonly verb: 'keep' | 'warn' | 'close';
  readonly reason: string;
}

/** It names the commit, so that a push voids it whatever that commit's date. */
function markerFor({ pull }: Case): string {
  return `<!-- codegenie: stale-warning v1 ${pull.headRefOid} -->`;
}

export function warningFor(one: Case): string {
  const { stale_policy: policy, stale_cooloff_days: days } = one.repo.rules;
  const next =
    policy === 'warn-only'
      ? 'Please update it, or close it if it is no longer needed.'
      : `It will be closed in ${days} ${days === 1 ? 'day' : 'days'} unless someone comments or pushes. Its branch will be kept.`;
  return `${markerFor(one)}\nThis pull request has had no activity for ${daysSince(one.pull.updatedAt, one.now)}. ${next}`;
}

/** Our own warning, if nothing at all has happened since. */
export function standingWarning(one: Case): PullEvent | undefined {
  const last = one.events?.at(-1);
  const isWarning = last?.kind === 'comment' && last.isOurs && last.body.startsWith(markerFor(one));
  return isWarning && one.pull.updatedAt - last.at <= OWN_ECHO_MS ? last : undefined;
}

export function decideStale(one: Case): StaleVerdict {
  const { pull, now, events } = one;
  const { rules } = one.repo;
  const idle = `it has been idle for ${daysSince(pull.updatedAt, now)}`;
  if (rules.stale_policy === 'never') return { verb: 'keep', reason: 'the policy is never' };
  const hold = holdOn(one);
  if (hold !== undefined) return { verb: 'keep', reason: hold };
  const warning = standingWarning(one);
  if (!warning) {
    const lastActive = Math.max(pull.updatedAt, events?.at(-1)?.at ?? 0);
    return {
      verb: events && now - lastActive >= rules.stale_age_days * DAY_MS ? 'warn' : 'keep',
      reason: idle,
    };
  }
  const warned = `it was warned ${daysSince(warning.at, now)} ago`;
  const due = warning.at + rules.stale_cooloff_days * DAY_MS;
  if (rules.stale_policy === 'warn-only') return { verb: 'keep', reason: warned };
  return now >= due
    ? { verb: 'close', reason: warned }
    : { verb: 'keep', reason: `${warned}, and closes after ${localTime(due)}` };
}
