// All that codegenie knows about one language. A file is first outlined by itself, and its imports
// are then resolved against the repository.
import type { Result } from '@codegenie/errors';
import type { EcosystemName } from '@codegenie/lockfiles/ecosystems';
import type { Diagnostic, JsonValue, ProbeFiles, ReadProblem } from '@codegenie/probe-contract';
import type { Export, ImportRow } from './facts';

/** What one file says of itself. It is remembered by content, so it is JSON and knows no path. */
export type Outline<Shared extends JsonValue = JsonValue> = {
  readonly exports: Export[];
  /** The part that other files' imports can depend on. While it stays the same, they are not resolved again. */
  readonly shared: Shared;
};

export interface Sources<Found extends Outline> {
  readonly files: ProbeFiles;
  /** For every file of the language that was outlined, by path. */
  readonly shared: ReadonlyMap<string, Found['shared']>;
  readonly warnings: Diagnostic[];
}

export interface Resolver<Found extends Outline = Outline> {
  /** Files are asked about in order, but not all of them are. */
  importsOf(file: string, outline: Found): ImportRow[];
  /** All that it took from `shared`, if that changes much less often than `shared` does. */
  readonly basis?: JsonValue;
}

export interface Outlining<Found extends Outline> {
  /** `extension` has its dot, and is like `.d.ts` for a declaration file and `.config.ts` for a config. */
  outline(
    text: string,
    extension: string,
  ): Result<Found, ReadProblem> | Promise<Result<Found, ReadProblem>>;
}

export interface Resolving<Found extends Outline> {
  prepare(sources: Sources<Found>): Resolver<Found> | Promise<Resolver<Found>>;
}

/** Plain data and lazy imports, so that a cached run loads no parser. */
export interface Language<Found extends Outline = Outline> {
  readonly id: string;
  /** What `language_detection` calls its files. A `.ts` file that is really XML is none of them. */
  readonly names: readonly string[];
  /** Globs that go by the extension alone. */
  readonly sources: readonly string[];
  /** The files that say how its imports resolve. */
  readonly settings: readonly string[];
  /** Where the packages that it imports come from. */
  readonly ecosystem: EcosystemName;
  /** What `language_detection` calls the languages that can import its files, and are not read. */
  readonly unreadImporters?: readonly string[];
  /** Files of one unit use each other without an import. */
  unitOf?(path: string): string;
  /** Whether a file is run, with no import, for each file of the language below its folder. */
  readonly isLoadedImplicitly?: (path: string) => boolean;
  /** Where an import names a folder: whether that brings in this file. */
  isInFolderUnit?(path: string): boolean;
  /** Whether a source file of this name can say how imports resolve. */
  isConfig?(name: string): boolean;
  /** A native parser can crash, so it runs only in a child process. */
  readonly hasNativeParser?: boolean;
  loadOutlining(): Promise<Outlining<Found>>;
  loadResolving(): Promise<Resolving<Found>>;
}
