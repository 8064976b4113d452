import { identityDigest } from '@codegenie/hashing';
import type { ListingReport } from '@codegenie/probe-contract';
import { ABSENT, type Fingerprints } from './fingerprints';
import type { Listing } from './listing';
import { createPace } from './pace';
import { PathTable } from './path-table';

const NAMES = 'names:';
const GIT_HEAD = 'git:head';
const LISTING_REPORT = 'listing:report';

/** A probe's declared inputs, as they were when it was keyed. */
export interface Inputs {
  readonly digest: string;
  /** Sorted. */
  readonly paths: readonly string[];
  /** The same paths, for looking up. */
  readonly table: PathTable;
  /** For each path, its fingerprint, or `''` if only its name was declared. */
  readonly fingerprints: readonly string[];
  /** Null unless `git:head` was declared. */
  readonly gitCommit: string | null;
  readonly report: ListingReport | undefined;
}

function splitDeclared(declared: readonly string[]): { content: string[]; names: string[] } {
  const globs = declared.filter((input) => input !== GIT_HEAD && input !== LISTING_REPORT);
  const isNames = (input: string): boolean =>
    input.startsWith(NAMES) || input.startsWith(`!${NAMES}`);
  return {
    content: globs.filter((input) => !isNames(input)),
    names: globs.filter(isNames).map((input) => input.replace(NAMES, '')),
  };
}

/** The positions of the files whose content is declared. */
export function contentsAmong(all: PathTable, declared: readonly string[]): number[] {
  return all.matching(splitDeclared(declared).content);
}

/** A function from declared inputs to `Inputs`. What is the same for every probe is worked out once. */
export function inputSelector(
  listing: Listing,
  all: PathTable,
  known: Fingerprints,
): (declared: readonly string[]) => Promise<Inputs> {
  const allPaths = all.paths;

  async function fingerprintsAt(positions: readonly number[]): Promise<string[]> {
    const found = new Array<string>(allPaths.length);
    const pace = createPace();
    for (const position of positions) {
      const remembered = known.known(position);
      if (remembered === undefined && pace.isDue()) await pace.rest();
      found[position] = remembered ?? (await known.of(position));
    }
    return found;
  }

  return async (declared) => {
    const { content, names } = splitDeclared(declared);
    const found = await fingerprintsAt(all.matching(content));
    for (const position of all.matching(names)) found[position] ??= '';
    const paths: string[] = [];
    const fingerprints: string[] = [];
    found.forEach((fingerprint, position) => {
      if (fingerprint === ABSENT) return;
      paths.push(allPaths[position] ?? '');
      fingerprints.push(fingerprint);
    });
    const gitCommit = declared.includes(GIT_HEAD) ? listing.gitCommit : null;
    const report = declared.includes(LISTING_REPORT)
      ? { gaps: listing.gaps, warnings: listing.warnings }
      : undefined;
    const table = paths.length === allPaths.length ? all : new PathTable(paths);
    // The fingerprints are in the paths' order, so the pairs can be read back.
    const digest = identityDigest(
      `${JSON.stringify([table.digest, gitCommit, report ?? null])}\0${fingerprints.join('\0')}`,
    );
    return { digest, paths: table.paths, table, fingerprints, gitCommit, report };
  };
}
