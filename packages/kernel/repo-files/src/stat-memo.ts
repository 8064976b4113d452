import type { ListedFile } from './survey';

/** Coarse clocks give an edit the same times as the write just before it. git calls such files racy. */
const RACY_WINDOW_MS = 2000;
const NUMBERS_PER_FILE = 4;
const DIGEST_LENGTH = 'sha256:'.length + 64;

export type Remembered = readonly [file: ListedFile, digest: string];

/** Whether any later edit is sure to change the file's times. */
export function hasSettled(file: ListedFile, observedAtMs: number): boolean {
  return Math.max(file.mtimeMs, file.ctimeMs) < observedAtMs - RACY_WINDOW_MS;
}

/** A count, then four doubles for each file, then their digests, then their paths, in path order. */
export function encodeStatMemo(entries: readonly Remembered[]): Buffer {
  const numbers = new Float64Array(1 + entries.length * NUMBERS_PER_FILE);
  numbers[0] = entries.length;
  entries.forEach(([file], index) =>
    numbers.set([file.inode, file.size, file.mtimeMs, file.ctimeMs], 1 + index * NUMBERS_PER_FILE),
  );
  const digests = Buffer.from(entries.map(([, digest]) => digest).join(''), 'latin1');
  return Buffer.concat([
    Buffer.from(numbers.buffer),
    digests,
    Buffer.from(entries.map(([file]) => file.path).join('\0')),
  ]);
}

/** For each of the sorted `files`, its remembered digest if inode, size and both times are unchanged. */
export function recallDigests(
  memo: Buffer | undefined,
  files: readonly ListedFile[],
): (string | undefined)[] {
  if (!memo) return files.map(() => undefined);
  const count = new Float64Array(Uint8Array.from(memo.subarray(0, 8)).buffer)[0] ?? 0;
  const digestsAt = 8 * (1 + count * NUMBERS_PER_FILE);
  const pathsAt = digestsAt + count * DIGEST_LENGTH;
  const numbers = new Float64Array(new Uint8Array(memo.subarray(8, digestsAt)).buffer);
  const digests = memo.toString('latin1', digestsAt, pathsAt);
  const paths = memo.toString('utf8', pathsAt).split('\0');
  let next = 0;
  return files.map((file) => {
    while (next < count && paths[next] !== file.path && (paths[next] ?? '') < file.path) next += 1;
    const at = next * NUMBERS_PER_FILE;
    const isSame =
      paths[next] === file.path &&
      numbers[at] === file.inode &&
      numbers[at + 1] === file.size &&
      numbers[at + 2] === file.mtimeMs &&
      numbers[at + 3] === file.ctimeMs;
    return isSame ? digests.slice(next * DIGEST_LENGTH, (next + 1) * DIGEST_LENGTH) : undefined;
  });
}
