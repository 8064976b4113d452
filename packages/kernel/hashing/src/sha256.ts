import { sha256 } from '@noble/hashes/sha2.js';
import { createHash } from 'node:crypto';
import { bytesOf, isWhole, type Content } from './content';

export type IdentityDigest = `sha256:${string}`;

/** Above this size, the native hash is worth its call into OpenSSL. */
const BULK_BYTES = 512;

/** The SHA-256 of some content. */
export function identityDigest(content: Content): IdentityDigest {
  if (isWhole(content) && content.length <= BULK_BYTES)
    return `sha256:${Buffer.from(sha256(bytesOf(content))).toString('hex')}`;
  const hash = createHash('sha256');
  for (const piece of isWhole(content) ? [content] : content) hash.update(piece);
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
