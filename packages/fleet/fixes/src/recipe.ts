// What one package manager has to provide. The planner, the edits to declared ranges, the scratch
// copy, the proof and the writing of files are the same for all.
import type { Environment } from '@codegenie/exec-allowlist';
import type { EcosystemName, PackageRow } from '@codegenie/lockfiles';
import type { Files } from './files';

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
}

/** What the planner needs to know of a registry and of its versions. Answers are remembered. */
export interface Registry {
  /** Every version that can be installed, in any order. */
  versionsOf(name: string): Promise<readonly string[]>;
  /** What is left out is taken to allow any version, and the tool then has the last word. */
  requirementsOf(name: string, version: string): Promise<readonly Requirement[]>;
  /** Whether a lock can hold several versions of one package. */
  readonly hasCopies?: boolean;
  /** Whether packages share all that they need, so that each requirement binds as a peer does. */
  readonly isFlat?: boolean;
  /** Whether the lock has no edge from a package to its peers. */
  readonly omitsPeers?: boolean;
  /** Each has a default in `plan/rules.ts`. */
  readonly rules?: Partial<Rules>;
  /** The ranges to which the project's own overrides hold a package. */
  overridesOf?(name: string, files: Files): readonly { file: string; range: string }[];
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
    }
  | { readonly kind: 'override'; readonly file: string; readonly range: string };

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

export interface Workbench {
  /** The user's own, in which to look for their registry settings. No tool inherits it. */
  readonly env: Environment;
  readonly home: string;
  /** The body of a GET, or undefined for a 404. It goes through the user's proxy. */
  fetch(url: string, options?: FetchOptions): Promise<Buffer | undefined>;
  /** Gives `work` an empty folder, and removes it afterwards. */
  inCopy<Value>(work: (copy: Copy) => Promise<Value>, options?: CopyOptions): Promise<Value>;
}

export interface FetchOptions {
  readonly headers?: Readonly<Record<string, string>>;
  /** Certificates in PEM, trusted on top of Node's. */
  readonly ca?: string | undefined;
  readonly proxy?: string | undefined;
}

export interface CopyOptions {
  /**
   * Says which of the repository's code the tool cannot help running, such as "its Gemfile".
   * Programs then run in the sandbox. Where there is none, the fix is declined with this reason.
   */
  readonly runs?: string | undefined;
}

/** A scratch folder that stands for the repository. It holds only what is written to it. */
export interface Copy {
  readonly path: string;
  /** The tool's `HOME`, which starts empty. */
  readonly home: string;
  /** For downloads. It lasts for the whole run. */
  readonly cache: string;
  /** If set, the repository's code runs here, so no credential may be written or passed. */
  readonly isUntrusted: boolean;
  /** `file` is relative to `path`, or is absolute and inside `home`. */
  write(file: string, content: string | Uint8Array): void;
  read(file: string): Buffer;
  /** Gives what the program printed, and throws its complaint if it fails. */
  run(program: string, args: readonly string[], options?: RunOptions): Promise<string>;
}

export interface RunOptions {
  /** Relative to the copy. */
  readonly cwd?: string;
  /** On top of PATH, HOME, and the user's locale, proxy and certificates. */
  readonly env?: Environment;
  /** More folders that a sandboxed program may read. */
  readonly readable?: readonly string[];
}
