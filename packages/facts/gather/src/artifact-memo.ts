// Spares a run hashing a large artifact again. It trusts a file's signature if we wrote the file, or,
// like the stat memo, if the file was 2 s old when it was hashed. `audit verify` does not use it.
import { digestsOnDisk, type ArtifactDigests } from '@codegenie/audit';
import type { Memos } from '@codegenie/cache-store';
import { identityDigest } from '@codegenie/hashing';
import { signWritten, type OwnedFolder } from '@codegenie/safe-fs';
import { join } from 'node:path';

const MEMO = 'artifact-v1';
const SETTLED_MS = 2000;
const REMEMBERED_FROM_BYTES = 2 ** 19;

type IsOutdated = (name: string, size: number) => boolean;

export interface ArtifactMemo {
  /** A file that `isOutdated` is not read, and its digest is a stand-in. */
  digestsOnDisk(isOutdated?: IsOutdated): ArtifactDigests;
  /** Call it right after the write, under the same lock. */
  noteWritten(name: string, digest: string): void;
  save(): Promise<void>;
}

export function openArtifactMemo(context: OwnedFolder, memos: Memos | undefined): ArtifactMemo {
  /** Signature → digest. */
  const known = JSON.parse(memos?.read(MEMO)?.toString() ?? '{}') as Record<
    string,
    string | undefined
  >;
  const current: Record<string, string> = {};

  function digestOf(name: string, isOutdated?: IsOutdated): string | null {
    const signature = context.signatureOf(name) ?? '';
    const [, size = 0, ...times] = signature.split(':').map(Number);
    if (isOutdated?.(name, size)) return 'outdated';
    const isSettled = signature in known || Math.max(...times) < Date.now() - SETTLED_MS;
    const bytes = known[signature] === undefined ? context.read(name) : undefined;
    const digest = bytes ? identityDigest(bytes) : known[signature];
    if (digest && isSettled && size >= REMEMBERED_FROM_BYTES) current[signature] = digest;
    return digest ?? null;
  }

  return {
    digestsOnDisk: (isOutdated) => digestsOnDisk(context, (name) => digestOf(name, isOutdated)),
    noteWritten(name, digest): void {
      if (!memos) return;
      const [, size = 0] = context.signatureOf(name)?.split(':').map(Number) ?? [];
      const signature =
        size >= REMEMBERED_FROM_BYTES ? signWritten(join(context.path, name)) : undefined;
      if (signature !== undefined) current[signature] = digest;
    },
    async save(): Promise<void> {
      if (Object.keys(current).some((signature) => known[signature] === undefined))
        await memos?.write(MEMO, Buffer.from(JSON.stringify(current)));
    },
  };
}
