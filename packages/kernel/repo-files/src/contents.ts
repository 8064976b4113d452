import type { Result } from '@codegenie/errors';
import { readFile, type ReadFailure } from '@codegenie/safe-fs';
import { diskPath } from './file-names';
import type { Allocate } from './kept-bytes';
import { encodeStatMemo, hasSettled, recallDigests } from './stat-memo';
import { MAX_FILE_BYTES, type ListedFile } from './survey';

/** Where the bytes of a listing's files come from, by position, and how their digests are remembered. */
export interface Contents {
  readonly memoKind: string;
  read(index: number, allocate?: Allocate): Promise<Result<Buffer, ReadFailure>>;
  /** Whether a digest taken now could be trusted by a later run. */
  isMemorable(index: number): boolean;
  recall(memo: Buffer | undefined): (string | undefined)[];
  encode(digests: readonly (readonly [index: number, digest: string])[]): Buffer;
}

export function readerOf(root: string, files: readonly { path: string }[]): Contents['read'] {
  return (index, allocate) =>
    Promise.resolve(readFile(diskPath(root, files[index]?.path ?? ''), MAX_FILE_BYTES, allocate));
}

/** `startedAtMs` is the wall-clock time just before the first file was looked at. */
export function diskContents(
  root: string,
  files: readonly ListedFile[],
  startedAtMs: number,
): Contents {
  return {
    memoKind: 'stat-v2',
    read: readerOf(root, files),
    isMemorable: (index) => files[index] !== undefined && hasSettled(files[index], startedAtMs),
    recall: (memo) => recallDigests(memo, files),
    encode: (digests) =>
      encodeStatMemo(
        digests.flatMap(([index, digest]) =>
          files[index] ? [[files[index], digest] as const] : [],
        ),
      ),
  };
}
