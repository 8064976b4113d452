import { systemCodeOf } from '@codegenie/errors';
import { decodeText } from '@codegenie/parsers/text';
import { createReadStream } from 'node:fs';
import { PromptError } from './errors';
import type { InputReference } from './request';

export const MAX_INPUT_BYTES: number = 4 * 2 ** 20;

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
  EILSEQ: 'it is not text, or is UTF-32 or UTF-16 without a byte order mark',
};

/** Says why reading failed, in words that hold no path. */
export function unreadableInput(name: string, cause: unknown): PromptError {
  const reason = REASONS[systemCodeOf(cause) ?? ''] ?? 'its reader failed';
  return new PromptError(
    'ARTIFACT_LOAD_FAILED',
    `the input "${name}" could not be read: ${reason}`,
    'check what you gave for it',
    { cause },
  );
}

/** From a stream, so that a pipe can be read and an endless one cannot. */
async function readText(stream: AsyncIterable<Uint8Array>, maxBytes: number): Promise<string> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of stream) {
    length += chunk.length;
    if (length > maxBytes)
      throw Object.assign(new Error(`over ${maxBytes} bytes`), { code: 'EFBIG' });
    chunks.push(chunk);
  }
  const text = decodeText(Buffer.concat(chunks));
  if (text.includes('\0')) throw Object.assign(new Error('it holds a NUL'), { code: 'EILSEQ' });
  return text;
}

/** Reads a stream, such as stdin, for the input `name`, by the same rules as a file. */
export function readInputStream(name: string, stream: AsyncIterable<Uint8Array>): Promise<string> {
  return readText(stream, MAX_INPUT_BYTES).catch((cause: unknown) => {
    throw unreadableInput(name, cause);
  });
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
        ? readText(createReadStream(reference.file, { signal }), maxBytes)
        : briefOf(reference.repository, home);
    },
  };
}
