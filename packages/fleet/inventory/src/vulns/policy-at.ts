import { readPolicy, type Policy } from '@codegenie/answers/vulns';
import type { Collected, PlaceOptions } from '@codegenie/gather';
import { decodeText } from '@codegenie/parsers/text';
import { readFile } from '@codegenie/safe-fs';
import { join } from 'node:path';

const LARGEST_BYTES = 2 ** 22;

/** The policy of a commit in a mirror, or without a `ref`, of the files on disk. */
export function policyAt(
  known: Pick<Collected, 'root' | 'files' | 'settings'>,
  place: PlaceOptions & { readonly ref?: string },
): Promise<Policy> {
  const { ref } = place;
  return readPolicy(known, async (file) => {
    if (ref === undefined) {
      const read = readFile(join(known.root, file), LARGEST_BYTES);
      return read.ok ? decodeText(read.value) : '';
    }
    const { readCommitted } = await import('@codegenie/gather');
    const bytes = (await readCommitted(known.root, ref, [file], place)).get(file);
    return bytes ? decodeText(bytes) : '';
  });
}
