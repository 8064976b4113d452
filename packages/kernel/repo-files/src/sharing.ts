// How two threads come to see the same files of a work tree. One sends the other its listing, both
// take files to read from one queue, and then each adopts what the other has read.
import { readerOf } from './contents';
import type { Fingerprints } from './fingerprints';
import { contentsAmong } from './inputs';
import type { Listing } from './listing';
import { createPace } from './pace';
import type { PathTable } from './path-table';

const FILES_PER_TURN = 64;

/** This and the next two survive `postMessage`. The paths are one string, which is quick to copy. */
export interface SentListing extends Pick<
  Listing,
  'root' | 'gitCommit' | 'gaps' | 'warnings' | 'escapingLinks'
> {
  readonly paths: string;
  readonly sizes: readonly number[];
}

export interface ReadingQueue {
  /** In the listing. */
  readonly positions: readonly number[];
  /** How many have been taken, in shared memory. */
  readonly taken: Int32Array;
}

/** By position in the listing. A file may have a fingerprint and no bytes. */
export interface KnownFiles {
  readonly fingerprints: readonly (string | undefined)[];
  readonly bytes: readonly (Uint8Array | undefined)[];
}

export interface FileSharing {
  sendableListing(): SentListing;
  /** The files that `select` would have to read for these inputs. */
  queueFor(declaredInputs: readonly string[]): ReadingQueue;
  /** Reads until the queue is empty, and gives all that this thread then knows. */
  readFrom(queue: ReadingQueue): Promise<KnownFiles>;
  adopt(known: KnownFiles): void;
}

export function sharingOf(listing: Listing, all: PathTable, own: Fingerprints): FileSharing {
  return {
    sendableListing(): SentListing {
      const { root, gitCommit, gaps, warnings, escapingLinks, files } = listing;
      const sizes = files.map(({ size }) => size);
      return { root, gitCommit, gaps, warnings, escapingLinks, paths: all.paths.join('\0'), sizes };
    },
    queueFor: (declaredInputs) => ({
      positions: contentsAmong(all, declaredInputs).filter((at) => own.known(at) === undefined),
      taken: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)),
    }),
    async readFrom({ positions, taken }): Promise<KnownFiles> {
      const pace = createPace();
      for (let at; (at = Atomics.add(taken, 0, FILES_PER_TURN)) < positions.length;) {
        for (const position of positions.slice(at, at + FILES_PER_TURN))
          await own.of(position, 'shared');
        if (pace.isDue()) await pace.rest();
      }
      const fingerprints = all.paths.map((_, position) => own.known(position));
      return { fingerprints, bytes: fingerprints.map((one) => own.keptBytesOf(one ?? '')) };
    },
    adopt: ({ fingerprints, bytes }) =>
      fingerprints.forEach((fingerprint, position) => {
        if (fingerprint !== undefined) own.adopt(position, fingerprint, bytes[position]);
      }),
  };
}

/** The listing on the other side, where no fingerprint is remembered. */
export function receivedListing({ paths, sizes, ...rest }: SentListing): Listing {
  const files = paths.split('\0', sizes.length).map((path, at) => ({ path, size: sizes[at] ?? 0 }));
  return {
    ...rest,
    files,
    isTracked: () => false,
    contents: {
      memoKind: 'received',
      read: readerOf(rest.root, files),
      isMemorable: () => false,
      recall: () => files.map(() => undefined),
      encode: () => Buffer.alloc(0),
    },
  };
}
