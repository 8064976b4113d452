import { isAscii, isUtf8 } from 'node:buffer';

// A byte that is not UTF-8 is written `\xE9`. So that this can be undone, a real backslash that
// would read as such an escape is written `\x5C`.
const ESCAPE = /\\x([\dA-F]{2})/g;
const NEEDS_DECODING = /[\\\x80-\xff]/;

function escapeBackslashes(text: string): string {
  return text.includes('\\') ? text.replace(/\\(?=x[\dA-F]{2})/g, '\\x5C') : text;
}

/** The text by which a path is known in facts. */
export function decodeName(bytes: Buffer): string {
  if (isUtf8(bytes)) return escapeBackslashes(bytes.toString());
  let text = '';
  let start = 0;
  let at = 0;
  while (at < bytes.length) {
    const length = [1, 2, 3, 4].find((count) => isUtf8(bytes.subarray(at, at + count)));
    if (length === undefined) {
      text += `${escapeBackslashes(bytes.toString('utf8', start, at))}\\x${bytes.toString('hex', at, at + 1).toUpperCase()}`;
      start = at + 1;
    }
    at += length ?? 1;
  }
  return text + escapeBackslashes(bytes.toString('utf8', start));
}

/** Where a listed path is on disk. */
export function diskPath(root: string, path: string): string | Buffer {
  if (!path.includes('\\x')) return `${root}/${path}`;
  const parts = path
    .split(ESCAPE)
    .map((part, index) => Buffer.from(part, index % 2 === 1 ? 'hex' : 'utf8'));
  return Buffer.concat([Buffer.from(`${root}/`), ...parts]);
}

/** Splits the output of `git … -z`. */
export function decodeRecords(output: Buffer): string[] {
  // Decoded whole, one name outside Latin-1 would make V8 hold every path at two bytes a character.
  const text = output.toString('latin1');
  const records = text.split('\0').slice(0, -1);
  if (isAscii(output) && !text.includes('\\')) return records;
  return records.map((record) =>
    NEEDS_DECODING.test(record) ? decodeName(Buffer.from(record, 'latin1')) : record,
  );
}

/** The folder of a relative path, or `''` at the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function isAtOrBelow(folder: string, path: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/');
}
