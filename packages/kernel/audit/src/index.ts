export {
  digestsOnDisk,
  openContextFolder,
  rawFileOf,
  YAML_FILE,
  type ArtifactDigests,
} from './context-folder';
export { appendRecord, markUnaudited, pruneRecords, PUBLISHING_MARKER } from './journal';
export type { ProbeRecord, RunDetails, RunRecord } from './record';
export { verifyAudit, type AuditReport, type BlobSource } from './verify';
export { compareDigests, type Mismatch } from './verify-artifact';
