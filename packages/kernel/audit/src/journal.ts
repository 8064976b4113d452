import { identityDigest } from '@codegenie/hashing';
import type { OwnedFolder } from '@codegenie/safe-fs';
import { release, type, version } from 'node:os';
import { decodeRecord, encodeRecord, FORMAT_VERSION, type RunDetails } from './record';
import { listRecords, recordPathOf, timeOf } from './record-names';

// The caller of each of these functions holds the folder's lock.

/** Written before the artifact changes and removed once the run is recorded, so that a kill shows. */
export const PUBLISHING_MARKER = '.publishing';
/** Says that the artifact is newer than the records because auditing was off. */
export const UNAUDITED_MARKER = '.unaudited';

function nextSequence(folder: OwnedFolder, paths: readonly string[]): number {
  for (let back = 1; back <= paths.length; back += 1) {
    const record = decodeRecord(folder.read(paths.at(-back) ?? ''));
    if (record) return record.sequence + back;
  }
  return paths.length + 1;
}

/** Chains a record to the newest one, ends the publishing, and gives the record's path. */
export function appendRecord(folder: OwnedFolder, details: RunDetails): string {
  const paths = listRecords(folder);
  const newest = paths.at(-1);
  const previous = newest === undefined ? undefined : folder.read(newest);
  // Later than the last record even if the clock was set back.
  const time = Math.max(Date.now(), (newest === undefined ? 0 : timeOf(newest) || 0) + 1);
  const body = {
    format_version: FORMAT_VERSION,
    sequence: nextSequence(folder, paths),
    recorded_at: new Date(time).toISOString(),
    node_version: process.versions.node,
    os_kernel_sha: identityDigest(`${type()} ${release()} ${version()}`),
    ...details,
    previous_sha256: previous ? identityDigest(previous) : null,
  };
  folder.write(recordPathOf(body), encodeRecord(body));
  folder.remove(UNAUDITED_MARKER);
  folder.remove(PUBLISHING_MARKER);
  return recordPathOf(body);
}

/** Ends the publishing of a run that is not recorded. */
export function markUnaudited(folder: OwnedFolder): void {
  if (!folder.has(UNAUDITED_MARKER)) folder.write(UNAUDITED_MARKER, '');
  folder.remove(PUBLISHING_MARKER);
}

/** Removes all but the newest records, oldest first so that a kill leaves a whole chain. */
export function pruneRecords(
  folder: OwnedFolder,
  retainRuns: number,
): { removed: number; bytes: number } {
  const surplus = listRecords(folder)
    .slice(0, -retainRuns)
    .flatMap((path) => folder.entries(path));
  for (const { name } of surplus) folder.remove(name);
  return { removed: surplus.length, bytes: surplus.reduce((sum, { bytes }) => sum + bytes, 0) };
}
