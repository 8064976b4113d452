import type { FolderEntry, OwnedFolder } from '@codegenie/safe-fs';
import { blobNameOf, blobPath } from './blobs';
import { INDEX, readIndex, writeIndex, type IndexLine } from './cache-index';
import { MEMOS } from './memos';

/** What every gather holds the cache to, for blobs and for memos each. */
export const CAP = { files: 96, bytes: 128 * 2 ** 20 };

export interface GcPolicy {
  /** Whatever was last used at or before this time goes. */
  readonly expiredAt: number;
  /** Keys that stay even over the cap. */
  readonly keep?: ReadonlySet<string>;
  /** Whether to read every blob and drop the damaged ones. */
  readonly verify?: boolean;
}

export interface GcReport {
  /** Expired, over the cap or damaged. */
  readonly entriesRemoved: number;
  readonly entriesKept: number;
  readonly orphanBlobs: number;
  readonly temporaryFiles: number;
  readonly bytesFreed: number;
}

export function totalBytes(files: readonly FolderEntry[]): number {
  return files.reduce((sum, file) => sum + file.bytes, 0);
}

/** A function that admits files, most wanted first, until the cap is reached. */
function admitUpToCap(): (file: FolderEntry) => boolean {
  let [files, bytes] = [0, 0];
  return (file) => (files += 1) <= CAP.files && (bytes += file.bytes) <= CAP.bytes;
}

export function isDamaged(folder: OwnedFolder, name: string): boolean {
  const bytes = folder.read(name);
  return bytes !== undefined && blobPath(blobNameOf(bytes)) !== name;
}

function linesToKeep(
  folder: OwnedFolder,
  lines: readonly IndexLine[],
  blobs: readonly FolderEntry[],
  policy: GcPolicy,
): IndexLine[] {
  const byName = new Map(blobs.map((file) => [file.name, file]));
  const admit = admitUpToCap();
  // Reversed first, so that of two uses in one millisecond the later counts as newer.
  return lines
    .toReversed()
    .sort((a, b) => b.usedAt - a.usedAt)
    .filter(({ key, blob, usedAt }) => {
      const file = byName.get(blobPath(blob));
      if (!file || usedAt <= policy.expiredAt || (policy.verify && isDamaged(folder, file.name)))
        return false;
      return admit(file) || policy.keep?.has(key);
    });
}

function memosToRemove(folder: OwnedFolder, policy: GcPolicy): FolderEntry[] {
  const admit = admitUpToCap();
  const newestFirst = folder.entries(MEMOS).sort((a, b) => b.modifiedMs - a.modifiedMs);
  return newestFirst.filter(
    (file) => Math.floor(file.modifiedMs) <= policy.expiredAt || !admit(file),
  );
}

/** Collects the cache. The caller holds its lock, so no blob is waiting for its index line. */
export function collect(folder: OwnedFolder, policy: GcPolicy): GcReport {
  const [lines, blobs, indexBytes] = [
    [...readIndex(folder).values()],
    folder.entries('blobs'),
    totalBytes(folder.entries(INDEX)),
  ];
  const kept = linesToKeep(folder, lines, blobs, policy);
  writeIndex(folder, kept.toReversed());
  const pathsOf = (some: readonly IndexLine[]): Set<string> =>
    new Set(some.map(({ blob }) => blobPath(blob)));
  const [keptPaths, indexedPaths] = [pathsOf(kept), pathsOf(lines)];
  const removed = [
    ...blobs.filter(({ name }) => !keptPaths.has(name)),
    ...memosToRemove(folder, policy),
  ];
  for (const { name } of removed) folder.remove(name);
  const strays = folder.removeStrays();
  for (const shard of folder.list('blobs')) folder.removeIfEmpty(`blobs/${shard}`);
  return {
    entriesRemoved: lines.length - kept.length,
    entriesKept: kept.length,
    orphanBlobs: blobs.filter(({ name }) => !indexedPaths.has(name)).length,
    temporaryFiles: strays.length,
    bytesFreed: strays.reduce(
      (sum, bytes) => sum + bytes,
      totalBytes(removed) + indexBytes - totalBytes(folder.entries(INDEX)),
    ),
  };
}
