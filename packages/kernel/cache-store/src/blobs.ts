// A blob is one probe's result, named by its content. It knows no key, so equal results share it.
import { bareHex, contentDigest, identityDigest, type Content } from '@codegenie/hashing';
import {
  isJsonObject,
  type FileCounts,
  type JsonValue,
  type ProbeOutput,
} from '@codegenie/probe-contract';
import type { Sanitized } from '@codegenie/sanitizer';
import { factsWith, fieldsOf, type Field, type Shard } from './shards';

const FORMAT_VERSION = 2;

export const BLOBS = 'blobs';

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

export type Result = Omit<CacheEntry, 'followed'>;

type StoredField = { key: string; value: JsonValue } | { key: string; shards: string[] };

interface StoredResult extends Omit<Result, 'output'> {
  readonly output: Omit<ProbeOutput, 'rawArtifacts'>;
  readonly facts: readonly StoredField[];
}

export function blobPath(blob: string): string {
  return `${BLOBS}/${blob.slice(0, 2)}/${blob}.json`;
}

export function blobNameOf(content: Content): string {
  return bareHex(contentDigest(content));
}

function storedFormOf(
  { schemaSlice, confidence, warnings, errors }: ProbeOutput,
  fields: readonly Field[],
  counts: FileCounts,
): Omit<StoredResult, 'resultDigest'> {
  const facts = fields.map((field) =>
    'value' in field ? field : { key: field.key, shards: field.shards.map(({ digest }) => digest) },
  );
  return { output: { schemaSlice, confidence, warnings, errors }, facts, counts };
}

/** The `resultDigest` of an entry with these parts. */
export function digestOfResult(output: CacheEntry['output'], counts: FileCounts): string {
  return identityDigest(JSON.stringify(storedFormOf(output, fieldsOf(output), counts)));
}

export function encodeBlob({ output, counts, resultDigest }: Result): {
  bytes: Buffer;
  shards: Shard[];
} {
  const fields = fieldsOf(output);
  const stored = storedFormOf(output, fields, counts);
  const text = JSON.stringify({ format_version: FORMAT_VERSION, ...stored, resultDigest });
  return {
    bytes: Buffer.from(`${text}\n`),
    shards: fields.flatMap((field) => ('shards' in field ? field.shards : [])),
  };
}

export function parseJsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Undefined unless the bytes are those that `encodeBlob` made, under this name. */
export function parseBlob(blob: string, bytes: Buffer): StoredResult | undefined {
  const stored = blobNameOf(bytes) === blob ? parseJsonOrNothing(bytes.toString()) : undefined;
  return isJsonObject(stored) && stored.format_version === FORMAT_VERSION
    ? (stored as unknown as StoredResult)
    : undefined;
}

export function shardsNamedBy({ facts }: StoredResult): string[] {
  return facts.flatMap((field) => ('shards' in field ? field.shards : []));
}

/** `shards` holds all that the blob names. */
export function resultOf(
  { output, facts, counts, resultDigest }: StoredResult,
  shards: ReadonlyMap<string, Shard>,
): Result {
  const fields = facts.map((field) =>
    'value' in field
      ? field
      : { key: field.key, shards: field.shards.flatMap((digest) => shards.get(digest) ?? []) },
  );
  const whole = { ...output, rawArtifacts: factsWith(fields) };
  return { output: whole as Sanitized<ProbeOutput>, counts, resultDigest };
}
