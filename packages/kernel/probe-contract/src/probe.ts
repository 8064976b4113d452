import type { Logger } from './events';
import type { FileCounts, ProbeFiles, Role } from './files';
import type { JsonObject } from './json';
import type { ProbeOutput } from './output';
import type { Steps } from './steps';

/** The part of a zod schema that we call. Naming zod here would load it on every run. */
export interface Schema<Value = unknown> {
  safeParse(value: unknown):
    | { readonly success: true; readonly data: Value }
    | {
        readonly success: false;
        readonly error: {
          readonly issues: readonly {
            readonly path: readonly PropertyKey[];
            readonly message: string;
          }[];
        };
      };
}

/** The settings that probes see. All of them are in every cache key. */
export type ProbeConfig = {
  readonly roles: { readonly [role in Role]?: readonly string[] };
};

export interface RepoSnapshot {
  /** Absolute, and never a fact: the same files give the same output in any folder. */
  readonly root: string;
  /** Null without a commit, and for a probe that does not declare `git:head`. */
  readonly gitCommit: string | null;
  /** Sorted by name. */
  readonly detectedLanguages: readonly string[];
  readonly config: ProbeConfig;
}

export type Task = {
  readonly type: string;
  readonly options: JsonObject;
};

export type UpstreamResult = {
  readonly succeeded: boolean;
  readonly output: ProbeOutput;
  readonly counts: FileCounts;
};

export interface ProbeContext {
  readonly files: ProbeFiles;
  /** The results of `requires` and `uses`, by probe name. A skipped probe has none. */
  readonly upstream: Readonly<Record<string, UpstreamResult | undefined>>;
  readonly config: ProbeConfig;
  readonly logger: Logger<string>;
  /** Aborts at the timeout and when the probe ends. Give it to child processes. */
  readonly signal: AbortSignal;
  /** A private scratch folder, made on first use and removed when the probe ends. */
  readonly workspace: string;
  /** Absent for a plugin, which can use `forgetfulSteps` instead. */
  readonly steps?: Steps;
}

export interface LoadedProbe {
  /** Checks `rawArtifacts`. */
  readonly schema: Schema;
  /** Checks `schemaSlice`. */
  readonly summarySchema?: Schema;
  applies?(repo: RepoSnapshot, task: Task, signal: AbortSignal): boolean | Promise<boolean>;
  run(repo: RepoSnapshot, ctx: ProbeContext): Promise<ProbeOutput>;
}

/** Plain data and one lazy import, so that a cached run loads no probe code. */
export interface Probe {
  readonly name: string;
  readonly version: string;
  readonly schemaVersion: string;
  /** Map, code, containers, organisation, operations, task, behaviour. */
  readonly layer: 'A' | 'B' | 'C' | 'D' | 'E' | 'F' | 'G';
  readonly tier: 'base' | 'task_specific';
  /** `['*']` is all. */
  readonly appliesToTasks: readonly string[];
  readonly appliesToLanguages: readonly string[];
  /** It is skipped unless each of these succeeded. */
  readonly requires: readonly string[];
  /** It runs after these, with whatever they gave. */
  readonly uses: readonly string[];
  /** Globs (`!` negates), `names:<glob>` for paths without content, `git:head` and `listing:report`. */
  readonly declaredInputs: readonly string[];
  readonly timeoutSeconds: number;
  readonly cacheStrategy: 'content' | 'none';
  readonly resourceBudget: { readonly rssMb: number; readonly rawArtifactMb: number };
  load(): Promise<LoadedProbe>;
}
