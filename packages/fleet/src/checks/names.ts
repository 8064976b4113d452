import { nearest } from '@codegenie/errors';

/** Every invariant, by the name that `--skip-check`, `skip_checks` and `extra_checks` use. */
export const CHECK_NAMES = [
  'local.exists',
  'local.remote_matches',
  'local.default_branch_in_sync',
  'remote.reachable',
] as const;

export type CheckName = (typeof CHECK_NAMES)[number];

export function isCheckName(name: unknown): name is CheckName {
  return CHECK_NAMES.some((known) => known === name);
}

export function checkHint(name: string): string {
  const guess = nearest(name, CHECK_NAMES);
  return guess ? `did you mean "${guess}"?` : `the checks are ${CHECK_NAMES.join(', ')}`;
}
