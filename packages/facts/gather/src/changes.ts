import { mergeBase } from '@codegenie/repo-files';
import type { CollectOptions } from './options';
import { openFiles } from './session';
import { openSite } from './site';

export interface Changes {
  /** The commit where HEAD and the ref parted. */
  readonly base: string;
  /** Edited, added, untracked and deleted files, sorted. */
  readonly changed: readonly string[];
}

async function fingerprintsOf(
  path: string,
  options: CollectOptions,
): Promise<{ digests: Map<string, string | undefined>; sparse: Set<string> }> {
  const { files } = await openFiles(await openSite(path, options), options);
  const { paths, fingerprints } = await files.select(['**']);
  await files.save();
  const sparse = files.listing.gaps
    .filter(({ reason }) => reason === 'sparse')
    .map(({ file }) => file);
  return {
    digests: new Map(paths.map((file, index) => [file, fingerprints[index]])),
    sparse: new Set(sparse),
  };
}

/** Compares the merge base with the work tree by content, since `git diff` can run a repository's programs. */
export async function changesSince(
  path: string,
  ref: string,
  options: Omit<CollectOptions, 'ref'> = {},
): Promise<Changes> {
  const base = await mergeBase(await (await openSite(path, options)).git(), ref);
  const [before, now] = [
    await fingerprintsOf(path, { ...options, ref: base }),
    await fingerprintsOf(path, options),
  ];
  const all = new Set([...before.digests.keys(), ...now.digests.keys()]);
  return {
    base,
    changed: [...all]
      .filter((file) => before.digests.get(file) !== now.digests.get(file) && !now.sparse.has(file))
      .sort(),
  };
}
