import { identityDigest, type Content } from '@codegenie/hashing';
import type { OwnedFolder } from '@codegenie/safe-fs';

export const MEMOS = 'memos';

/** Whole, or a function that gives it in pieces. */
export type MemoBody = Uint8Array | (() => Iterable<Uint8Array | string>);

/** A probe replaces its own memos, so they are as large as the repository needs and are never capped. */
export function isOfProbe(path: string): boolean {
  return /^memos\/(?:parse|steps)-/.test(path);
}

function headerFor(body: Content): string {
  return `memo 1 ${identityDigest(body)}\n`;
}

export function* encodeMemo(body: MemoBody): Generator<Uint8Array | string> {
  const pieces =
    typeof body === 'function' ? Array.from(body(), (one) => Buffer.from(one)) : [body];
  yield headerFor(pieces);
  yield* pieces;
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
