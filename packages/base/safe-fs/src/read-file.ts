import { err, ok, systemCodeOf, type Result } from '@codegenie/errors';
import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';

export type ReadFailure = 'missing' | 'link' | 'not_a_file' | 'too_large' | 'unreadable';

/** It stays the same file even if its path is replaced meanwhile. */
export interface OpenFile {
  readonly size: number;
  /** Fewer bytes where the file ends sooner. */
  read(position: number, length: number): Buffer;
  close(): void;
}

type Allocate = (length: number) => Buffer;

function readAt(descriptor: number, position: number, bytes: Buffer): Buffer {
  const { length } = bytes;
  let filled = 0;
  while (filled < length) {
    const count = readSync(descriptor, bytes, filled, length - filled, position + filled);
    if (count === 0) return bytes.subarray(0, filled);
    filled += count;
  }
  return bytes;
}

function failureOf(error: unknown): ReadFailure {
  const code = systemCodeOf(error);
  if (code === 'ENOENT' || code === 'ENOTDIR') return 'missing';
  return code === 'ELOOP' ? 'link' : 'unreadable';
}

/** Opens a regular file, to read parts of it. It neither follows a link at `path` nor waits on a FIFO. */
export function openFile(
  path: string | Buffer,
  allocate: Allocate = (length): Buffer => Buffer.allocUnsafe(length),
): Result<OpenFile, ReadFailure> {
  try {
    const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
    const descriptor = openSync(path, flags);
    const stats = fstatSync(descriptor);
    const close = (): void => closeSync(descriptor);
    if (stats.isFile())
      return ok({
        size: stats.size,
        read: (at, length) => readAt(descriptor, at, allocate(length)),
        close,
      });
    close();
    return err('not_a_file');
  } catch (error) {
    return err(failureOf(error));
  }
}

/** Reads a regular file of at most `maxBytes`, which it opens as `openFile` does. */
export function readFile(
  path: string | Buffer,
  maxBytes: number,
  allocate?: Allocate,
): Result<Buffer, ReadFailure> {
  const opened = openFile(path, allocate);
  if (!opened.ok) return opened;
  const file = opened.value;
  try {
    return file.size > maxBytes ? err('too_large') : ok(file.read(0, file.size));
  } catch (error) {
    return err(failureOf(error));
  } finally {
    file.close();
  }
}
