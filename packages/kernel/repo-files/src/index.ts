export { createFileSet, type FileSet } from './file-set';
export type { Inputs } from './inputs';
export { listWorkTree, type Listing } from './listing';
export type { InputView } from './input-view';
export type { ViewOutcome } from './ledger';
export type { Sealer } from './steps';
export { compileRoles } from './roles';
export { mergeBase, openCommit, type Commit } from './commit';
export { listCommit } from './commit-listing';
export type { FilesSnapshot } from './snapshot';
export {
  receivedListing,
  type FileSharing,
  type KnownFiles,
  type ReadingQueue,
  type SentListing,
} from './sharing';
