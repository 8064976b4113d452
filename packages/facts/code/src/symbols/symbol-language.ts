// All that the `symbols` probe knows about one language. The resolver is the same for all of them, so a
// language gives only its rules, a reader for its syntax, and a way to link its imports.
import type { Result } from '@codegenie/errors';
import type { EcosystemName } from '@codegenie/lockfiles/ecosystems';
import type { JsonValue, ReadProblem } from '@codegenie/probe-contract';
import type { ReadFile, Rules } from '@codegenie/symbols/building';
import type { Language, Outline, Sources } from '../language';
import type { Resolution } from '../resolution';

export type FileSymbols<Shared extends JsonValue = JsonValue> = ReadFile & {
  /** The part that the linking of other files' imports can depend on. */
  readonly shared: Shared;
};

export interface SymbolReading {
  /** `extension` is as for an outline, or `''` for a part of the library. */
  read(text: string, extension: string): Promise<Result<FileSymbols, ReadProblem>>;
}

export interface Linker {
  /** One for each specifier that the file's reader gave to `module`. */
  link(file: string, specifiers: readonly string[]): Resolution[];
  /** The folder or file of the repository that a package from outside may be a copy of. */
  homeOf?(name: string, specifier: string, importer: string): string | undefined;
  /** All that it took from `shared`, if that changes much less often than `shared` does. */
  readonly basis?: JsonValue;
}

export interface Linking<Shared extends JsonValue = JsonValue> {
  prepare(sources: Sources<Outline<Shared>>): Linker | Promise<Linker>;
}

/** Plain data and lazy imports, so that a cached run loads no parser. */
export interface SymbolLanguage extends Pick<
  Language,
  'id' | 'names' | 'sources' | 'settings' | 'isConfig' | 'hasNativeParser'
> {
  /** Where the packages that it imports come from. */
  readonly ecosystem?: EcosystemName;
  /** What it writes between the parts of a qualified name, if not a dot. */
  readonly separator?: string;
  /** Whether a folder named `Fixtures` is a namespace, and so holds code that the tests run. */
  readonly hasFixturesNamespace?: boolean;
  /** Whether vendored code is read where an import leads to it by its path. It may be the repository's own after all. */
  readonly readsImportedVendored?: boolean;
  readonly rules: Rules;
  loadReading(): Promise<SymbolReading>;
  /** The types of the standard library that values pass through, declared in the language itself. */
  loadLibrary?(): Promise<{ readonly library: readonly string[] }>;
  /** Absent where imports name namespaces, which the resolver finds by itself. */
  loadLinking?(): Promise<Linking>;
}
