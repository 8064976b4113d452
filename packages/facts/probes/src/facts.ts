// For programs that read the facts: their types, and the rules that give them meaning.
import type { Facts as BuildSystem } from './build-system/facts';
import type { Facts as Ci } from './ci/facts';
import type { Facts as CodeMap } from './code-map/facts';
import type { Facts as Containers } from './containers/facts';
import type { Facts as Dependencies } from './dependencies/facts';
import type { Facts as Deployment } from './deployment/facts';
import type { Facts as Docs } from './docs/facts';
import type { Facts as Gaps } from './gaps/facts';
import type { Facts as IndexHealth } from './index-health/facts';
import type { Facts as LanguageDetection } from './language-detection/facts';
import type { Facts as Ownership } from './ownership/facts';
import type { Facts as TestInventory } from './test-inventory/facts';

/** The content of each `raw/<probe>.json`. */
export interface BuiltInFacts {
  readonly build_system: BuildSystem;
  readonly ci: Ci;
  readonly code_map: CodeMap;
  readonly containers: Containers;
  readonly dependencies: Dependencies;
  readonly deployment: Deployment;
  readonly docs: Docs;
  /** Absent from what an earlier version stored. */
  readonly gaps?: Gaps;
  readonly index_health: IndexHealth;
  readonly language_detection: LanguageDetection;
  readonly ownership: Ownership;
  readonly test_inventory: TestInventory;
}

export { imagesOf } from './containers/images';
export type { Gap, Topic } from './gaps/facts';
export { scriptGaps } from './gaps/scripts';
export { recordedGaps, selectGaps, type Question } from './gaps/select';
export { isUnreadVersion } from './gaps/unread-version';
export { ecosystemsOfFile, TOPICS_OF_PROBE } from './gaps/unreadable';
export { runtimeInImage } from './images';
export { compileOwnership } from './ownership/match';
export { depthOf, groupedBy, mainOf, sortedBy, sortedOnce } from '@codegenie/probe-kit';
