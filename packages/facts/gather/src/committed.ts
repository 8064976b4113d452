import { openCommit } from '@codegenie/repo-files';
import type { CollectOptions } from './options';
import { openSite } from './site';

const LARGEST_BYTES = 4 * 2 ** 20;

/** What these files held in a commit. One that was not there, is large or was never fetched is left out. */
export async function readCommitted(
  path: string,
  ref: string,
  files: readonly string[],
  options: Omit<CollectOptions, 'ref'> = {},
): Promise<Map<string, Uint8Array>> {
  const site = await openSite(path, options);
  const commit = await openCommit(await site.git(), ref, { partialClone: true });
  const wanted = new Set(files);
  const entries = commit.entries.filter(
    ({ path: file, kind, size }) => wanted.has(file) && kind === 'file' && size <= LARGEST_BYTES,
  );
  const contents = await commit.read(entries);
  return new Map(
    entries.flatMap(({ path: file }, at) => {
      const bytes = contents[at];
      return bytes ? [[file, bytes] as const] : [];
    }),
  );
}
