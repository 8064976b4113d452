import { CodegenieError } from '@codegenie/errors';
import type { Content } from '@codegenie/hashing';
import type { Logger } from '@codegenie/probe-contract';
import { OwnedFolder } from '@codegenie/safe-fs';
import { blobPath, encodeBlob, readBlob, type BlobReference, type CacheEntry } from './blobs';
import { appendToIndex, INDEX, readIndex, type IndexLine } from './cache-index';
import { CAP, collect, isDamaged, totalBytes, type GcReport } from './gc';
import { encodeMemo, MEMOS, readMemo, type MemoBody } from './memos';

const COMPACT_INDEX_AT_BYTES = 128 * 1024;

/** Named, checksummed files that only save work. A damaged one reads as absent. */
export interface Memos {
  read(name: string): Buffer | undefined;
  write(name: string, body: MemoBody): Promise<void>;
}

export interface CacheStore {
  /** Call `prepare` on it before the first write. */
  readonly folder: OwnedFolder;
  readonly memos: Memos;
  /** Anything missing, corrupt or unreadable is a miss. */
  get(key: string): { entry: CacheEntry; reference: BlobReference } | undefined;
  /** A write that fails is logged and gives undefined: the result is still good. */
  put(key: string, entry: CacheEntry): Promise<BlobReference | undefined>;
  /** Ends a run: notes that these entries were used, and holds the cache to its cap. */
  markUsed(references: readonly BlobReference[]): Promise<void>;
  /** Removes what was not used within `ttlHours`, and whatever is orphaned, stray or damaged. */
  gc(ttlHours: number): Promise<GcReport>;
  readBlobBytes(blob: string): Buffer | undefined;
  /** Changes whenever the blob's file does, without opening it. */
  signatureOf(blob: string): string | undefined;
  /** The files among the blobs whose content does not match their name. */
  findDamagedBlobs(): { checked: number; damaged: string[] };
}

interface CacheOptions {
  readonly fileMode?: number;
  readonly logger?: Logger;
}

export function openCache(path: string, { fileMode, logger }: CacheOptions = {}): CacheStore {
  const folder = new OwnedFolder(path, {
    names: [INDEX, 'blobs', MEMOS, '.origin'],
    proof: INDEX,
    fileMode,
  });
  let index: Map<string, IndexLine> | undefined;
  let hasGrown = false;

  async function tryToWrite(action: () => void): Promise<boolean> {
    try {
      await folder.withLock(action);
      return true;
    } catch (error) {
      if (!(error instanceof CodegenieError) || error.code === 'OUTPUT_IS_LINK') throw error;
      logger?.warn('cache.write.failed', {
        message: `the cache was not updated: ${error.message}`,
      });
      return false;
    }
  }

  /** A folder where a file belongs is damage like any other, and the write repairs it. */
  function replace(name: string, content: Content): void {
    folder.clearWayFor(name);
    folder.write(name, content);
    hasGrown = true;
  }

  function isOverCap(): boolean {
    if (totalBytes(folder.entries(INDEX)) > COMPACT_INDEX_AT_BYTES) return true;
    const groups = hasGrown ? [folder.entries('blobs'), folder.entries(MEMOS)] : [];
    return groups.some((files) => files.length > CAP.files || totalBytes(files) > CAP.bytes);
  }

  return {
    folder,
    memos: {
      read: (name) => readMemo(folder, name),
      async write(name, body): Promise<void> {
        await tryToWrite(() => replace(`${MEMOS}/${name}`, encodeMemo(body)));
      },
    },
    get(key): ReturnType<CacheStore['get']> {
      const line = (index ??= readIndex(folder)).get(key);
      if (!line) return undefined;
      const found = readBlob(folder, key, line.blob);
      if (found.ok) return found.value;
      if (found.problem === 'invalid') {
        logger?.warn('cache.blob.invalid', {
          blob: line.blob,
          message: 'a damaged cache entry was ignored, and is rebuilt',
        });
      }
      return undefined;
    },
    async put(key, entry): Promise<BlobReference | undefined> {
      const { pieces, reference } = encodeBlob(key, entry);
      index = undefined;
      const written = await tryToWrite(() => {
        replace(blobPath(reference.blob), pieces);
        appendToIndex(folder, [reference]);
      });
      return written ? reference : undefined;
    },
    async markUsed(references): Promise<void> {
      await tryToWrite(() => {
        appendToIndex(folder, references);
        if (isOverCap())
          collect(folder, {
            expiredAt: -Infinity,
            keep: new Set(references.map(({ key }) => key)),
          });
      });
    },
    gc: (ttlHours) =>
      folder.withLock(() => {
        index = undefined;
        return collect(folder, { expiredAt: Date.now() - ttlHours * 3_600_000, verify: true });
      }),
    readBlobBytes: (blob) => folder.read(blobPath(blob)),
    signatureOf: (blob) => folder.signatureOf(blobPath(blob)),
    findDamagedBlobs(): { checked: number; damaged: string[] } {
      const names = folder
        .entries('blobs')
        .map(({ name }) => name)
        .filter((name) => name.endsWith('.json'));
      return { checked: names.length, damaged: names.filter((name) => isDamaged(folder, name)) };
    },
  };
}
