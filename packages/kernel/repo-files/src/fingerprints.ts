import { bareHex, identityDigest } from '@codegenie/hashing';
import { channel } from 'node:diagnostics_channel';
import { KeptBytes, type Allocate } from './kept-bytes';
import type { Listing } from './listing';
import type { MemoStore } from './parse-memo';

export const ABSENT = 'absent';
export const TOO_LARGE = 'too_large';
export const UNREADABLE = 'unreadable';

/** Hears once of a run that reads this many files, which is mostly a first one. An app can tune V8 for it. */
const MANY_READS = { count: 500, channel: channel('codegenie:many-reads') };

/** The SHA-256 of a file, or the word for why it has none. Each file is read at most once for it. */
export class Fingerprints {
  readonly #listing: Listing;
  readonly #memos: MemoStore | undefined;
  readonly #memoName: string;
  readonly #known: (string | undefined)[];
  /** Files that changed under us: their listed times no longer belong to their digest. */
  readonly #changed = new Set<number>();
  readonly #kept = new KeptBytes();
  #changes = 0;
  #reads = 0;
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

  async of(index: number, memory: 'own' | 'shared' = 'own'): Promise<string> {
    const known = this.#known[index];
    if (known !== undefined) return known;
    const allocate = memory === 'shared' ? this.#kept.allocateShared : undefined;
    const { fingerprint, bytes } = await this.read(index, allocate);
    if (bytes) this.#kept.offer(fingerprint, bytes);
    return fingerprint;
  }

  /** Takes over what another thread has read, unless this one has read the file too. */
  adopt(index: number, fingerprint: string, view: Uint8Array | undefined): void {
    if (this.#known[index] !== undefined) return;
    this.#known[index] = fingerprint;
    this.#memoIsBehind ||= this.#listing.contents.isMemorable(index);
    if (view) this.#kept.offer(fingerprint, Buffer.from(view.buffer, view.byteOffset, view.length));
  }

  /** The very bytes that this fingerprint was taken of, if they are still at hand. */
  keptBytesOf(fingerprint: string): Buffer | undefined {
    return this.#kept.get(fingerprint);
  }

  /** Reads the file as it is now. If that differs from what was known, the new state replaces it. */
  async read(index: number, allocate?: Allocate): Promise<{ fingerprint: string; bytes?: Buffer }> {
    if (index < 0) return { fingerprint: ABSENT };
    if (++this.#reads === MANY_READS.count) MANY_READS.channel.publish(true);
    const result = await this.#listing.contents.read(index, allocate);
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
