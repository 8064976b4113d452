import { nearest } from '@codegenie/errors';

/** Every invariant, by the name that `--skip-check`, `skip_checks` and `extra_checks` use. */
export const CHECK_NAMES = [
  'gh.authenticated',
  'config.parseable',
  'org.members.fresh',
  'local.exists',
  'local.remote_matches',
  'local.default_branch_in_sync',
  'remote.reachable',
  'github.reachable',
  'github.not_archived',
  'pr.base_is_default',
  'pr.author_known',
  'pr.mergeable_state_clean',
  'pr.required_checks_green',
  'pr.approved_per_policy',
  'pr.no_unresolved_threads',
  'pr.age_threshold',
  'pr.inactive',
  'pr.head_on_origin',
  'pr.needs_rebase',
] as const;

export type CheckName = (typeof CHECK_NAMES)[number];

export function isCheckName(name: unknown): name is CheckName {
  return CHECK_NAMES.some((known) => known === name);
}

export function checkHint(name: string): string {
  const guess = nearest(name, CHECK_NAMES);
  return guess ? `did you mean "${guess}"?` : `the checks are ${CHECK_NAMES.join(', ')}`;
}
