import { bareHex, contentDigest, identityDigest } from '@codegenie/hashing';
import { readFile } from '@codegenie/safe-fs';
import { diskPath } from './file-names';
import type { Listing } from './listing';
import type { MemoStore } from './parse-memo';
import { encodeStatMemo, hasSettled, recallDigests, type Remembered } from './stat-memo';
import { MAX_FILE_BYTES } from './survey';

export const ABSENT = 'absent';
export const TOO_LARGE = 'too_large';
export const UNREADABLE = 'unreadable';

/** A file's content digest, or the word for why it has none. Each file is read at most once for it. */
export class Fingerprints {
  readonly #listing: Listing;
  readonly #memos: MemoStore | undefined;
  readonly #memoName: string;
  readonly #known: (string | undefined)[];
  /** Files that changed under us: their listed times no longer belong to their digest. */
  readonly #changed = new Set<number>();
  #memoIsBehind = false;

  constructor(listing: Listing, memos: MemoStore | undefined) {
    this.#listing = listing;
    this.#memos = memos;
    this.#memoName = `stat-v1-${bareHex(identityDigest(listing.root)).slice(0, 16)}`;
    this.#known = recallDigests(memos?.read(this.#memoName), listing.files);
  }

  /** The position of a path in the listing, or -1. */
  indexOf(path: string): number {
    const { files } = this.#listing;
    let [low, high] = [0, files.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((files[middle]?.path ?? '') < path) low = middle + 1;
      else high = middle;
    }
    return files[low]?.path === path ? low : -1;
  }

  isKnown(index: number): boolean {
    return this.#known[index] !== undefined;
  }

  of(index: number): string {
    return this.#known[index] ?? this.read(index).fingerprint;
  }

  /** Reads the file as it is now. If that differs from what was known, the new state replaces it. */
  read(index: number): { fingerprint: string; bytes?: Buffer } {
    const file = this.#listing.files[index];
    if (!file) return { fingerprint: ABSENT };
    const result = readFile(diskPath(this.#listing.root, file.path), MAX_FILE_BYTES);
    const failure =
      !result.ok && (result.problem === TOO_LARGE || result.problem === UNREADABLE)
        ? result.problem
        : ABSENT;
    const fingerprint = result.ok ? contentDigest(result.value) : failure;
    const before = this.#known[index];
    if (before !== fingerprint) {
      if (before !== undefined) this.#changed.add(index);
      this.#memoIsBehind ||= result.ok && hasSettled(file, this.#listing.startedAtMs);
      this.#known[index] = fingerprint;
    }
    return { fingerprint, bytes: result.ok ? result.value : undefined };
  }

  async save(): Promise<void> {
    if (!this.#memos || !this.#memoIsBehind) return;
    const entries: Remembered[] = [];
    this.#listing.files.forEach((file, index) => {
      const digest = this.#known[index];
      const isTrusted = hasSettled(file, this.#listing.startedAtMs) && !this.#changed.has(index);
      if (isTrusted && digest?.startsWith('blake3:')) entries.push([file, digest]);
    });
    this.#memoIsBehind = false;
    await this.#memos.write(this.#memoName, encodeStatMemo(entries));
  }
}
