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
