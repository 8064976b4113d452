import { err, ok, systemCodeOf, type Result } from '@codegenie/errors';
import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';

export type ReadFailure = 'missing' | 'link' | 'not_a_file' | 'too_large' | 'unreadable';

function readOpenFile(descriptor: number, maxBytes: number): Result<Buffer, ReadFailure> {
  const stats = fstatSync(descriptor);
  if (!stats.isFile()) return err('not_a_file');
  if (stats.size > maxBytes) return err('too_large');
  const bytes = Buffer.allocUnsafe(stats.size);
  let filled = 0;
  while (filled < bytes.length) {
    const count = readSync(descriptor, bytes, filled, bytes.length - filled, filled);
    if (count === 0) return ok(bytes.subarray(0, filled));
    filled += count;
  }
  return ok(bytes);
}

/** Reads a regular file of at most `maxBytes`. It neither follows a link at `path` nor waits on a FIFO. */
export function readFile(path: string | Buffer, maxBytes: number): Result<Buffer, ReadFailure> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    return readOpenFile(descriptor, maxBytes);
  } catch (error) {
    const code = systemCodeOf(error);
    if (code === 'ENOENT' || code === 'ENOTDIR') return err('missing');
    return err(code === 'ELOOP' ? 'link' : 'unreadable');
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
