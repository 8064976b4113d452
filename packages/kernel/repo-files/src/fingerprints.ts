import { bareHex, identityDigest } from '@codegenie/hashing';
import type { Listing } from './listing';
import type { MemoStore } from './parse-memo';

export const ABSENT = 'absent';
export const TOO_LARGE = 'too_large';
export const UNREADABLE = 'unreadable';

/** How much of what was read for fingerprints is kept, to save the parsers reading it again. */
const KEPT = { bytes: 48 * 2 ** 20, bytesPerFile: 2 ** 19 };

/** The SHA-256 of a file, or the word for why it has none. Each file is read at most once for it. */
export class Fingerprints {
  readonly #listing: Listing;
  readonly #memos: MemoStore | undefined;
  readonly #memoName: string;
  readonly #known: (string | undefined)[];
  /** Files that changed under us: their listed times no longer belong to their digest. */
  readonly #changed = new Set<number>();
  /** By fingerprint. */
  readonly #kept = new Map<string, Buffer>();
  #keptBytes = 0;
  #changes = 0;
  #memoIsBehind = false;

  constructor(listing: Listing, memos: MemoStore | undefined) {
    this.#listing = listing;
    this.#memos = memos;
    this.#memoName = `${listing.contents.memoKind}-${bareHex(identityDigest(listing.root)).slice(0, 16)}`;
    this.#known = listing.contents.recall(memos?.read(this.#memoName));
  }

  /** How many times a file was found to differ from its fingerprint. */
  get changes(): number {
    return this.#changes;
  }

  /** The position of a path in the listing, or -1. */
  indexOf(path: string): number {
    const { files } = this.#listing;
    let low = 0;
    let high = files.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((files[middle]?.path ?? '') < path) low = middle + 1;
      else high = middle;
    }
    return files[low]?.path === path ? low : -1;
  }

  known(index: number): string | undefined {
    return this.#known[index];
  }

  async of(index: number): Promise<string> {
    const known = this.#known[index];
    if (known !== undefined) return known;
    const { fingerprint, bytes } = await this.read(index);
    if (bytes && bytes.length <= KEPT.bytesPerFile && this.#keptBytes < KEPT.bytes) {
      this.#kept.set(fingerprint, bytes);
      this.#keptBytes += bytes.length;
    }
    return fingerprint;
  }

  /** The very bytes that this fingerprint was taken of, if they are still at hand. */
  keptBytesOf(fingerprint: string): Buffer | undefined {
    return this.#kept.get(fingerprint);
  }

  /** Reads the file as it is now. If that differs from what was known, the new state replaces it. */
  async read(index: number): Promise<{ fingerprint: string; bytes?: Buffer }> {
    if (index < 0) return { fingerprint: ABSENT };
    const result = await this.#listing.contents.read(index);
    const failure =
      !result.ok && (result.problem === TOO_LARGE || result.problem === UNREADABLE)
        ? result.problem
        : ABSENT;
    const fingerprint = result.ok ? identityDigest(result.value) : failure;
    const before = this.#known[index];
    if (before !== fingerprint) {
      if (before !== undefined) {
        this.#changed.add(index);
        this.#changes += 1;
      }
      this.#memoIsBehind ||= result.ok && this.#listing.contents.isMemorable(index);
      this.#known[index] = fingerprint;
    }
    return { fingerprint, bytes: result.ok ? result.value : undefined };
  }

  async save(): Promise<void> {
    if (!this.#memos || !this.#memoIsBehind) return;
    const { contents } = this.#listing;
    const entries: [number, string][] = [];
    this.#known.forEach((digest, index) => {
      if (digest?.startsWith('sha256:') && contents.isMemorable(index) && !this.#changed.has(index))
        entries.push([index, digest]);
    });
    this.#memoIsBehind = false;
    await this.#memos.write(this.#memoName, contents.encode(entries));
  }
}
