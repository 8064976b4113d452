// What is kept of an OSV record. It is a stored format: a change needs a new version in `store/layout.ts`.

export type EventKind = 'introduced' | 'fixed' | 'last_affected' | 'limit';

export type RangeEvent = readonly [kind: EventKind, version: string];

/** Code that an advisory names. */
export interface AffectedCode {
  /** What has to be imported to reach it, where the advisory says. */
  readonly path?: string;
  /** Qualified, as in `net/http.Server.Serve`, `lodash.template` or `regex.Regex.new`. */
  readonly functions: readonly string[];
}

export interface Affected {
  /** A purl type, or `github-actions`. */
  readonly ecosystem: string;
  readonly name: string;
  /** Ranges of commits are left out. */
  readonly ranges?: readonly (readonly RangeEvent[])[];
  /** Only those that no range holds. */
  readonly versions?: readonly string[];
  readonly code?: readonly AffectedCode[];
  /** RustSec's `unmaintained`, `unsound` or `notice`. */
  readonly informational?: string;
}

export interface Advisory {
  readonly id: string;
  readonly aliases?: readonly string[];
  readonly summary?: string;
  /** In ISO form. */
  readonly modified?: string;
  /** The highest of its CVSS vectors. */
  readonly score?: number;
  /** Its publisher's word for the severity, in lower case. */
  readonly rating?: string;
  readonly url?: string;
  readonly withdrawn?: true;
  /** The folder of OSV's bucket that it came from. */
  readonly feed?: string;
  readonly affected: readonly Affected[];
}

/** People type an id in any case. */
export function idKey(id: string): string {
  return id.toUpperCase();
}
