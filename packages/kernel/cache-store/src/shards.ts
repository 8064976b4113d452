// A long list of rows is kept as shards: runs of rows, serialized once and named by their content.
// Their text is that of `raw/*.json`, so publishing only joins them, and equal runs are stored once.
import { bareHex, identityDigest } from '@codegenie/hashing';
import type { JsonObject, JsonValue } from '@codegenie/probe-contract';
import type { Sanitized } from '@codegenie/sanitizer';

export const SHARDS = 'shards';
export const ROW_SEPARATOR = ',\n    ';

const NEWLINE = 0x0a;

/** A shorter list stays in its entry's blob. */
const SHARDED_FROM_ROWS = 100;
const ROWS_PER_SHARD = 2048;

export interface Shard {
  /** The bare SHA-256 of the bytes. */
  readonly digest: string;
  readonly bytes: Buffer;
}

/** One top-level field of a probe's facts. A sharded one has `rows` only if they happen to be at hand. */
export type Field =
  | { readonly key: string; readonly value: JsonValue }
  | { readonly key: string; readonly shards: readonly Shard[]; readonly rows?: JsonValue };

const fieldsBehind = new WeakMap<JsonObject, readonly Field[]>();

export function shardPath(digest: string): string {
  return `${SHARDS}/${digest}`;
}

export function shardWith(bytes: Buffer): Shard {
  return { digest: bareHex(identityDigest(bytes)), bytes };
}

/** None for an empty list. */
export function shardsOf(rows: Sanitized<readonly JsonValue[]>): Shard[] {
  const shards: Shard[] = [];
  for (let at = 0; at < rows.length; at += ROWS_PER_SHARD) {
    const lines = rows.slice(at, at + ROWS_PER_SHARD).map((row) => JSON.stringify(row));
    shards.push(shardWith(Buffer.from(lines.join(ROW_SEPARATOR))));
  }
  return shards;
}

function rowsIn(shards: readonly Shard[]): JsonValue[] {
  return shards.flatMap(({ bytes }) => JSON.parse(`[${bytes.toString()}]`) as JsonValue[]);
}

/** Facts that parse a sharded list only when it is first asked for. */
export function factsWith(fields: readonly Field[]): JsonObject {
  const facts = {};
  for (const field of fields) {
    let value = 'value' in field ? field.value : field.rows;
    const get = (): JsonValue =>
      'value' in field ? field.value : (value ??= rowsIn(field.shards));
    const access = value === undefined ? { get } : { value, writable: true };
    Object.defineProperty(facts, field.key, { enumerable: true, configurable: true, ...access });
  }
  fieldsBehind.set(facts, fields);
  return facts;
}

/** The fields of a sanitized output's facts. This costs nothing for those that `factsWith` made. */
export function fieldsOf({
  rawArtifacts,
}: Sanitized<{ rawArtifacts: JsonObject }>): readonly Field[] {
  return (
    fieldsBehind.get(rawArtifacts) ??
    Object.entries(rawArtifacts).map(([key, value]) =>
      Array.isArray(value) && value.length >= SHARDED_FROM_ROWS
        ? { key, shards: shardsOf(value as Sanitized<JsonValue[]>), rows: value }
        : { key, value },
    )
  );
}

/** JSON has no line break of its own, so each one is a separator's. */
function rowTextsIn({ bytes }: Shard): Buffer[] {
  const rows: Buffer[] = [];
  let start = 0;
  for (let end; (end = bytes.indexOf(NEWLINE, start) - 1) >= 0; start = end + ROW_SEPARATOR.length)
    rows.push(bytes.subarray(start, end));
  return [...rows, bytes.subarray(start)];
}

/** For each shard of a list, a function that opens it and gives the JSON of its rows. Undefined if the list is not in shards. */
export function shardedRows(facts: JsonObject, key: string): (() => Buffer[])[] | undefined {
  const field = fieldsBehind.get(facts)?.find((one) => one.key === key);
  if (!field || !('shards' in field)) return undefined;
  return field.shards.map((shard) => () => rowTextsIn(shard));
}
