import { identityDigest, type Content } from '@codegenie/hashing';
import type { OwnedFolder } from '@codegenie/safe-fs';

export const MEMOS = 'memos';

/** Whole, or a function that gives it in pieces, the same each time. */
export type MemoBody = Uint8Array | (() => Iterable<Uint8Array | string>);

function headerFor(body: Content): string {
  return `memo 1 ${identityDigest(body)}\n`;
}

export function* encodeMemo(body: MemoBody): Generator<Uint8Array | string> {
  const pieces = typeof body === 'function' ? body : (): Uint8Array[] => [body];
  yield headerFor(pieces());
  yield* pieces();
}

/** The body of a memo, if it is exactly what was written. Reading counts as a use. */
export function readMemo(folder: OwnedFolder, name: string): Buffer | undefined {
  const bytes = folder.read(`${MEMOS}/${name}`);
  if (!bytes) return undefined;
  const bodyStart = bytes.indexOf('\n') + 1;
  const body = bytes.subarray(bodyStart);
  if (bytes.toString('latin1', 0, bodyStart) !== headerFor(body)) return undefined;
  folder.touch(`${MEMOS}/${name}`);
  return body;
}
