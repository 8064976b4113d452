export { compileCondition, type Condition, type Subject } from './condition';
export { compareVersions, runtimeScheme, sortVersions, type Scheme } from './schemes';
export type { Verdict } from './spans';
