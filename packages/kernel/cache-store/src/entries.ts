// Reads and writes one entry: its line in the index, its blob, and the shards that those name.
import { CodegenieError, err, ok, type Result } from '@codegenie/errors';
import { identityDigest } from '@codegenie/hashing';
import type { OwnedFolder } from '@codegenie/safe-fs';
import {
  blobNameOf,
  blobPath,
  encodeBlob,
  parseBlob,
  resultOf,
  shardsNamedBy,
  type BlobReference,
  type CacheEntry,
} from './blobs';
import { appendToIndex, checkOf, type IndexLine } from './cache-index';
import { shardPath, SHARDS, shardWith, type Shard } from './shards';

type Fault = 'missing' | 'invalid';

export interface Stored {
  readonly reference: BlobReference;
  /** Every file of the cache that it needs, but the index. */
  readonly files: readonly string[];
}

export interface Entries {
  readShard(digest: string): Result<Shard, Fault>;
  assumeIntact(files: readonly string[]): void;
  hasLostShard(): boolean;
  read(line: IndexLine): Result<Stored & { entry: CacheEntry }, Fault>;
  /** The caller holds the cache's lock. */
  write(key: string, entry: CacheEntry): Stored;
}

function storedAs({ key, blob }: IndexLine, bytes: Buffer, shards: readonly string[]): Stored {
  return {
    reference: { key, blob, sha256: identityDigest(bytes), bytes: bytes.length },
    files: [blobPath(blob), ...shards.map(shardPath)],
  };
}

export function entriesIn(folder: OwnedFolder): Entries {
  /** Those on the disk that were found whole, or are assumed to be. */
  const verified = new Map<string, Shard>();
  let hasLostShard = false;

  function load(digest: string): Result<Shard, Fault> {
    const bytes = folder.read(shardPath(digest));
    if (!bytes) return err('missing');
    return shardWith(bytes).digest === digest ? ok({ digest, bytes }) : err('invalid');
  }

  function readShard(digest: string): Result<Shard, Fault> {
    const known = verified.get(digest);
    const shard = known ? ok(known) : load(digest);
    if (shard.ok) verified.set(digest, shard.value);
    return shard;
  }

  function unopened(digest: string): Shard {
    let shard: Result<Shard, Fault> | undefined;
    return {
      digest,
      get bytes(): Buffer {
        shard ??= load(digest);
        if (shard.ok) return shard.value.bytes;
        hasLostShard = true;
        throw new CodegenieError(
          'CACHE_CHANGED',
          'a part of the cache was lost while it was in use',
          'run it again',
        );
      },
    };
  }

  function assumeIntact(files: readonly string[]): void {
    hasLostShard = false;
    verified.clear();
    for (const name of files.filter((one) => one.startsWith(SHARDS))) {
      const digest = name.slice(SHARDS.length + 1);
      verified.set(digest, unopened(digest));
    }
  }

  function read(line: IndexLine): ReturnType<Entries['read']> {
    const bytes = folder.read(blobPath(line.blob));
    if (!bytes) return err('missing');
    const stored = line.check === checkOf(line) ? parseBlob(line.blob, bytes) : undefined;
    if (!stored) return err('invalid');
    const digests = [...shardsNamedBy(stored), ...(line.followed ? [line.followed] : [])];
    for (const shard of digests.map(readShard)) if (!shard.ok) return shard;
    const listed = verified.get(line.followed ?? '')?.bytes.toString() ?? '[]';
    const followed = JSON.parse(listed) as CacheEntry['followed'];
    return ok({
      ...storedAs(line, bytes, digests),
      entry: { ...resultOf(stored, verified), followed },
    });
  }

  /** A folder where a file belongs is damage like any other, and the write repairs it. */
  function writeUnlessThere(name: string, bytes: Buffer): void {
    if (folder.read(name)?.equals(bytes)) return;
    folder.clearWayFor(name);
    folder.write(name, bytes);
  }

  function write(key: string, entry: CacheEntry): Stored {
    const { bytes, shards: ofFacts } = encodeBlob(entry);
    const followed =
      entry.followed.length > 0 ? [shardWith(Buffer.from(JSON.stringify(entry.followed)))] : [];
    const shards = [...ofFacts, ...followed];
    for (const shard of shards) {
      // Another process may have collected it since it was read.
      if (!verified.has(shard.digest) || !folder.has(shardPath(shard.digest)))
        writeUnlessThere(shardPath(shard.digest), shard.bytes);
    }
    const named = { key, blob: blobNameOf(bytes), followed: followed[0]?.digest };
    const line = { ...named, check: checkOf(named), usedAt: Date.now() };
    writeUnlessThere(blobPath(line.blob), bytes);
    appendToIndex(folder, line);
    return storedAs(
      line,
      bytes,
      shards.map(({ digest }) => digest),
    );
  }

  return { readShard, assumeIntact, hasLostShard: () => hasLostShard, read, write };
}
