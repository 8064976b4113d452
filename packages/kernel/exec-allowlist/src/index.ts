export { findGit, type Git } from './git';
export { createRunner, type RunOptions, type Runner } from './runner';
export type { RunResult } from './run-process';
export { startNodeChild, type NodeChild } from './node-child';
export {
  openPrograms,
  type Attached,
  type Ending,
  type Environment,
  type LaunchOptions,
  type Programs,
  type Started,
} from './open-programs';
