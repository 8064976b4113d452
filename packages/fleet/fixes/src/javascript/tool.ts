// What each JavaScript package manager supplies, and what `project.ts` gives it in return.
import type { Environment } from '@codegenie/exec-allowlist';
import type { Files } from '../files';
import type { Copy, Move } from '../recipe';
import type { Mapping } from '../documents';
import type { PackageAsker, Table } from './overrides';
import type { NpmRegistry } from './registry/client';
import type { RegistrySettings, ToolFiles } from './registry/settings';

export interface Project {
  /** The lock. */
  readonly file: string;
  readonly folder: string;
  readonly settings: RegistrySettings;
  readonly registry: NpmRegistry;
  /** The version of the tool on PATH. */
  version(): Promise<string>;
  /** Runs the tool on a copy of `files`, with `lock` in the lock's place, and gives the lock that it leaves. */
  run(files: Files, lock: string, args: readonly string[]): Promise<string>;
}

export interface Tool extends ToolFiles {
  /** The version that the repository asks for, if `packageManager` does not say. */
  readonly wanted?: string | undefined;
  /** What of the repository's it cannot help running. */
  readonly runs?: string | undefined;
  /** Matches what names the format of its lock, which a fix may not change. */
  readonly format?: RegExp;
  readonly frozenArgs: readonly string[];
  readonly installArgs: readonly string[];
  /** Where it reads overrides. A new one goes to the first that has any, or else to the first. */
  readonly tables: readonly Table[];
  /** Those of them that this version of the tool reads, if not all. */
  tablesFor?(version: string): readonly Table[];
  /** The keys of an override that holds for this asker alone. */
  selectorOf(move: Move, asker: PackageAsker): readonly string[];
  /** Whether this version of the tool can be used at all. */
  suits?(version: string): boolean;
  adaptManifest?(manifest: Mapping): Mapping;
  adaptLock?(lock: string): string;
  /** Writes the tool's own settings into a copy. */
  configure(copy: Copy, files: Files, settings: RegistrySettings): Environment;
  /** Gives the new lock. The lasting overrides are in `files` already. */
  relock(project: Project, files: Files, moves: readonly Move[]): Promise<string>;
}
