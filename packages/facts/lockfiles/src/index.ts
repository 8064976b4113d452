export { findPackages } from './find-packages';
export { findProjects, type FoundProject } from './find-projects';
export { folderOf, shellWord } from './folders';
export { inMemory } from './in-memory';
export type { CommandName, Commands, Declared, EcosystemName, Marker, RuntimePin } from './model';
export type { FileSource } from './repository';
export type { LockfileRow, PackageRow } from './rows';
