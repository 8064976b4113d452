import { createHash, hash as hashWhole } from 'node:crypto';
import { isWhole, type Content } from './content';

export type IdentityDigest = `sha256:${string}`;

/** The SHA-256 of some content. */
export function identityDigest(content: Content): IdentityDigest {
  if (isWhole(content)) return `sha256:${hashWhole('sha256', content)}`;
  const hash = createHash('sha256');
  for (const piece of content) hash.update(piece);
  return `sha256:${hash.digest('hex')}`;
}

/** A digest without the name of its algorithm. */
export function bareHex(digest: string): string {
  return digest.slice(digest.indexOf(':') + 1);
}

/**
 * The bare SHA-256 of a set of files. In the byte order of their paths, each path and then each
 * content is hashed behind its length (8 bytes, big-endian), so that no two trees share a stream.
 */
export function treeDigest(files: Iterable<readonly [path: string, content: Uint8Array]>): string {
  const pairs = Array.from(files, ([path, content]) => [Buffer.from(path), content] as const);
  const hash = createHash('sha256');
  for (const part of pairs.sort(([a], [b]) => Buffer.compare(a, b)).flat()) {
    const length = Buffer.alloc(8);
    length.writeBigUInt64BE(BigInt(part.length));
    hash.update(length).update(part);
  }
  return hash.digest('hex');
}
