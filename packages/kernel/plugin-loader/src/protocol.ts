import type { Result } from '@codegenie/errors';
import type {
  Diagnostic,
  ListingReport,
  Probe,
  ProbeContext,
  RepoSnapshot,
  Task,
} from '@codegenie/probe-contract';

// What passes between the loader and the child process that holds a plugin. All of it is JSON.

export type Descriptor = Omit<Probe, 'load'> & { readonly hasApplies: boolean };

export interface RunJob {
  readonly type: 'run';
  readonly probe: string;
  readonly repo: RepoSnapshot;
  readonly paths: readonly string[];
  readonly report: ListingReport | undefined;
  readonly upstream: ProbeContext['upstream'];
  readonly workspace: string;
}

/** A child does one job and is then killed. */
export type Job =
  | { readonly type: 'describe' }
  | {
      readonly type: 'applies';
      readonly probe: string;
      readonly repo: RepoSnapshot;
      readonly task: Task;
    }
  | RunJob;

/** Base64 for `read`, and whether the file exists for `follow`. */
export type FileAnswer =
  { readonly value: Result<string, Diagnostic> | boolean } | { readonly thrown: Diagnostic };

export type ToChild =
  Job | { readonly type: 'answer'; readonly id: number; readonly answer: FileAnswer };

export type LogLevel = 'debug' | 'info' | 'warn' | 'error';

export type FromChild =
  | { readonly type: 'done'; readonly value: unknown }
  | { readonly type: 'failed'; readonly problem: Diagnostic }
  | { readonly type: 'read' | 'follow'; readonly id: number; readonly path: string }
  | { readonly type: 'log'; readonly level: LogLevel; readonly text: string };

/** With this signal a child ends itself for using too much memory outside its heap. */
export const OUT_OF_MEMORY_SIGNAL = 'SIGUSR2';
