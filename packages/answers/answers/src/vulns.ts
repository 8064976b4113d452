// The pieces of the `vulns` answer, for a caller that keeps facts and judges them later, as a fleet does.
export { failureOf, type VulnsAnswer } from './vulns/answer';
export { copiedLibraryOf } from './vulns/browser-libraries';
export { coverageOf } from './vulns/coverage';
export { isCalled, type Exception } from './vulns/exceptions';
export {
  findingOf,
  meets,
  REACHES,
  THRESHOLDS,
  worstFirst,
  type Finding,
  type Reach,
  type Reached,
} from './vulns/finding';
export { judge, type Judged, type Matched } from './vulns/judge';
export { readPolicy, type Policy } from './vulns/policy';
export { reachFinder } from './vulns/reach';
export type { Subject } from './vulns/subject';
export { subjectsOf } from './vulns/subjects';
export { actionOf, gravityOf, idsOf, upgradesFor } from './vulns/upgrades';
export { vulnerabilitiesForPage } from './vulns/for-page';
export { gapsWithoutManifest } from './vulns/without-manifest';
