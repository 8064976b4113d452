import type { BlobReference, CacheEntry } from '@codegenie/cache-store';
import type { ProbeOutput } from '@codegenie/probe-contract';
import type { Sanitized } from '@codegenie/sanitizer';
import type { Trace } from './trace';

type Ran = {
  readonly kind: 'ran';
  readonly status: 'ok' | 'error' | 'timeout';
  readonly key: string;
  readonly wallClockMs: number;
  /** Absent if the result was not cached. */
  readonly blob?: BlobReference;
};

type CacheHit = {
  readonly kind: 'cache_hit';
  readonly key: string;
  readonly wallClockMs: number;
  readonly blob: BlobReference;
};

type Skipped = {
  readonly kind: 'skipped';
  readonly reason: string;
  /** Present if the probe itself declined, which holds for as long as its key does. */
  readonly key?: string;
};

export type ProbeExecution = Ran | CacheHit | Skipped;

/** What became of one probe. Only a skipped one has no entry. */
export interface Outcome {
  readonly execution: ProbeExecution;
  readonly entry?: CacheEntry;
}

export interface GatherResult {
  /** By probe name, in name order. A failed probe has its errors and no facts; a skipped one is absent. */
  readonly outputs: Readonly<Record<string, Sanitized<ProbeOutput>>>;
  readonly executions: Readonly<Record<string, ProbeExecution>>;
  readonly languages: readonly string[];
  /** Absent unless every result is in the cache. */
  readonly trace?: Trace;
}

export function hasSucceeded(execution: ProbeExecution | undefined): boolean {
  return (
    execution?.kind === 'cache_hit' || (execution?.kind === 'ran' && execution.status === 'ok')
  );
}
