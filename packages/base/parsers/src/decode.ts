// Bytes to text. A byte order mark chooses UTF-16, and all else is UTF-8. No other encoding is
// guessed at: a file in one is reported, with the likely cause.
import { err, type Result } from '@codegenie/errors';
import { isUtf8 } from 'node:buffer';
import { normalizeText } from './lines';
import type { ParseProblem } from './problem';

interface Problem {
  readonly code: string;
  readonly message: string;
}

export type EncodingProblem = ParseProblem & { readonly code: 'BAD_SYNTAX' };

const UTF_8 = new TextDecoder();
/** No encoding would mend these. */
const OTHER_CAUSE = /TOO_|EMPTY_FILE|UNKNOWN_VERSION/;

function markedUtf16(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : undefined;
}

/**
 * Reads UTF-8, or UTF-16 that has a byte order mark. A byte that fits neither becomes U+FFFD. The
 * result has no mark, and every line ends in `\n`.
 */
export function decodeText(bytes: Uint8Array): string {
  const marked = markedUtf16(bytes);
  return normalizeText((marked === undefined ? UTF_8 : new TextDecoder(marked)).decode(bytes));
}

/** Text opens with ASCII or a mark, so the first zero bytes tell its width, as in YAML 1.2 §5.2. */
function unsupportedEncoding(bytes: Uint8Array): string | undefined {
  if (bytes.length % 2 !== 0) return undefined;
  const startIsZero = bytes[0] === 0 && bytes[1] === 0;
  const endIsZero = bytes[2] === 0 && bytes[3] === 0;
  if (startIsZero !== endIsZero) return 'UTF-32';
  return (bytes[0] === 0) !== (bytes[1] === 0) ? 'UTF-16 without a byte order mark' : undefined;
}

/** Why no part of these bytes can be read, if that is so. */
export function encodingProblem(bytes: Uint8Array): EncodingProblem | undefined {
  const encoding = unsupportedEncoding(bytes);
  if (encoding === undefined) return undefined;
  return { code: 'BAD_SYNTAX', message: `the file seems to be ${encoding}; save it as UTF-8` };
}

/** Whether decoding replaces some of these bytes with U+FFFD. */
export function isLossy(bytes: Uint8Array): boolean {
  return markedUtf16(bytes) === undefined && !isUtf8(bytes);
}

/**
 * Decodes and parses, and names the encoding if that may be why parsing failed. Bytes of which
 * nothing can be read never reach `parse`, since a reader of lines would find none and say so.
 */
export function parseText<Value, Failure extends Problem>(
  bytes: Uint8Array,
  parse: (text: string) => Result<Value, Failure>,
): Result<Value, Failure | EncodingProblem> {
  const unreadable = encodingProblem(bytes);
  if (unreadable) return err(unreadable);
  const parsed = parse(decodeText(bytes));
  return parsed.ok ? parsed : err(withEncodingCause(parsed.problem, bytes));
}

/** The problem of a file that was decoded, with a word on its encoding if bytes were replaced. */
export function withEncodingCause<Failure extends Problem>(
  problem: Failure,
  bytes: Uint8Array,
): Failure {
  if (OTHER_CAUSE.test(problem.code) || !isLossy(bytes)) return problem;
  return { ...problem, message: `${problem.message}; it is not UTF-8, which may be the cause` };
}
