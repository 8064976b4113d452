export type Change = {
  readonly topic: string;
  readonly change: 'added' | 'removed' | 'changed';
  readonly name: string;
  /** A copy of a package that no project declares. */
  readonly transitive: boolean;
  /** Only the values that differ. */
  readonly before: readonly string[];
  readonly after: readonly string[];
  /** On the newer side, unless it was removed. */
  readonly file: string;
  readonly line: number | null;
};
