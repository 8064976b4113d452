// An entry point of its own, since every command line loads it.
import { fstatSync, writeFileSync } from 'node:fs';
import type { Writable } from 'node:stream';

function isFile(descriptor: number): boolean {
  try {
    return fstatSync(descriptor).isFile();
  } catch {
    return false;
  }
}

/**
 * When stdout is a file, Node writes each chunk once and ignores how much of it fitted. A disk that
 * fills up would then cut the output short with no error. This makes such a stream write all, or fail.
 */
export function insistOnWholeWrites(stream: Writable & { readonly fd: number }): void {
  if (!isFile(stream.fd)) return;
  stream._write = (chunk: Buffer, _encoding, done): void => {
    try {
      writeFileSync(stream.fd, chunk);
    } catch (error) {
      return done(error as NodeJS.ErrnoException);
    }
    done();
  };
}
