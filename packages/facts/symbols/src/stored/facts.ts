// What the `symbols` probe stores. Nothing in it depends on a second source file, so an edit changes
// only the rows of its own file. Names are resolved when a question is asked.
import type { Role } from '@codegenie/probe-contract';
import type { Rules } from '../model/rules';
import type { PackedUnit } from './layout';
import type { Provided } from './pack';

export type FileEntry = { file: string; language: string; role: Role; provided: Provided[] };

export type BatchEntry = {
  files: FileEntry[];
  /** A filter of every name that these files declare or use. */
  names: string;
};

/** Where one specifier leads: to a file or folder of the repository, to a package, or nowhere. */
export type Link = {
  specifier: string;
  target: string | null;
  package: string | null;
  /** The folder or file of the repository that this package may be a copy of. */
  home?: string;
};

export type LanguageEntry = {
  language: string;
  rules: Rules;
  /** The types of its standard library that decide what a chain of calls gives. */
  library: { unit: PackedUnit; provided: Provided[] }[];
};

/** The lists that have a row for each file. */
export interface RowsByFile extends PackedUnit {
  readonly descriptions: string[];
  readonly links: Link[];
}

/** The JSON of a row, as a string or as bytes. */
export interface RowText {
  toString(): string;
}

export interface StoredSymbols {
  readonly languages: readonly LanguageEntry[];
  readonly batches: readonly BatchEntry[];
  /** A batch's rows in one list. Only this opens a shard. */
  rowsOf(list: keyof RowsByFile, batch: number): readonly RowText[];
}
