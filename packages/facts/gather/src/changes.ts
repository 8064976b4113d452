import { mergeBase, type Commit } from '@codegenie/repo-files';
import { onlyConverted } from './conversions';
import type { CollectOptions } from './options';
import { openFiles } from './session';
import { openSite } from './site';

export interface Changes {
  /** The commit where HEAD and the ref parted. */
  readonly base: string;
  /** Edited, added, untracked and deleted files, sorted. */
  readonly changed: readonly string[];
  /** Set if files were left out because they differ only by what git does on checkout. */
  readonly hasConverted?: true;
}

interface Side {
  readonly digests: ReadonlyMap<string, string | undefined>;
  /** Left out of a sparse checkout. */
  readonly sparse: ReadonlySet<string>;
  /** Not fetched by a partial clone. */
  readonly missing: ReadonlySet<string>;
  readonly commit: Commit | undefined;
}

async function fingerprintsOf(path: string, options: CollectOptions): Promise<Side> {
  const site = await openSite(path, options);
  const { files } = await openFiles(site, options);
  const { paths, fingerprints } = await files.select(['**']);
  await files.save();
  const sparse = files.listing.gaps
    .filter(({ reason }) => reason === 'sparse')
    .map(({ file }) => file);
  return {
    digests: new Map(paths.map((file, index) => [file, fingerprints[index]])),
    commit: site.commit,
    sparse: new Set(sparse),
    missing: new Set(site.commit?.entries.flatMap((entry) => (entry.isMissing ? entry.path : []))),
  };
}

/** The commit where two refs parted. */
export async function mergeBaseOf(
  path: string,
  ref: string,
  other: string,
  options: Omit<CollectOptions, 'ref'> = {},
): Promise<string> {
  return mergeBase(await (await openSite(path, options)).git(), ref, other);
}

/** Compares the merge base with the work tree by content, since `git diff` can run a repository's programs. */
export async function changesSince(
  path: string,
  ref: string,
  options: Omit<CollectOptions, 'ref'> = {},
): Promise<Changes> {
  const site = await openSite(path, options);
  const git = await site.git();
  const base = await mergeBase(git, ref);
  const before = await fingerprintsOf(path, { ...options, ref: base, partialClone: true });
  const now = await fingerprintsOf(path, options);
  const all = new Set([...before.digests.keys(), ...now.digests.keys()]);
  // A partial clone has fetched all that is checked out, so a file that it lacks has changed since.
  const differs = (file: string): boolean =>
    before.missing.has(file) || before.digests.get(file) !== now.digests.get(file);
  const changed = [...all].filter((file) => differs(file) && !now.sparse.has(file)).sort();
  const present = changed.filter((file) => now.digests.has(file));
  const same = before.commit && (await onlyConverted(site.root, git, before.commit, present));
  return {
    base,
    changed: changed.filter((file) => !same?.has(file)),
    hasConverted: same?.size ? true : undefined,
  };
}
