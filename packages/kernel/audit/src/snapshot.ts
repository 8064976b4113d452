import { CodegenieError } from '@codegenie/errors';
import type { OwnedFolder } from '@codegenie/safe-fs';
import { digestsOnDisk, type ArtifactDigests } from './context-folder';
import { PUBLISHING_MARKER, UNAUDITED_MARKER } from './journal';
import { listRecords } from './record-names';

const PATIENCE_MS = 60_000;

export interface Snapshot {
  readonly records: readonly { readonly path: string; readonly bytes: Buffer | undefined }[];
  readonly digests: ArtifactDigests;
  readonly isPublishing: boolean;
  readonly isUnaudited: boolean;
}

function stateOf(folder: OwnedFolder): string {
  return JSON.stringify([
    listRecords(folder),
    folder.has(PUBLISHING_MARKER),
    folder.has(UNAUDITED_MARKER),
  ]);
}

/**
 * Reads the folder as it was between two runs. Taking the lock would be a write, so this waits for
 * it to be free and reads again if a run came by: any that did has changed the records or a marker.
 */
export async function takeSnapshot(folder: OwnedFolder): Promise<Snapshot> {
  const giveUpAt = Date.now() + PATIENCE_MS;
  while (Date.now() < giveUpAt) {
    const before = stateOf(folder);
    if (!folder.isLocked()) {
      const snapshot = {
        records: listRecords(folder).map((path) => ({ path, bytes: folder.read(path) })),
        digests: digestsOnDisk(folder),
        isPublishing: folder.has(PUBLISHING_MARKER),
        isUnaudited: folder.has(UNAUDITED_MARKER),
      };
      if (!folder.isLocked() && stateOf(folder) === before) return snapshot;
    }
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  throw new CodegenieError(
    'LOCK_TIMEOUT',
    `${folder.path} kept changing`,
    'verify again when no gather is running',
  );
}
