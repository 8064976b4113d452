import { CodegenieError } from '@codegenie/errors';
import type { Git } from '@codegenie/exec-allowlist';
import { compilePathList } from '@codegenie/path-patterns';
import { compareText, type ListingReport } from '@codegenie/probe-contract';
import { isInside } from '@codegenie/safe-fs';
import { opendirSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { diskContents, type Contents } from './contents';
import { diskPath, isAtOrBelow } from './file-names';
import { listWithGit } from './git-listing';
import { createPace } from './pace';
import { Survey } from './survey';

export interface Listing extends ListingReport {
  readonly root: string;
  readonly gitCommit: string | null;
  /** Sorted by path. */
  readonly files: readonly { readonly path: string; readonly size: number }[];
  /** The symbolic links that point out of the folder. Like all links, they are not followed. */
  readonly escapingLinks: readonly string[];
  readonly contents: Contents;
  /** Whether git tracks anything at or below this absolute path. */
  isTracked(path: string): boolean;
}

export interface ListingOptions {
  readonly git: Git;
  /** Patterns from the `exclude` setting. */
  readonly exclude?: readonly string[];
  /** Absolute folders that we write to, which are never input. */
  readonly outputFolders?: readonly string[];
}

export function exclusionTest(
  root: string,
  { exclude = [], outputFolders = [] }: ListingOptions,
): (path: string) => boolean {
  const isListed = compilePathList(exclude);
  const outputs = outputFolders
    .filter((folder) => isInside(root, folder))
    .map((folder) => relative(root, folder));
  return (path) =>
    path.startsWith('.codegenie/') ||
    path.includes('/.codegenie/') ||
    isListed(path) ||
    outputs.some((folder) => isAtOrBelow(folder, path));
}

export function trackedTest(root: string, tracked: readonly string[]): Listing['isTracked'] {
  return (path) => {
    // In lower case, because on macOS `.CodeGenie/cache` is the same folder.
    const folder = relative(root, path).toLowerCase();
    const isWithin = (file: string): boolean =>
      file.length >= folder.length &&
      isAtOrBelow(folder, file.slice(0, folder.length + 1).toLowerCase());
    const inSubmodule = (): boolean =>
      tracked.some(
        (file) => file.length < folder.length && isAtOrBelow(file.toLowerCase(), folder),
      );
    return isInside(root, path) && (tracked.some(isWithin) || inSubmodule());
  };
}

function leavesRoot(root: string, link: string): boolean {
  const path = diskPath(root, link);
  for (const follow of [
    (): string => realpathSync.native(path),
    (): string => resolve(dirname(`${root}/${link}`), readlinkSync(path)),
  ]) {
    try {
      return !isInside(root, follow());
    } catch {
      // A dangling or looping link is judged by its text.
    }
  }
  return false;
}

function refuseUnreadable(root: string): void {
  try {
    opendirSync(root).closeSync();
  } catch (cause) {
    throw new CodegenieError('PATH_UNREADABLE', `${root} cannot be read`, 'check its permissions', {
      cause,
    });
  }
}

/** Lists the resolved folder `root`: tracked files that are on disk, and untracked ones that are not ignored. */
export async function listWorkTree(root: string, options: ListingOptions): Promise<Listing> {
  refuseUnreadable(root);
  const startedAtMs = Date.now();
  const pace = createPace();
  const isExcluded = exclusionTest(root, options);
  let survey = new Survey(root, isExcluded);
  const fromGit = await listWithGit(root, options.git, survey, pace);
  if (!fromGit.ok) {
    survey = new Survey(root, isExcluded);
    const { listByWalking } = await import('./walk');
    await listByWalking(root, options.git.workTree, survey, pace);
  }
  const tracked = fromGit.ok ? fromGit.value.tracked : [];
  const gaps = Array.from(survey.gaps, ([file, reason]) => ({ file, reason })).sort((a, b) =>
    compareText(a.file, b.file),
  );
  const files = survey.files.sort((a, b) => compareText(a.path, b.path));
  return {
    root,
    gitCommit: fromGit.ok ? fromGit.value.commit : null,
    files,
    gaps,
    warnings: fromGit.ok ? [] : [fromGit.problem],
    escapingLinks: gaps
      .filter(({ file, reason }) => reason === 'symlink' && leavesRoot(root, file))
      .map(({ file }) => file),
    contents: diskContents(root, files, startedAtMs),
    isTracked: trackedTest(root, tracked),
  };
}
