// What the two threads say to each other. The second is sent an `Assignment`. Once the files are read,
// it is sent `KnownFiles`, but only if the cache lacks the probe's result. Its last `Message` is its attempt.
import { factsWith, fieldsOf, type Field } from '@codegenie/cache-store';
import type { Attempt, Plan, ProbeOrigin } from '@codegenie/coordinator';
import { ok, type Result } from '@codegenie/errors';
import type { Diagnostic, Logger, ProbeOutput } from '@codegenie/probe-contract';
import type { KnownFiles, ReadingQueue, SentListing } from '@codegenie/repo-files';
import type { Sanitized } from '@codegenie/sanitizer';
import type { LogLine } from '../logger';

export interface Assignment extends Pick<Plan, 'task' | 'config' | 'home'> {
  /** The name of a built-in probe that is given neither languages nor other probes' facts. */
  readonly probe: string;
  readonly origin: ProbeOrigin;
  readonly listing: SentListing;
  readonly queue: ReadingQueue;
  /** Undefined if the run does without a cache. */
  readonly cachePath: string | undefined;
}

interface SentOutput {
  readonly rest: Sanitized<ProbeOutput>;
  readonly fields: readonly Field[];
}

export interface SentAttempt extends Pick<Attempt, 'reads'> {
  readonly kind: 'attempt';
  readonly inputsDigest: string;
  readonly verdict: Result<SentOutput, Diagnostic> | undefined;
}

export type Message =
  | SentAttempt
  | { readonly kind: 'read'; readonly known: KnownFiles }
  | { readonly kind: 'write'; readonly memo: string; readonly body: Uint8Array }
  | { readonly kind: 'remove'; readonly memos: readonly string[] }
  | { readonly kind: 'log'; readonly level: keyof Logger; readonly line: LogLine };

/** The memory that can be moved, and need not be copied. A short buffer shares Node's pool. */
export function movable(buffers: readonly Uint8Array[]): ArrayBuffer[] {
  const whole = buffers.filter(({ buffer, length }) => buffer.byteLength === length);
  return [...new Set(whole.map(({ buffer }) => buffer as ArrayBuffer))];
}

export function shardBytesIn({ verdict }: SentAttempt): Buffer[] {
  const fields = verdict?.ok ? verdict.value.fields : [];
  return fields
    .flatMap((field) => ('shards' in field ? field.shards : []))
    .map(({ bytes }) => bytes);
}

/** Long lists travel as their shards, and are not parsed on either side. */
export function packed({ verdict, reads }: Attempt, inputsDigest: string): SentAttempt {
  const pack = (output: Sanitized<ProbeOutput>): SentOutput => ({
    rest: { ...output, rawArtifacts: {} },
    fields: fieldsOf(output),
  });
  const sent = verdict?.ok ? ok(pack(verdict.value)) : verdict;
  return { kind: 'attempt', inputsDigest, reads, verdict: sent };
}

/** A `Buffer` arrives as a plain view. */
function restored(field: Field): Field {
  if ('value' in field) return field;
  const shards = field.shards.map(({ digest, bytes }) => ({
    digest,
    bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
  }));
  return { key: field.key, shards };
}

export function unpacked({ verdict, reads }: SentAttempt): Attempt {
  if (!verdict?.ok) return { verdict, reads };
  const { rest, fields } = verdict.value;
  return { verdict: ok({ ...rest, rawArtifacts: factsWith(fields.map(restored)) }), reads };
}
