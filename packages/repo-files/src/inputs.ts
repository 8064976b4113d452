import { contentDigest } from '@codegenie/hashing';
import { compileGlobs } from '@codegenie/path-patterns';
import type { ListingReport } from '@codegenie/probe-contract';
import { ABSENT, type Fingerprints } from './fingerprints';
import type { Listing } from './listing';
import { createPace } from './pace';

const NAMES = 'names:';
const GIT_HEAD = 'git:head';
const LISTING_REPORT = 'listing:report';

/** A probe's declared inputs, as they were when it was keyed. */
export interface Inputs {
  readonly digest: string;
  /** Sorted. */
  readonly paths: readonly string[];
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

export async function selectInputs(
  declared: readonly string[],
  listing: Listing,
  known: Fingerprints,
): Promise<Inputs> {
  const { content, names } = splitDeclared(declared);
  const wantsContent = compileGlobs(content);
  const wantsName =
    names.length === 1 && names[0] === '**' ? (): boolean => true : compileGlobs(names);
  const [paths, fingerprints, pace] = [[] as string[], [] as string[], createPace()];
  for (let index = 0; index < listing.files.length; index += 1) {
    const path = listing.files[index]?.path ?? '';
    const isContent = wantsContent(path);
    if (!isContent && !wantsName(path)) continue;
    if (isContent && known.known(index) === undefined && pace.isDue()) await pace.rest();
    const fingerprint = isContent ? (known.known(index) ?? (await known.of(index))) : '';
    if (fingerprint === ABSENT) continue;
    paths.push(path);
    fingerprints.push(fingerprint);
  }
  const gitCommit = declared.includes(GIT_HEAD) ? listing.gitCommit : null;
  const report = declared.includes(LISTING_REPORT)
    ? { gaps: listing.gaps, warnings: listing.warnings }
    : undefined;
  // No path is empty or holds a NUL, and the count comes first, so the pairs can be read back.
  const header = JSON.stringify([paths.length, gitCommit, report ?? null]);
  const digest = contentDigest(`${header}\0${paths.join('\0')}\0${fingerprints.join('\0')}`);
  return { digest, paths, fingerprints, gitCommit, report };
}
