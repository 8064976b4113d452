export { openSession, type Means, type Printed, type Session } from '@codegenie/upkeep-kit';
export { pruneBranches } from './branches/prune';
export { recoverBranch, type RecoverOptions } from './branches/recover';
export { merge, type MergeOptions } from './merge/merge';
export { rebasePulls } from './rebase/rebase';
export { report } from './report/report';
export { closeStale } from './stale/close-stale';
export type { WorktreeOptions } from './worktrees/plan';
export { pruneWorktrees } from './worktrees/prune';
