export type { Attempt } from './attempt';
export type { GatherResult, ProbeExecution } from './execution';
export { attemptProbe } from './lazy-attempt';
export { logExecution } from './log-execution';
export { orderProbes, selectProbes, type Selection } from './order';
export { probesOf, type Plan, type ProbeOrigin } from './plan';
export { runProbes } from './run-probes';
export { isTraceCurrent, type Trace } from './trace';
