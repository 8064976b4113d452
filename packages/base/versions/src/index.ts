export { compileCondition, type Condition, type Subject } from './condition';
export { isRange, overlaps, pinnedVersion, rangeKey, satisfies } from './declared';
export { compareVersions, runtimeScheme, sortVersions, versionOrder, type Scheme } from './schemes';
export type { Verdict } from './spans';
