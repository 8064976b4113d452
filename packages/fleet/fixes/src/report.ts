import type { Gap } from '@codegenie/probes/facts';
import type { FileChange } from './files';

export interface PackageVersion {
  /** A purl type. */
  readonly ecosystem: string;
  readonly name: string;
  readonly version: string;
}

/** One vulnerability, under all of its names. */
export interface Flaw {
  readonly id: string;
  readonly aliases: readonly string[];
  readonly severity?: string | null;
  /** Such as `vulnerability` or `malware`. */
  readonly kind?: string;
  /** As `codegenie vulns` gives it. */
  readonly reach?: string;
  /** The first version without it, where the advisory names one. Only `FlawsOf` gives it. */
  readonly fixedIn?: string | null;
}

/** The flaws of any published version, whether or not it is in use. */
export type FlawsOf = (version: PackageVersion) => readonly Flaw[] | Promise<readonly Flaw[]>;

/** A flaw of a package version in one lock or manifest. */
export interface Finding extends Flaw {
  readonly package: PackageVersion;
  readonly file: string;
}

interface Subject {
  readonly package: PackageVersion;
  readonly file: string;
  /** Empty for an upgrade. */
  readonly advisories: readonly Flaw[];
}

/** An empty `from` is a package that was added, and an empty `to` one that was removed. */
export interface Movement {
  readonly name: string;
  readonly from: readonly string[];
  readonly to: readonly string[];
}

export interface RangeChange {
  readonly name: string;
  readonly file: string;
  readonly from: string;
  readonly to: string;
}

/** From the least to the most that a fix can touch. */
export type Strategy = 'lock' | 'parent' | 'range' | 'override';

export interface Fix extends Subject {
  /** Empty if nothing needs the package any more. */
  readonly to: readonly string[];
  readonly strategy: Strategy;
  /** The packages above it that had to move. */
  readonly through: readonly Movement[];
  readonly ranges: readonly RangeChange[];
  /** Every package that this fix moved, added or removed, as read from the result. */
  readonly moved: readonly Movement[];
  /** Such as `npm 11.19.1`. Null where the files were edited as text. */
  readonly tool: string | null;
  /** The checks that passed, each a short sentence. */
  readonly checks: readonly string[];
}

export interface Obstacle {
  /**
   * `declined` is a fix that was not tried, as when its tool is missing. `failed` is one that was
   * tried, and that the tool, the proof or the tests refused.
   */
  readonly reason:
    'no_fix' | 'blocked' | 'major' | 'malware' | 'unsupported' | 'declined' | 'failed';
  readonly message: string;
  readonly hint: string;
}

export interface Unfixed extends Subject, Obstacle {
  /** The moves that were declined, or that failed. */
  readonly planned?: readonly Movement[];
}

export interface FixPlan {
  /** The folder that `file` is relative to, everywhere. */
  readonly root: string;
  /** Each of these is proved, and is part of `changes`. */
  readonly fixes: readonly Fix[];
  readonly unfixed: readonly Unfixed[];
  /** What else a reviewer should know, such as what the tool changes by itself. */
  readonly notes: readonly string[];
  /** What could not be read, and could hold another copy or finding. */
  readonly gaps: readonly Gap[];
  readonly changes: readonly FileChange[];
}
