import { CodegenieError } from '@codegenie/errors';
import type { Logger } from '@codegenie/probe-contract';
import { OwnedFolder } from '@codegenie/safe-fs';
import { blobPath, BLOBS, type BlobReference, type CacheEntry } from './blobs';
import { INDEX, readIndex, writeIndex, type IndexLine } from './cache-index';
import { entriesIn, type Stored } from './entries';
import { collect, contentIn, isDamaged, isOverCap, withoutSpareKeys, type GcReport } from './gc';
import { encodeMemo, MEMOS, readMemo, type MemoBody } from './memos';
import { shardPath, SHARDS, type Shard } from './shards';

/** Named, checksummed files that only save work. A damaged one reads as absent. */
export interface Memos {
  read(name: string): Buffer | undefined;
  write(name: string, body: MemoBody): Promise<void>;
  remove?(names: readonly string[]): Promise<void>;
}

export interface CacheStore {
  /** Call `prepare` on it before the first write. */
  readonly folder: OwnedFolder;
  readonly memos: Memos;
  /** Anything missing, corrupt or unreadable is a miss. */
  get(key: string): { entry: CacheEntry; reference: BlobReference } | undefined;
  /** A write that fails is logged and gives undefined: the result is still good. */
  put(key: string, entry: CacheEntry): Promise<BlobReference | undefined>;
  /** Undefined unless it is there, and whole. */
  readShard?(digest: string): Shard | undefined;
  /** From now on, the shards among these files count as whole, and are opened only when their bytes are asked for. */
  assumeIntact?(files: readonly string[]): void;
  /** Whether one of those was not whole after all. Asking for its bytes then threw. */
  hasLostShard?(): boolean;
  /** The files in `folder` that hold an entry which was got or put. */
  filesOf?(reference: BlobReference): readonly string[];
  /** Ends a run: notes that these entries were used, and holds the cache to its cap. */
  markUsed(references: readonly BlobReference[]): Promise<void>;
  /** Removes what was not used within `ttlHours`, and whatever is orphaned, stray or damaged. */
  gc(ttlHours: number): Promise<GcReport>;
  readBlobBytes(blob: string): Buffer | undefined;
  /** Changes whenever the blob's file does, without opening it. */
  signatureOf(blob: string): string | undefined;
  /** The blobs and shards whose content does not match their name. */
  findDamagedBlobs(): { checked: number; damaged: string[] };
}

interface CacheOptions {
  readonly fileMode?: number;
  readonly logger?: Logger;
}

export function openCache(path: string, { fileMode, logger }: CacheOptions = {}): CacheStore {
  const names = [INDEX, BLOBS, SHARDS, MEMOS, '.origin'];
  const folder = new OwnedFolder(path, { names, proof: INDEX, fileMode });
  const entries = entriesIn(folder);
  const filesByKey = new Map<string, Stored['files']>();
  const usedMemos = new Set<string>();
  let index: Map<string, IndexLine> | undefined;
  let hasGrown = false;

  async function tryToWrite<Value>(
    action: () => Value | Promise<Value>,
  ): Promise<Value | undefined> {
    try {
      return await action();
    } catch (error) {
      if (!(error instanceof CodegenieError) || error.code === 'OUTPUT_IS_LINK') throw error;
      logger?.warn('cache.write.failed', {
        message: `the cache was not updated: ${error.message}`,
      });
      return undefined;
    }
  }

  function noted({ reference, files }: Stored): BlobReference {
    filesByKey.set(reference.key, files);
    return reference;
  }

  function get(key: string): ReturnType<CacheStore['get']> {
    const line = (index ??= readIndex(folder)).get(key);
    if (!line) return undefined;
    const found = entries.read(line);
    if (found.ok) return { entry: found.value.entry, reference: noted(found.value) };
    if (found.problem === 'invalid') {
      logger?.warn('cache.blob.invalid', {
        blob: line.blob,
        message: 'a damaged cache entry was ignored, and is rebuilt',
      });
    }
    return undefined;
  }

  function markUsed(references: readonly BlobReference[]): void {
    const lines = readIndex(folder);
    for (const { key } of references) {
      const line = lines.get(key);
      if (line && lines.delete(key)) lines.set(key, { ...line, usedAt: Date.now() });
    }
    const kept = withoutSpareKeys(lines.values());
    writeIndex(folder, kept);
    // A spare key shares its result with a kept one, and owns only its list of followed files.
    const lists = new Set(kept.map(({ followed }) => followed));
    for (const { followed } of lines.values())
      if (followed && !lists.has(followed)) folder.remove(shardPath(followed));
    if (hasGrown && isOverCap(folder, kept.length)) {
      const keep = new Set([...references.map(({ key }) => key), ...usedMemos]);
      collect(folder, { expiredAt: -Infinity, keep });
    }
  }

  /** A memo stands alone and is replaced in one step, so it needs no lock. */
  function writeMemo(file: string, body: MemoBody): void {
    hasGrown = true;
    usedMemos.add(file);
    folder.clearWayFor(file);
    folder.write(file, encodeMemo(body));
  }

  return {
    folder,
    memos: {
      read(name): Buffer | undefined {
        usedMemos.add(`${MEMOS}/${name}`);
        return readMemo(folder, name);
      },
      write: (name, body) => tryToWrite(() => writeMemo(`${MEMOS}/${name}`, body)),
      remove: (memos) =>
        tryToWrite(() => memos.forEach((name) => folder.remove(`${MEMOS}/${name}`))),
    },
    get,
    async put(key, entry): Promise<BlobReference | undefined> {
      index = undefined;
      hasGrown = true;
      return tryToWrite(() => folder.withLock(() => noted(entries.write(key, entry))));
    },
    readShard(digest): Shard | undefined {
      const shard = entries.readShard(digest);
      return shard.ok ? shard.value : undefined;
    },
    assumeIntact: (files) => entries.assumeIntact(files),
    hasLostShard: () => entries.hasLostShard(),
    filesOf: ({ key }) => filesByKey.get(key) ?? [],
    markUsed: (references) => tryToWrite(() => folder.withLock(() => markUsed(references))),
    gc: (ttlHours) =>
      folder.withLock(() => {
        index = undefined;
        return collect(folder, { expiredAt: Date.now() - ttlHours * 3_600_000, verify: true });
      }),
    readBlobBytes: (blob) => folder.read(blobPath(blob)),
    signatureOf: (blob) => folder.signatureOf(blobPath(blob)),
    findDamagedBlobs(): { checked: number; damaged: string[] } {
      const all = contentIn(folder)
        .map(({ name }) => name)
        .filter((name) => /(?:\.json|\/[\da-f]{64})$/.test(name));
      return {
        checked: all.filter((name) => name.startsWith(BLOBS)).length,
        damaged: all.filter((name) => isDamaged(folder, name)),
      };
    },
  };
}
