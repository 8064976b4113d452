// All that is particular to one ecosystem. A descriptor is plain data, small pure functions and lazy
// imports, since even a cached run loads every one.
import type { FileReader, JsonValue } from '@codegenie/probe-contract';
import type { Scheme } from '@codegenie/versions';
import type { AddOnReader, Reader } from './model';
import type { Claim, Survey } from './testing/survey';

/** Globs, by the id of the format that reads them. */
type FormatFiles = Readonly<Record<string, readonly string[]>>;

/**
 * Kind → frameworks. An entry is a framework's name, followed by the packages that mean it if they
 * are called otherwise. A framework that is known by a marker has an entry too.
 */
export type FrameworkTable = Readonly<Record<string, readonly string[]>>;

/** An import is of a package when one of its `keysOf` is among the package's `importedAs`. */
export interface ImportRules {
  /** `name` is the package's own, or an alias that a project gives it. A lock may list its `namespaces`. */
  importedAs(name: string, namespaces?: readonly string[]): readonly string[];
  /** Looser than `importedAs`. Such a key counts only if no package has it by that rule. */
  guessedAs?(name: string): readonly string[];
  /** The most specific first. `root` is what the code map takes for the imported package. */
  keysOf(specifier: string, root: string): readonly string[];
  /** Code can also import what the projects in the folders above its own have installed. */
  readonly seesFoldersAbove?: true;
  /** The files that are compiled without the packages for development, and which of some packages they can import. */
  readonly shipped?: {
    readonly files: RegExp;
    among<Row extends { readonly scope: string; readonly file: string }>(rows: Row[]): Row[];
  };
}

/** A rarer tool with the same packages, such as sbt with Maven's. Its code is loaded only where it is used. */
export interface AddOn {
  /** Its projects' `packageManager`. */
  readonly tool: string;
  /** Globs of the files that call for it. They are among the ecosystem's own too. */
  readonly files: readonly string[];
  load(): Promise<{ readonly reader: AddOnReader }>;
  /** With this, the ecosystem's conventions do not see its projects. */
  loadTests?(): Promise<{ findTests(survey: Survey): Promise<Claim[]> }>;
}

export interface Ecosystem<Id extends string = string> {
  /** Its purl type. */
  readonly id: Id;
  /** What people also call it, as in `pip:flask`. */
  readonly aliases: readonly string[];
  /** The runtimes that its projects run on, as `build_system` names them. */
  readonly runtimes: readonly string[];
  readonly files: {
    readonly manifests: FormatFiles;
    readonly locks: FormatFiles;
    /** These matter only by being there. */
    readonly markers: readonly string[];
    /** These are not read, but a change to one can change the build. */
    readonly settings?: readonly string[];
  };
  readonly versions: Scheme;
  /** Its name in OSV's advisories. Absent where OSV has no feed for it. */
  readonly osv?: string;
  /** Two names are of one package if this makes them the same. */
  canonicalName(name: string): string;
  /** What stands in a name for the slashes of its purl, if they do not. */
  readonly separator?: string;
  /** Its purls spell the canonical name. Others keep the name as the registry has it. */
  readonly hasCanonicalPurls?: true;
  /** The publisher's part of a name and the rest, where a name has the two. */
  splitName?(name: string): { readonly group: string; readonly name: string } | undefined;
  /** People call a package by its name without the group. */
  readonly isGroupOptional?: true;
  /** Absent where its languages' imports are not read. */
  readonly imports?: ImportRules;
  /** The code map does not read its languages. Their imports come from their symbols, when an answer asks. */
  readonly importsOnDemand?: true;
  /** The languages that can import its packages and whose imports are not read, as a sentence names them. */
  readonly unreadImports?: string;
  readonly frameworks: FrameworkTable;
  /** What a package is looked up by in `frameworks`, if not by its canonical name alone. */
  frameworkKeys?(name: string): readonly string[];
  readonly tests: {
    /** Without a file that ends in one of these, the conventions are not loaded. */
    readonly extensions: readonly string[];
    /** Globs of most test files, so that they are fingerprinted up front. Any other may be read too. */
    readonly usual: readonly string[];
    load(): Promise<{
      findTests(survey: Survey): Promise<Claim[]>;
      /** What `findTests` reads the usual files with. An edit that leaves its result alone costs no new search. */
      readonly source?: FileReader<JsonValue>;
    }>;
  };
  load(): Promise<{ readonly reader: Reader }>;
  readonly addOns?: readonly AddOn[];
}
