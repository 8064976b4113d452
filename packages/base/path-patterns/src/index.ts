export { compileGitPattern, compileIgnoreFile } from './git-pattern';
export { indexByGlob } from './glob-index';
export { compileGlobs, type PathTest } from './glob-list';
export { outermostFolder } from './outermost-folder';
export { compilePathList } from './path-list';
export { indexPaths } from './path-index';
