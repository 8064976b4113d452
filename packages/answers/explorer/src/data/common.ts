// What both pages hold. All of it is JSON, and all its text is somebody else's.

export interface Place {
  readonly file: string;
  readonly line?: number | null;
}

/** Something that could not be seen. */
export interface Doubt {
  /** It completes "Not known: ". */
  readonly message: string;
  /** It completes "To settle it, ". */
  readonly remedy: string;
  readonly places: readonly (Place & { readonly repository?: string })[];
}

/** Where a flaw's package is, and how near to the code that ships. */
export interface Occurrence extends Place {
  readonly repository?: string;
  readonly reach: string;
  readonly evidence?: Place;
  readonly state?: 'possible' | 'ignored';
}

/** One flaw in one version of a package. */
export interface Flaw {
  readonly id: string;
  readonly aliases: readonly string[];
  readonly summary: string | null;
  readonly url: string | null;
  readonly severity: string;
  readonly kind: string;
  readonly isExploited: boolean;
  readonly ecosystem: string;
  readonly name: string;
  /** Or the declared range. */
  readonly version: string;
  readonly fix: string | null;
  readonly occurrences: readonly Occurrence[];
}

export interface Vulnerabilities {
  /** Worst first. */
  readonly flaws: readonly Flaw[];
  /** The ecosystems in which finding none means that none is known. */
  readonly checked: readonly string[];
  /** There was a store of them, even if it had nothing to be checked against. */
  readonly hasAdvisories?: boolean;
  readonly doubts: readonly Doubt[];
  readonly warnings: readonly string[];
}

/** A version of a package, on either page. */
export interface Versioned {
  /** No file that was read gives it, so finding no flaw proves nothing. */
  readonly isUnread?: true;
}
