export { findGit, type Git } from './git';
export { createRunner, type RunOptions, type Runner } from './runner';
export type { RunResult } from './run-process';
export { startNodeChild, type NodeChild } from './node-child';
