export { git, makeFolder, makeRepository, readTree, writeFiles, type FileTree } from './folders';
export { thrownBy } from './thrown-by';
