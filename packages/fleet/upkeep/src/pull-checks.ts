import { asExtra, pass, skip, type Check, type Verdict } from '@codegenie/fleet';
import {
  addBusinessDays,
  blockingThreads,
  DAY_MS,
  daysSince,
  isApproved,
  localTime,
  readySince,
  type Case,
} from '@codegenie/upkeep-kit';

const passIf = (holds: boolean, reason: string): Verdict => (holds ? pass(reason) : skip(reason));

const MERGE_STATES: Partial<Record<string, string>> = {
  CLEAN: 'it merges cleanly',
  HAS_HOOKS: 'it merges cleanly',
  BEHIND: 'it is behind its base',
  DIRTY: 'it conflicts with its base',
  BLOCKED: 'a required review or check blocks it',
  UNSTABLE: 'its checks have not passed',
};

/** GitHub's `mergeStateStatus`, in words. */
export function describeState(state: string): string {
  return MERGE_STATES[state] ?? `GitHub calls it ${state}`;
}

function describeChecks(checks: string | null): string {
  if (checks === 'UNREADABLE') return 'your token may not read its checks';
  return checks === null ? 'it has no checks' : `its checks are ${checks}`;
}

export function isInactive({ pull, repo: { rules }, now }: Case): boolean {
  return now - pull.updatedAt >= Math.min(rules.stale_cooloff_days, rules.stale_age_days) * DAY_MS;
}

function ageThreshold(one: Case): Verdict {
  if (isApproved(one)) return pass('it is approved');
  if (!one.events) return skip('its history was not read');
  const since = readySince(one);
  if (since === undefined) return skip('it is a draft, or changes were requested');
  const due = addBusinessDays(since, one.repo.rules.min_business_days);
  return one.now >= due
    ? pass(`it has been ready since ${localTime(since)}`)
    : skip(`it waits until ${localTime(due)}`);
}

const JUDGES = {
  'pr.base_is_default': ({ pull, repo }): Verdict =>
    passIf(pull.baseRefName === repo.defaultBranch, `its base is ${pull.baseRefName}`),
  'pr.author_known': ({ pull: { author } }): Verdict =>
    author ? pass(author.login) : skip("its author's account is gone"),
  'pr.head_on_origin': ({ pull }): Verdict =>
    pull.isCrossRepository ? skip('it is from a fork') : pass('it is not from a fork'),
  'pr.mergeable_state_clean': ({ pull: { mergeStateStatus: state } }): Verdict =>
    passIf(state === 'CLEAN' || state === 'HAS_HOOKS', describeState(state)),
  'pr.required_checks_green': ({ pull: { checks } }): Verdict =>
    passIf(checks === 'SUCCESS', describeChecks(checks)),
  'pr.approved_per_policy': (one): Verdict => {
    const policy = one.repo.rules.merge_policy;
    if (policy !== 'strict') return passIf(policy === 'ci-only', `the policy is ${policy}`);
    return isApproved(one) ? pass('it is approved') : skip('it is not approved');
  },
  'pr.no_unresolved_threads': (one): Verdict => {
    const count = blockingThreads(one);
    return passIf(count === 0, count === 1 ? '1 thread blocks it' : `${count} threads block it`);
  },
  'pr.age_threshold': ageThreshold,
  'pr.inactive': (one): Verdict => {
    if (one.repo.rules.stale_policy === 'never') return skip('the policy is never');
    return passIf(
      isInactive(one),
      `it has been idle for ${daysSince(one.pull.updatedAt, one.now)}`,
    );
  },
  'pr.needs_rebase': ({ pull: { mergeStateStatus: state } }): Verdict =>
    state === 'BEHIND' || state === 'DIRTY'
      ? pass(describeState(state))
      : skip('it needs no rebase'),
} satisfies Partial<Record<Check<Case>['name'], (one: Case) => Verdict>>;

export type PullCheckName = keyof typeof JUDGES;

const BASELINE: readonly PullCheckName[] = ['pr.base_is_default', 'pr.author_known'];
/** The rest make sense in one command only, and would stop every pull request of another. */
const EXTRA: readonly PullCheckName[] = [
  'pr.head_on_origin',
  'pr.required_checks_green',
  'pr.no_unresolved_threads',
];

/** The baseline, then `names`, then whichever others `extra_checks` may turn on. */
export function pullChecks(...names: readonly PullCheckName[]): Check<Case>[] {
  const checkOf = (name: PullCheckName): Check<Case> => ({ name, judge: JUDGES[name] });
  return [
    ...[...BASELINE, ...names].map(checkOf),
    ...EXTRA.filter((name) => !names.includes(name)).map((name) => asExtra(checkOf(name))),
  ];
}
