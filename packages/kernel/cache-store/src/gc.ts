import type { FolderEntry, OwnedFolder } from '@codegenie/safe-fs';
import { blobNameOf, blobPath, BLOBS, parseBlob, shardsNamedBy } from './blobs';
import { INDEX, readIndex, writeIndex, type IndexLine } from './cache-index';
import { isOfProbe, MEMOS } from './memos';
import { shardPath, SHARDS, shardWith } from './shards';

/** What every gather holds the cache to, for entries and for memos each. */
const CAP = { files: 96, bytes: 128 * 2 ** 20 };
/** Edits that change no fact give one result ever more keys. */
const KEYS_PER_RESULT = 3;

export interface GcPolicy {
  /** Whatever was last used at or before this time goes. */
  readonly expiredAt: number;
  /** Keys and memos that stay even over the cap. */
  readonly keep?: ReadonlySet<string>;
  /** Whether to read every shard too, and drop the entries with a damaged one. */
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

function totalBytes(files: readonly FolderEntry[]): number {
  return files.reduce((sum, file) => sum + file.bytes, 0);
}

/** A function that admits things by their size, most wanted first, until the cap is reached. */
function admitUpToCap(): (size: number) => boolean {
  let count = 0;
  let bytes = 0;
  return (size) => (count += 1) <= CAP.files && (bytes += size) <= CAP.bytes;
}

/** The blobs and the shards. */
export function contentIn(folder: OwnedFolder): FolderEntry[] {
  return [...folder.entries(BLOBS), ...folder.entries(SHARDS)];
}

export function isDamaged(folder: OwnedFolder, name: string): boolean {
  const bytes = folder.read(name);
  if (bytes === undefined) return false;
  const isBlob = name.startsWith(BLOBS);
  return name !== (isBlob ? blobPath(blobNameOf(bytes)) : shardPath(shardWith(bytes).digest));
}

/** Reversed first, so that of two uses in one millisecond the later counts as newer. */
function newestFirst(lines: Iterable<IndexLine>): IndexLine[] {
  return [...lines].reverse().sort((a, b) => b.usedAt - a.usedAt);
}

/** The index without a result's oldest keys, oldest first. */
export function withoutSpareKeys(lines: Iterable<IndexLine>): IndexLine[] {
  const seen = new Map<string, number>();
  return newestFirst(lines)
    .filter(({ blob }) => {
      const count = (seen.get(blob) ?? 0) + 1;
      seen.set(blob, count);
      return count <= KEYS_PER_RESULT;
    })
    .reverse();
}

function cappedMemos(folder: OwnedFolder): FolderEntry[] {
  const names = folder.list(MEMOS).map((name) => `${MEMOS}/${name}`);
  return names.filter((name) => !isOfProbe(name)).flatMap((name) => folder.entries(name));
}

export function isOverCap(folder: OwnedFolder, entryCount: number): boolean {
  const memos = cappedMemos(folder);
  return (
    Math.max(entryCount, memos.length) > CAP.files ||
    Math.max(totalBytes(contentIn(folder)), totalBytes(memos)) > CAP.bytes
  );
}

/** Undefined if its blob is gone or damaged. */
function filesOf(folder: OwnedFolder, { blob, followed }: IndexLine): string[] | undefined {
  const bytes = folder.read(blobPath(blob));
  const stored = bytes && parseBlob(blob, bytes);
  const shards = stored && [...shardsNamedBy(stored), ...(followed ? [followed] : [])];
  return shards && [blobPath(blob), ...shards.map(shardPath)];
}

function chooseEntries(
  folder: OwnedFolder,
  lines: readonly IndexLine[],
  content: readonly FolderEntry[],
  { expiredAt, keep, verify }: GcPolicy,
): { lines: IndexLine[]; files: Set<string> } {
  const sizes = new Map(content.map(({ name, bytes }) => [name, bytes]));
  const isWhole = (name: string): boolean =>
    sizes.has(name) && !(verify && isDamaged(folder, name));
  const admit = admitUpToCap();
  const files = new Set<string>();
  const kept = newestFirst(lines).filter((line) => {
    const needed = line.usedAt > expiredAt ? filesOf(folder, line) : undefined;
    const added = needed?.filter((name) => !files.has(name));
    if (!added?.every(isWhole)) return false;
    const size = added.reduce((sum, name) => sum + (sizes.get(name) ?? 0), 0);
    if (!admit(size) && !keep?.has(line.key)) return false;
    for (const name of added) files.add(name);
    return true;
  });
  return { lines: kept.reverse(), files };
}

function memosToRemove(folder: OwnedFolder, { expiredAt, keep }: GcPolicy): FolderEntry[] {
  const admit = admitUpToCap();
  return folder
    .entries(MEMOS)
    .sort((a, b) => b.modifiedMs - a.modifiedMs)
    .filter(
      ({ name, bytes, modifiedMs }) =>
        Math.floor(modifiedMs) <= expiredAt ||
        !(isOfProbe(name) || admit(bytes) || keep?.has(name)),
    );
}

/** Collects the cache. The caller holds its lock, so no blob is waiting for its index line. */
export function collect(folder: OwnedFolder, policy: GcPolicy): GcReport {
  const lines = [...readIndex(folder).values()];
  const content = contentIn(folder);
  const indexBytes = totalBytes(folder.entries(INDEX));
  const kept = chooseEntries(folder, lines, content, policy);
  writeIndex(folder, kept.lines);
  const removed = [
    ...content.filter(({ name }) => !kept.files.has(name)),
    ...memosToRemove(folder, policy),
  ];
  for (const { name } of removed) folder.remove(name);
  const strays = folder.removeStrays();
  for (const prefix of folder.list(BLOBS)) folder.removeIfEmpty(`${BLOBS}/${prefix}`);
  const indexed = new Set(lines.map(({ blob }) => blobPath(blob)));
  return {
    entriesRemoved: lines.length - kept.lines.length,
    entriesKept: kept.lines.length,
    orphanBlobs: content.filter(({ name }) => name.startsWith(BLOBS) && !indexed.has(name)).length,
    temporaryFiles: strays.length,
    bytesFreed: strays.reduce(
      (sum, bytes) => sum + bytes,
      totalBytes(removed) + indexBytes - totalBytes(folder.entries(INDEX)),
    ),
  };
}
