// What one package manager has to provide. The planner, the edits to declared ranges, the scratch
// copy, the proof and the writing of files are the same for all.
import type { EcosystemName, PackageRow } from '@codegenie/lockfiles';
import type { Files } from './files';
import type { Copy, Workbench } from './scratch/contract';
import type { Locked } from './snapshot';

export type { Copy, CopyOptions, FetchOptions, RunOptions, Workbench } from './scratch/contract';

export interface Recipe {
  /** The package manager's name, as a person writes it. */
  readonly name: string;
  readonly ecosystem: EcosystemName;
  /** Every program that it runs, with how to install it. */
  readonly programs: Readonly<Record<string, string>>;
  /** `file` is the one that a package's row cites: its lock, or its manifest where no lock has it. */
  handles(file: string, files: Files): boolean;
  /** Runs no program, so that a plan can be shown where the tool is missing. */
  open(file: string, files: Files, workbench: Workbench): Promise<Manager>;
}

export interface Requirement {
  readonly name: string;
  readonly range: string;
  /** The other name under which it is installed. */
  readonly alias?: string;
  /** The package shares this one with whoever asked for it. */
  readonly isPeer?: boolean;
  /** One of the project's overrides takes the place of `range`. */
  readonly isOverridden?: boolean;
}

export type Release = Pick<Locked, 'name' | 'version'>;

/** A range that binds a package without being one of its declarations, such as a constraint. */
export interface Limit {
  readonly file: string;
  readonly range: string;
}

/** What runs the packages. */
export interface Runtime {
  readonly name: 'Node' | 'Python';
  /** The range of it that a release asks for, if any. */
  rangeFor(name: string, version: string): Promise<string | undefined>;
}

/** What the planner needs to know of a registry and of its versions. Answers are remembered. */
export interface Registry {
  /** Every version that can be installed, in any order. */
  versionsOf(name: string): Promise<readonly string[]>;
  /** Whether the tool can be asked for this version even if that list lacks it. */
  takesUnlisted?(version: string): boolean;
  /** Whether the packages whose version is written in the same place have this one too. */
  suitsSharers?(row: Locked, version: string): Promise<boolean>;
  /** What is left out is taken to allow any version, and the tool then has the last word. */
  requirementsOf(name: string, version: string): Promise<readonly Requirement[]>;
  /** Whether a lock can hold several versions of one package. */
  readonly hasCopies?: boolean;
  /** Whether packages share all that they need, so that each requirement binds as a peer does. */
  readonly isFlat?: boolean;
  /** Whether the lock has no edge from a package to its peers. */
  readonly omitsPeers?: boolean;
  readonly runtime?: Runtime;
  /** Each has a default in `plan/rules.ts`. */
  readonly rules?: Partial<Rules>;
  /** The ranges to which the project's own overrides hold a package. */
  overridesOf?(name: string, files: Files): readonly { file: string; range: string }[];
  /** Whether one of those takes the place of what this release asks for. */
  isOverridden?(need: Requirement, parent: Release, files: Files): boolean;
  /** Where one installation is spread over several files: those that a copy has to agree with. */
  installedWith?(row: Locked): readonly string[];
  /** The ranges in those files on `name`, which is the copy itself or something that it needs. */
  limitsOn?(name: string, row: Locked, files: Files): readonly Limit[];
  /** The declarations that a copy's row does not cite, in the files that its own is made from. */
  declarationsOf?(row: Locked, files: Files): Promise<Locked['declared_by']>;
  /** Whether `relock` can make a package take a version that it does not ask for. */
  readonly canOverride?: boolean;
}

export interface Rules {
  allows(range: string, version: string): boolean;
  isPrerelease(version: string): boolean;
  isMajor(from: string, to: string): boolean;
  /** A declared range, rewritten in its own style to start at `version`. Undefined if it cannot be. */
  raise(range: string, version: string): string | undefined;
}

/** Who asks for a package, and for which range once the change is made. Null allows any version. */
export type Asker =
  | {
      readonly kind: 'project';
      readonly declaration: PackageRow['declared_by'][number];
      /** It differs from the declaration's if the change raises it. */
      readonly range: string | null;
    }
  | {
      readonly kind: 'package';
      readonly name: string;
      readonly version: string;
      readonly range: string | null;
      readonly alias?: string | undefined;
      readonly isPeer?: boolean | undefined;
      readonly isOverridden?: boolean | undefined;
    }
  | (Limit & { readonly kind: 'override'; readonly isConstraint?: boolean });

/** One locked copy goes to another version. */
export interface Move {
  readonly name: string;
  readonly from: string;
  readonly to: string;
  /** Those that get the new version. */
  readonly askers: readonly Asker[];
  /** Those among them whose range does not allow it, and that need a lasting override. */
  readonly forced: readonly Asker[];
}

export type Needs = ReadonlyMap<string, readonly string[]>;

/** A package manager, opened on one lock. It declines or fails by throwing a `CodegenieError`. */
export interface Manager extends Registry {
  /** Other files whose packages the planner has to see, and may move. */
  readonly joinedFiles?: readonly string[];
  /** Whether another file is made from this one. That file goes first, and changes both. */
  readonly isInput?: boolean;
  /** Checks that the tool is installed and suits the lock, and gives its name and version. */
  findTool?(): Promise<string>;
  /**
   * Gives the files with the lock rewritten. Declared ranges have been raised in `files` already,
   * so a manager without a lock leaves this out. It is first called with no moves, to see what the
   * tool changes by itself.
   */
  relock?(files: Files, moves: readonly Move[]): Promise<Files>;
  /** For files that record no edges: by name, the packages that each one can move with it. */
  needsIn?(files: Files): Promise<Needs>;
  /** What a reviewer should know of the whole change, such as a check that did not run. */
  notesOn?(before: Files, after: Files): readonly string[] | Promise<readonly string[]>;
  /** Runs the tool's own check that the lock is current, and gives the command that passed. */
  checkFrozen?(files: Files): Promise<string>;
  /** Installs the locked packages into `copy` for `--verify`, and runs none of their scripts. */
  install?(files: Files, copy: Copy): Promise<void>;
  /** As `CopyOptions.runs`, for the copy that `install` gets. */
  readonly installRuns?: string | undefined;
}
