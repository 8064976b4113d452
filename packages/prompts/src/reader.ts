import { systemCodeOf } from '@codegenie/errors';
import { decodeText } from '@codegenie/parsers/text';
import { createReadStream } from 'node:fs';
import type { InputReference } from './request';

/** Turns an input into text. The reference is a copy, which it may change. */
export interface ArtifactReader {
  read(reference: InputReference, options: { readonly signal?: AbortSignal }): Promise<string>;
}

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'it does not exist',
  PATH_NOT_FOUND: 'it does not exist',
  EACCES: 'permission is denied',
  EISDIR: 'it is a folder',
  PATH_NOT_A_FOLDER: 'it is not a folder',
  EFBIG: 'it is larger than the limit on inputs',
  EILSEQ: 'it is not text',
};

/** Why reading failed, in words that hold no path. */
export function reasonFor(error: unknown): string {
  return REASONS[systemCodeOf(error) ?? ''] ?? 'its reader failed';
}

/** A stream, so that a pipe can be read and an endless one cannot. */
async function readText(
  path: string,
  maxBytes: number,
  signal: AbortSignal | undefined,
): Promise<string> {
  const bytes = Buffer.concat(
    (await createReadStream(path, { end: maxBytes, signal }).toArray()) as Buffer[],
  );
  if (bytes.length > maxBytes)
    throw Object.assign(new Error(`over ${maxBytes} bytes`), { code: 'EFBIG' });
  const isUtf16 = ['fffe', 'feff'].includes(bytes.toString('hex', 0, 2));
  if (bytes.includes(0) && !isUtf16)
    throw Object.assign(new Error('it holds a NUL'), { code: 'EILSEQ' });
  return decodeText(bytes);
}

async function briefOf(repository: string, home: string | undefined): Promise<string> {
  const [{ collect }, { brief, NEEDS }] = await Promise.all([
    import('@codegenie/gather'),
    import('@codegenie/answers'),
  ]);
  return brief(await collect(repository, { only: NEEDS.brief, home })).markdown;
}

export function defaultReader(maxBytes: number, home: string | undefined): ArtifactReader {
  return {
    read(reference, { signal }): Promise<string> {
      if ('text' in reference) return Promise.resolve(reference.text);
      return 'file' in reference
        ? readText(reference.file, maxBytes, signal)
        : briefOf(reference.repository, home);
    },
  };
}
