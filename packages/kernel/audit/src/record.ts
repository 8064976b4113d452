import { identityDigest } from '@codegenie/hashing';
import type { ArtifactDigests } from './context-folder';

export const FORMAT_VERSION = 1;

export type ProbeRecord = {
  readonly name: string;
  readonly version: string;
  readonly cache_hit: boolean;
  readonly wall_clock_ms: number;
  readonly exit_status: 'ok' | 'error' | 'timeout' | 'skipped';
  readonly cache_key: string | null;
  /** The blob's name in the cache. Like `blob_sha256`, null if the result was not cached. */
  readonly blob: string | null;
  readonly blob_sha256: string | null;
};

/** What the caller knows of a run. */
export type RunDetails = ArtifactDigests & {
  readonly run_id: string;
  readonly cli_version: string | null;
  readonly cli_commit: string | null;
  readonly tool_versions: Readonly<Record<string, string | null>>;
  readonly selection: {
    readonly task: string;
    readonly only: readonly string[];
    readonly skip: readonly string[];
    /** The commit that was read in place of the work tree. */
    readonly ref?: string;
  };
  /** Plugin name → tree digest. */
  readonly plugins: Readonly<Record<string, string>>;
  readonly probes: readonly ProbeRecord[];
};

export type RunRecord = RunDetails & {
  readonly format_version: number;
  readonly sequence: number;
  readonly recorded_at: string;
  readonly node_version: string;
  readonly os_kernel_sha: string;
  /** The SHA-256 of the file of the record before this one. */
  readonly previous_sha256: string | null;
  /** The SHA-256 of this record as compact JSON, without this field. */
  readonly record_sha256: string;
};

export function encodeRecord(body: Omit<RunRecord, 'record_sha256'>): string {
  return `${JSON.stringify({ ...body, record_sha256: identityDigest(JSON.stringify(body)) }, null, 2)}\n`;
}

function hasRecordShape(record: Partial<RunRecord>): boolean {
  const isMap = (value: unknown): boolean => typeof value === 'object' && value !== null;
  const isText = (value: unknown): boolean => typeof value === 'string';
  const { task, only, skip, ref = '' } = record.selection ?? {};
  return (
    record.format_version === FORMAT_VERSION &&
    Number.isSafeInteger(record.sequence) &&
    [record.run_id, record.recorded_at, task, ref].every(isText) &&
    [only, skip].every((names) => Array.isArray(names) && names.every(isText)) &&
    [record.raw_sha256, record.plugins].every(isMap) &&
    Array.isArray(record.probes) &&
    record.probes.every(isMap)
  );
}

/** The record, if these are exactly the bytes that `encodeRecord` gives for it. */
export function decodeRecord(bytes: Buffer | undefined): RunRecord | undefined {
  try {
    const record = JSON.parse(bytes?.toString() ?? '') as RunRecord;
    const { record_sha256: _digest, ...body } = record;
    return hasRecordShape(record) && bytes?.equals(Buffer.from(encodeRecord(body)))
      ? record
      : undefined;
  } catch {
    return undefined;
  }
}
