export { createFileSet, type FileSet } from './file-set';
export type { Inputs } from './inputs';
export { listWorkTree, type Listing } from './listing';
export type { InputView, ViewOutcome } from './input-view';
export { compileRoles } from './roles';
export { mergeBase, openCommit, type Commit } from './commit';
export { listCommit } from './commit-listing';
export type { FilesSnapshot } from './snapshot';
