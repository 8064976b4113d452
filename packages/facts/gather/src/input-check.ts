// Tells a long-lived caller whether the facts that it holds are still true, for the price of a listing.
// It trusts a file's times exactly as far as the cache does, and compares recent files by content.
import { identityDigest } from '@codegenie/hashing';
import type { Listing } from '@codegenie/repo-files';
import type { CollectOptions } from './options';
import { findPlugins } from './plugins';
import { list } from './session';
import { openSite } from './site';

/** All that facts are made from, as it was at one moment. */
export interface InputCheck {
  readonly root: string;
  /** Whether the files, the commit, the settings and the plugins are all as they were at `earlier`. */
  readonly isUnchanged: boolean;
  /** Only for the next check to compare with. */
  readonly evidence: {
    readonly settings: string;
    readonly stats: Buffer;
    /** By position in the listing, for files so recent that an edit may leave their times alone. */
    readonly recent: ReadonlyMap<number, string>;
  };
}

async function digestOf({ contents }: Listing, index: number): Promise<string> {
  const bytes = await contents.read(index);
  return bytes.ok ? identityDigest(bytes.value) : bytes.problem;
}

export async function checkInputs(
  path: string,
  options: Omit<CollectOptions, 'ref'> = {},
  earlier?: InputCheck,
): Promise<InputCheck> {
  const site = await openSite(path, options);
  const plugins = await findPlugins(site, options);
  const listing = await list(site, options);
  const { root, gitCommit, files, gaps, warnings, contents } = listing;
  const settings = JSON.stringify([
    root,
    gitCommit,
    gaps,
    warnings,
    site.settings,
    plugins?.digests,
  ]);
  // Without digests, a memo is each file's path, inode, size and times.
  const stats = contents.encode(files.map((_, index) => [index, '']));
  const recent = new Map<number, string>();
  for (const index of files.keys())
    if (!contents.isMemorable(index)) recent.set(index, await digestOf(listing, index));

  const before = earlier?.evidence;
  let isUnchanged = before?.settings === settings && before.stats.equals(stats);
  for (const [index, digest] of before?.recent ?? [])
    isUnchanged &&= digest === (recent.get(index) ?? (await digestOf(listing, index)));
  return { root, isUnchanged, evidence: { settings, stats, recent } };
}
