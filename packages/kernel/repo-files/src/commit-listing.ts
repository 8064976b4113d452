import { compareText, type Gap } from '@codegenie/probe-contract';
import type { Commit } from './commit';
import { commitContents } from './commit-contents';
import { decodeRecords } from './file-names';
import { exclusionTest, trackedTest, type Listing, type ListingOptions } from './listing';
import { MAX_FILE_BYTES } from './survey';

/** Lists a commit as a clean checkout of it would be listed, without touching the work tree. */
export async function listCommit(
  root: string,
  commit: Commit,
  options: ListingOptions,
): Promise<Listing> {
  const isExcluded = exclusionTest(root, options);
  const entries = commit.entries
    .filter(({ path }) => !isExcluded(path))
    .sort((a, b) => compareText(a.path, b.path));
  const files = entries.filter(({ kind }) => kind === 'file');
  const gaps = entries.flatMap(({ path, kind, size }): Gap[] => {
    if (kind !== 'file') return [{ file: path, reason: kind }];
    return size > MAX_FILE_BYTES ? [{ file: path, reason: 'too_large' }] : [];
  });
  // Whether a cache on disk can be trusted depends on what is checked out, not on this commit.
  const index = options.git.isBare ? undefined : await options.git.query('tracked');
  const tracked = index
    ? decodeRecords(index.stdout).map((record) => record.slice(record.indexOf('\t') + 1))
    : [];
  const isTracked = trackedTest(root, index && index.exitCode !== 0 ? ['.codegenie'] : tracked);
  return {
    root,
    gitCommit: commit.id,
    files,
    gaps,
    warnings: [],
    escapingLinks: [],
    contents: commitContents(commit, files),
    isTracked,
  };
}
