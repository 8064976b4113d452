export {
  gatherFleet,
  localEngine,
  type Engine,
  type FleetGatherOptions,
} from './gather/gather-fleet';
export { scan, type Scanner, type ScanRequest } from './gather/scan';
export {
  openScannerPool,
  serveScans,
  type PoolOptions,
  type ScannerPool,
} from './gather/scanner-pool';
export { doJob, type Job, type JobResult, type Workshop } from './gather/step';
export { writeFailure } from './store';
export {
  compileConditions,
  conditionsSchema,
  type Conditions,
  type Query,
} from './find/conditions';
export { judge, type Judgement, type MatchedRow } from './find/judge';
export { search, type Finding } from './find/search';
export { inventoryPage, type PageOptions } from './page/page';
export { rowsOf, type Kind, type Row } from './rows';
export { problemsOfList, type Problem } from './problems';
export { gapsHiding, judgeWithGaps } from './find/gaps';
