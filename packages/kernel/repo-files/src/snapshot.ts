import { identityDigest } from '@codegenie/hashing';
import type { Fingerprints } from './fingerprints';
import type { Listing } from './listing';
import { createPace } from './pace';
import type { PathTable } from './path-table';

/** All that any probe's inputs were made from. While it holds, no glob needs matching to know that no input changed. */
export type FilesSnapshot = {
  readonly listingDigest: string;
  /** A `1` for each listed file that was fingerprinted, and a `0` for each other. */
  readonly fingerprinted: string;
  readonly fingerprintsDigest: string;
};

function listingDigestOf({ gitCommit, gaps, warnings }: Listing, all: PathTable): string {
  return identityDigest(JSON.stringify([gitCommit, gaps, warnings, all.digest]));
}

/** Undefined if a file changed during the run: some probe may then have been keyed on what it held before. */
export function takeSnapshot(
  listing: Listing,
  all: PathTable,
  fingerprints: Fingerprints,
): FilesSnapshot | undefined {
  if (fingerprints.changes > 0) return undefined;
  const known = listing.files.map((_, position) => fingerprints.known(position));
  return {
    listingDigest: listingDigestOf(listing, all),
    fingerprinted: known.map((one) => (one === undefined ? '0' : '1')).join(''),
    fingerprintsDigest: identityDigest(known.filter((one) => one !== undefined).join()),
  };
}

export async function matchesSnapshot(
  snapshot: FilesSnapshot,
  listing: Listing,
  all: PathTable,
  fingerprints: Fingerprints,
): Promise<boolean> {
  if (snapshot.listingDigest !== listingDigestOf(listing, all)) return false;
  const now: string[] = [];
  const pace = createPace();
  for (let position = 0; position < snapshot.fingerprinted.length; position += 1) {
    if (snapshot.fingerprinted[position] !== '1') continue;
    const known = fingerprints.known(position);
    if (known === undefined && pace.isDue()) await pace.rest();
    now.push(known ?? (await fingerprints.of(position)));
  }
  return identityDigest(now.join()) === snapshot.fingerprintsDigest;
}
