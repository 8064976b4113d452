// Parsing many files with one call. A promise and a reader for each of 10,000 files cost more than
// the bookkeeping itself, and a parser in another process wants them together anyway.
import type { Result } from '@codegenie/errors';
import type { ProbeFiles, ReadProblem } from './files';
import type { Diagnostic } from './output';

/** The JSON of a `Value`. */
export type JsonText<Value> = string & { readonly of?: Value };

export interface FileToParse {
  readonly path: string;
  /** All that its result depends on, apart from its content. */
  readonly kind: string;
}

/** A pure function, like a `FileReader`. It gives one result for each file, in their order. */
export type BatchReader<File, Facts> = (
  files: readonly { readonly file: File; readonly bytes: Uint8Array }[],
) => Promise<readonly JsonText<Result<Facts, ReadProblem>>[]>;

/** Follows and parses each file. Those that are not remembered go to `reader`, several at a time. */
export type ParseAll = <File extends FileToParse, Facts>(
  files: readonly File[],
  reader: BatchReader<File, Facts>,
) => Promise<Result<Facts, Diagnostic>[]>;

/** For a context that has only `files.parse`. */
export function parsingOneByOne(files: ProbeFiles): ParseAll {
  async function parseOne<File extends FileToParse, Facts>(
    file: File,
    reader: BatchReader<File, Facts>,
  ): Promise<Result<Facts, Diagnostic>> {
    await files.follow(file.path);
    return files.parse(file.path, {
      id: file.kind,
      async parse(bytes): Promise<Result<Facts, ReadProblem>> {
        const [text = ''] = await reader([{ file, bytes }]);
        return JSON.parse(text) as Result<Facts, ReadProblem>;
      },
    });
  }
  return (all, reader) => Promise.all(all.map((file) => parseOne(file, reader)));
}
