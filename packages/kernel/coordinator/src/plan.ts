import type { CacheStore } from '@codegenie/cache-store';
import type { Logger, Probe, ProbeConfig, Task } from '@codegenie/probe-contract';
import type { FileSet, Inputs } from '@codegenie/repo-files';
import type { Attempt } from './attempt';
import { PRELUDE } from './prelude';

export interface ProbeOrigin {
  /** Of the code that ships the probe. It is part of the cache key. */
  readonly codeDigest: string;
  /** A plugin is held to its raw-artifact budget, and absolute paths are hidden in all its output. */
  readonly isPlugin: boolean;
}

export interface Plan {
  readonly probes: readonly Probe[];
  /** Replaces `probes` once the prelude among them has found the languages, which can decide between plugins. */
  readonly afterPrelude?: (languages: readonly string[]) => readonly Probe[];
  /** Those of `probes` that are given no languages and need no other probe, and so start with the prelude. */
  readonly besidePrelude?: readonly string[];
  /** May have another thread make a probe's attempt. Undefined leaves it to this one. */
  readonly attemptElsewhere?: (probe: Probe, inputs: Inputs) => Promise<Attempt | undefined>;
  readonly originOf: (probe: Probe) => ProbeOrigin;
  readonly task: Task;
  readonly config: ProbeConfig;
  readonly files: FileSet;
  readonly cache?: Pick<CacheStore, 'get' | 'put'> & Partial<Pick<CacheStore, 'readShard'>>;
  readonly logger: Logger<string>;
  /** Also held to the number of cores, and to 8. */
  readonly maxConcurrent: number;
  /** The user's home folder, to hide in messages. */
  readonly home?: string;
  /** Stops the running probes, and rejects the run with its reason. Nothing unfinished is cached. */
  readonly signal?: AbortSignal;
}

/** Whether a probe runs before the languages are known. */
export function startsFirst({ besidePrelude = [] }: Plan, { name }: Probe): boolean {
  return name === PRELUDE || besidePrelude.includes(name);
}

export function probesOf(plan: Plan, languages: readonly string[]): readonly Probe[] {
  return plan.afterPrelude?.(languages) ?? plan.probes;
}
