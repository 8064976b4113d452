import { err, ok } from '@codegenie/errors';
import type { Commit, TreeEntry } from './commit';
import type { Contents } from './contents';
import { MAX_FILE_BYTES } from './survey';

/** Files are read in path order, so one call of git fetches the next ones too. */
const BATCH = { files: 2000, bytes: 8 * 2 ** 20, largestExtra: 2 ** 18 };
const KEPT_BYTES = 96 * 2 ** 20;

type Batch = { readonly indexes: readonly number[]; readonly bytes: number };

/** The contents of a commit's files. An object id stands for its content, so it is all that a memo needs. */
export function commitContents(commit: Commit, entries: readonly TreeEntry[]): Contents {
  const loading = new Map<number, Promise<Buffer | undefined>>();
  const batches: Batch[] = [];

  function load(first: number): void {
    const wanted: [number, TreeEntry][] = [];
    let bytes = 0;
    for (const [offset, entry] of entries.slice(first, first + BATCH.files).entries()) {
      if (
        offset > 0 &&
        (entry.size > BATCH.largestExtra || loading.has(first + offset) || bytes > BATCH.bytes)
      )
        continue;
      wanted.push([first + offset, entry]);
      bytes += entry.size;
    }
    const contents = commit.read(wanted.map(([, entry]) => entry)).catch(() => []);
    wanted.forEach(([index], position) =>
      loading.set(
        index,
        contents.then((all) => all[position]),
      ),
    );
    batches.push({ indexes: wanted.map(([index]) => index), bytes });
    while (
      batches.length > 1 &&
      batches.reduce((sum, batch) => sum + batch.bytes, 0) > KEPT_BYTES
    ) {
      for (const index of batches.shift()?.indexes ?? []) loading.delete(index);
    }
  }

  return {
    memoKind: 'objects-v2',
    async read(index): ReturnType<Contents['read']> {
      if ((entries[index]?.size ?? 0) > MAX_FILE_BYTES) return err('too_large');
      if (!loading.has(index)) load(index);
      const bytes = await loading.get(index);
      return bytes ? ok(bytes) : err('unreadable');
    },
    isMemorable: () => true,
    recall(memo): (string | undefined)[] {
      const known = new Map(
        memo
          ?.toString()
          .split('\n')
          .map((line) => [line.slice(0, line.indexOf(' ')), line.slice(line.indexOf(' ') + 1)]),
      );
      return entries.map(({ objectId }) => known.get(objectId));
    },
    encode: (digests) =>
      Buffer.from(
        digests.map(([index, digest]) => `${entries[index]?.objectId ?? ''} ${digest}`).join('\n'),
      ),
  };
}
