import { ACTIONS } from '@codegenie/advisories';
import { LOCK_FILES } from '@codegenie/lockfiles/files';
import { compileGlobs } from '@codegenie/path-patterns';
import type { FixPlan } from './report';

/** Whether a plan does all that was asked. Missing advisories or a broken lock must not pass for a clean result. */
export function isComplete({ unfixed, gaps }: FixPlan): boolean {
  const isLock = compileGlobs(LOCK_FILES);
  const isBlind = gaps.some(
    ({ kind, ecosystems, file }) =>
      // No recipe fixes an action in any case.
      (kind === 'no_advisories' && ecosystems?.[0] !== ACTIONS) ||
      (kind === 'unreadable' && isLock(file)),
  );
  return unfixed.length === 0 && !isBlind;
}
