import { contentDigest } from '@codegenie/hashing';
import type { OwnedFolder } from '@codegenie/safe-fs';

export const MEMOS = 'memos';

function headerFor(body: Uint8Array): string {
  return `memo 1 ${contentDigest(body)}\n`;
}

export function encodeMemo(body: Uint8Array): Buffer {
  return Buffer.concat([Buffer.from(headerFor(body)), body]);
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
