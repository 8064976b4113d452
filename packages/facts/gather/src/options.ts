import type { Logger } from '@codegenie/probe-contract';
import type { Worker } from 'node:worker_threads';

export interface PlaceOptions {
  /** Holds `context/` and `cache/` instead of `<path>/.codegenie`, and leaves the repository untouched. */
  readonly out?: string;
  /** Moves the cache alone. */
  readonly cacheDir?: string;
  /** The folder that holds the user's `.codegenie/`. By default, their home. */
  readonly home?: string;
  /** The plugins folder, in place of the user's setting or `~/.codegenie/plugins`. */
  readonly plugins?: string;
  readonly logger?: Logger<string>;
}

export interface CollectOptions extends PlaceOptions {
  /** Reads this commit from git's objects, with its config, in place of the work tree. */
  readonly ref?: string;
  /** With true, files of `ref` that a partial clone has not fetched are unreadable, and no error. */
  readonly partialClone?: boolean;
  /** With false, the cache is neither read nor written. */
  readonly cache?: boolean;
  /** Only these probes, what they require, and `language_detection`. */
  readonly only?: readonly string[];
  readonly skip?: readonly string[];
  /** `gather` by default. */
  readonly task?: string;
  /** Ask git for its version again. */
  readonly refreshTools?: boolean;
  /** Calls that are given the same object list the work tree once, and so miss what changes after the first. */
  readonly moment?: object;
  /**
   * Is told how many files `code_map` has yet to read. It may start a thread that hands its
   * `parentPort` to `serveProbe` of `@codegenie/gather/thread`, and the probe then runs there.
   */
  readonly startThread?: (unreadFiles: number) => Promise<Worker | undefined>;
  /** Stops the probes, and rejects with its reason. */
  readonly signal?: AbortSignal;
}

export interface GatherOptions extends CollectOptions {
  /** Letters, digits, `_` and `-`. By default, a new one. */
  readonly runId?: string;
  /** Fixes `generated_at`, as `SOURCE_DATE_EPOCH` does. */
  readonly generatedAt?: Date;
  /** The program that the run record names. */
  readonly client?: { readonly version: string; readonly commit: string | null };
}
