import { err, ok, type Result } from '@codegenie/errors';
import { bareHex, contentDigest, identityDigest, type Content } from '@codegenie/hashing';
import { isJsonObject, type FileCounts, type ProbeOutput } from '@codegenie/probe-contract';
import type { OwnedFolder } from '@codegenie/safe-fs';
import type { Sanitized } from '@codegenie/sanitizer';
import { jsonPieces } from './json-pieces';

const FORMAT_VERSION = 1;

export interface CacheEntry {
  readonly output: Sanitized<ProbeOutput>;
  readonly counts: FileCounts;
  /** Of `output` and `counts`: what the keys of later probes take in. */
  readonly resultDigest: string;
  /** The files that the probe followed, each with its fingerprint. A hit must check them again. */
  readonly followed: readonly (readonly [path: string, fingerprint: string])[];
}

export type BlobReference = {
  readonly key: string;
  /** The bare BLAKE3 of the blob, which is its name. */
  readonly blob: string;
  readonly sha256: string;
  readonly bytes: number;
};

export function blobPath(blob: string): string {
  return `blobs/${blob.slice(0, 2)}/${blob}.json`;
}

export function blobNameOf(content: Content): string {
  return bareHex(contentDigest(content));
}

/** The `resultDigest` of an entry with these parts. */
export function digestOfResult(output: CacheEntry['output'], counts: FileCounts): string {
  return contentDigest(jsonPieces({ output, counts }));
}

function referenceTo(key: string, blob: string, pieces: readonly Buffer[]): BlobReference {
  const bytes = pieces.reduce((sum, { length }) => sum + length, 0);
  return { key, blob, sha256: identityDigest(pieces), bytes };
}

export function encodeBlob(
  key: string,
  entry: CacheEntry,
): { pieces: Buffer[]; reference: BlobReference } {
  const stored = { format_version: FORMAT_VERSION, key, ...entry };
  const pieces = Array.from(jsonPieces(stored), (text) => Buffer.from(text));
  pieces.push(Buffer.from('\n'));
  return { pieces, reference: referenceTo(key, blobNameOf(pieces), pieces) };
}

export function parseJsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A blob names its own key, so that a damaged index cannot pair a key with another's result. */
export function readBlob(
  folder: OwnedFolder,
  key: string,
  blob: string,
): Result<{ entry: CacheEntry; reference: BlobReference }, 'missing' | 'invalid'> {
  const bytes = folder.read(blobPath(blob));
  if (!bytes) return err('missing');
  const stored = blobNameOf(bytes) === blob ? parseJsonOrNothing(bytes.toString()) : undefined;
  if (!isJsonObject(stored) || stored.format_version !== FORMAT_VERSION || stored.key !== key)
    return err('invalid');
  // Its digest shows that these are the bytes that `encodeBlob` made from a `CacheEntry`.
  const { output, counts, resultDigest, followed } = stored as unknown as CacheEntry;
  return ok({
    entry: { output, counts, resultDigest, followed },
    reference: referenceTo(key, blob, [bytes]),
  });
}
