import { err, type Result } from '@codegenie/errors';
import { parseText } from '@codegenie/parsers/text';
import type { FileReader, ReadProblem } from '@codegenie/probe-contract';

/**
 * A pure reader of one kind of file. Its facts are JSON with fixed keys, since they are remembered
 * by content and pass the sanitizer: text from the file is always a value.
 */
export interface Format<Facts> extends FileReader<Facts> {
  readonly files: readonly string[];
  parse(bytes: Uint8Array): Result<Facts, ReadProblem>;
}

/** A format that takes decoded text, with `\n` line ends and no BOM. */
export function textFormat<Facts>(
  id: string,
  files: readonly string[],
  parse: (text: string) => Result<Facts, ReadProblem>,
): Format<Facts> {
  return { id, files, parse: (bytes) => parseText(bytes, parse) };
}

/** A lock of a version that we do not know must not pass for an empty one. */
export function unknownVersion(known: string, line?: number): Result<never, ReadProblem> {
  return err({
    code: 'UNKNOWN_VERSION',
    message: `this lockfile version is not supported; the known ones are ${known}`,
    ...(line !== undefined && { line }),
  });
}

/** Well-formed, but not what its name promises. `expected` completes "the file is not …". */
export function badShape(expected: string, line?: number): Result<never, ReadProblem> {
  return err({
    code: 'BAD_SHAPE',
    message: `the file is not ${expected}`,
    ...(line !== undefined && { line }),
  });
}
