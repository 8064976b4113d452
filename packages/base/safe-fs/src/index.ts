export { appendToFile, removeAbandoned, signWritten, writeFileAtomically } from './atomic-write';
export {
  isExecutable,
  isInside,
  isOwnedByUser,
  kindOf,
  modeOf,
  realPathOf,
  signatureOf,
  type PathKind,
} from './inspect';
export { isLocked, withLock } from './lock';
export { whileLocked, type LockOptions } from './long-lock';
export { OwnedFolder, type FolderEntry } from './owned-folder';
export { prepareParent } from './parent-folder';
export { openFile, readFile, type OpenFile, type ReadFailure } from './read-file';
export { makeScratchFolder, type ScratchFolder } from './scratch-folder';
export { listFolder } from './list-folder';
export { watchFolders } from './watch-folders';
export { foldersUpToTop } from './work-tree';
