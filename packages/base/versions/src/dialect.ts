export interface Order<Version> {
  compare(a: Version, b: Version): number;
}

/** How one ecosystem reads and orders versions, and where its ranges differ from the others'. */
export interface Dialect<Version> extends Order<Version> {
  parse(text: string): Version | undefined;
  /** Added to a release, it makes the earliest prerelease of it. */
  readonly earliest: string;
  /** A version with fewer numbers than this stands for all that start with them, even in `<=1.2`. */
  readonly wholeAt?: number;
  /** What a manifest means by a version with no operator, if not that version. */
  readonly bare?: '^' | '>=';
  /** These keep all but the last number written. The other tildes keep two numbers. */
  readonly pessimistic: readonly string[];
  /** In a manifest, `<2` lets in the prereleases of 2. */
  readonly admitsPrereleases?: boolean;
  /** A lock may hold `2.0.0-rc.1` for `>=2.0.0` (`always`), or only for `>=2` and `2.x` (`partial`). */
  readonly floorTakesPrereleases?: 'always' | 'partial';
  /** Puts a range whose syntax is the ecosystem's own into the shared one. */
  rewrite?(range: string): string;
  /** The last version that counts as equal to this one, if that is not itself. */
  lastEqual?(version: Version): Version;
}

export type Key = number | string | readonly Key[];

/** Item by item, with numbers before text, and a list before any longer one that it starts. */
export function compareKeys(a: Key, b: Key): number {
  if (typeof a === 'object' && typeof b === 'object') {
    for (const [index, item] of a.entries()) {
      const other = b[index];
      const order = other === undefined ? 1 : compareKeys(item, other);
      if (order !== 0) return order;
    }
    return a.length - b.length;
  }
  if (typeof a !== typeof b) return typeof a === 'number' ? -1 : 1;
  return a < b ? -1 : Number(a > b);
}

export function numberOrText(part: string): number | string {
  return /^\d+$/.test(part) ? Number(part) : part;
}

export function withoutLastZeros<Part>(parts: readonly Part[]): Part[] {
  return parts.slice(0, parts.findLastIndex((part) => part !== 0) + 1);
}

/** `1.2` and `1.2.0` get the same key. */
export function releaseKey(dotted: string): number[] {
  return withoutLastZeros(dotted.split('.').map(Number));
}
