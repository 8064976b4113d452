export type { AffectedCode } from './advisory';
export { ACTIONS, FEEDS } from './ecosystems';
export { SEVERITIES, type Flaw, type FlawKind, type Severity } from './matching/flaw';
export type { PackageVersion } from './matching/hit';
export type { Match } from './matching/verdict';
export {
  advisoriesSignature,
  defaultAdvisoriesFolder,
  isOld,
  openAdvisories,
  type AdvisoryStore,
  type Described,
  type Hit,
} from './open';
export type { EcosystemStatus, StoreStatus } from './store/layout';
