import type { OwnedFolder } from '@codegenie/safe-fs';
import { RUNS } from './context-folder';
import type { RunRecord } from './record';

const NAME = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d\.\d{3})Z-[\w-]+\.json$/;

/** Names sort in the order of the chain, so finding the newest record opens no other. */
export function recordPathOf({
  recorded_at: time,
  run_id: runId,
}: Pick<RunRecord, 'recorded_at' | 'run_id'>): string {
  return `${RUNS}/${time.replace(/[-:]/g, '')}-${runId}.json`;
}

export function timeOf(recordPath: string): number {
  return Date.parse(recordPath.slice(RUNS.length + 1).replace(NAME, '$1-$2-$3T$4:$5:$6Z'));
}

/** Oldest first. */
export function listRecords(folder: OwnedFolder): string[] {
  return folder
    .list(RUNS)
    .filter((name) => NAME.test(name))
    .map((name) => `${RUNS}/${name}`);
}
