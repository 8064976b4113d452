// An archive can ship a `.codegenie/cache` that says anything, and unpacking makes the user its owner.
// What no archive can know is the inode and the change time that a file will get. So a cache holds a
// random token, beside a note of those two for the token's file, and a copy no longer fits its note.
// Entries are bound to the token too, since an archive can be unpacked over a cache that is ours.
import type { CacheStore } from '@codegenie/cache-store';
import { identityDigest } from '@codegenie/hashing';
import { isOwnedByUser } from '@codegenie/safe-fs';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Site } from './site';

const TOKEN = '.origin/token';
const SIGNATURE = '.origin/signature';

/** Whether this user made the cache, in this very place. Ask before its modes are put back. */
export function wasWrittenHere({ folder }: CacheStore): boolean {
  const noted = folder.read(SIGNATURE)?.toString();
  return (
    noted !== undefined &&
    noted === folder.signatureOf(TOKEN) &&
    isOwnedByUser(join(folder.path, TOKEN))
  );
}

/** Makes the prepared cache this user's own. Unless it `wasOwn`, all that it holds is dropped. */
export async function claimCache({ cache, logger }: Site, wasOwn: boolean): Promise<void> {
  const { folder } = cache;
  // Putting a file's mode back moves its change time, so even our own may need a new note.
  if (wasWrittenHere(cache)) return;
  if (!wasOwn && (await cache.gc(-Infinity)).bytesFreed > 0) {
    // One without a token is most often from before an upgrade, which is no cause for a warning.
    logger[folder.has(TOKEN) ? 'warn' : 'info']('cache.replaced', {
      message:
        'the cache was not known to be yours, so it was replaced; to restore one, use --cache-dir',
    });
  }
  await folder.withLock(() => {
    if (wasWrittenHere(cache)) return;
    // Written anew in any case, so that the file is this user's.
    const token = (wasOwn && folder.read(TOKEN)) || randomUUID();
    folder.remove('.origin');
    folder.write(TOKEN, token);
    folder.write(SIGNATURE, folder.signatureOf(TOKEN) ?? '');
  });
}

/** The cache as seen through its token, if it has one: what was stored without that token is a miss. */
export function boundToToken(cache: CacheStore): CacheStore {
  const token = cache.folder.read(TOKEN);
  if (!token) return cache;
  const boundKey = (key: string): string => identityDigest([token, key]);
  return {
    ...cache,
    get: (key) => cache.get(boundKey(key)),
    put: (key, entry) => cache.put(boundKey(key), entry),
    memos: {
      ...cache.memos,
      read(name): Buffer | undefined {
        const body = cache.memos.read(name);
        const isBound = body?.subarray(0, token.length).equals(token);
        return isBound ? body?.subarray(token.length) : undefined;
      },
      write: (name, body) =>
        cache.memos.write(name, function* (): Generator<Uint8Array | string> {
          yield token;
          yield* typeof body === 'function' ? body() : [body];
        }),
    },
  };
}
