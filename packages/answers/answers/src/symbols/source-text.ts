// Stored facts hold no code. It is read when an answer shows it, and masked like any other text.
import { decodeText } from '@codegenie/parsers/text';
import { readFile } from '@codegenie/safe-fs';
import { maskCredentials } from '@codegenie/sanitizer';
import { join } from 'node:path';

const LARGEST_BYTES = 2 ** 24;
const LONGEST_LINE = 200;

export interface SourceText {
  /** Trimmed, and cut if it is long. */
  line(file: string, line: number): string;
  lines(file: string, first: number, last: number): string;
}

/** `token = "…"` and `password: '…'`, which code spaces and a command line does not. */
const ASSIGNED_STRING =
  /\b([\w-]{1,80})(["']?(?:: ?[\w.]{1,40})?\s{0,9}(?::=|[:=]|=>)\s{0,9})("[^"\n]*"|'[^'\n]*')/g;
/** `auth=self.auth` and `token=None` pass a value on, and show none. */
const PASSED_ON =
  /(?<=[(,\s])(\w{1,80})=(?=(?:(?:(?:self|this)\._?)?\1|None|null|nil)\s*(?:[,)]|$))/gm;
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:(?!-----)[^]){0,20000}-----END [A-Z ]{0,60}-----/g;
/** Stands in for their `=` while the rest is masked. */
const HELD = '\ue000';

function maskCode(code: string): string {
  const masked = code.replace(
    ASSIGNED_STRING,
    (all, name: string, between: string, value: string) =>
      maskCredentials(`${name}=${value}`) === `${name}=***` ? `${name}${between}***` : all,
  );
  if (masked.includes(HELD)) return maskCredentials(masked);
  return maskCredentials(masked.replace(PASSED_ON, `$1${HELD}`)).replaceAll(HELD, '=');
}

/** In the whole file, since what is shown may start inside a key. Every line keeps its number. */
function withoutKeys(text: string): string {
  return text.replace(PRIVATE_KEY, (key) => key.replace(/.+/g, '***'));
}

/** Not masked, so it is for reasoning and not for showing. Empty if the file cannot be read. */
export function readText(root: string, file: string): string {
  const read = readFile(join(root, file), LARGEST_BYTES);
  return read.ok ? decodeText(read.value) : '';
}

/** As `readText`, but it reads each file only once. */
export function textReaderIn(root: string): (file: string) => string {
  const known = new Map<string, string>();
  return (file) => {
    const text = known.get(file) ?? readText(root, file);
    known.set(file, text);
    return text;
  };
}

export function sourceTextIn(root: string): SourceText {
  const known = new Map<string, string[]>();
  function lines(file: string, first: number, last: number): string {
    if (!known.has(file)) known.set(file, withoutKeys(readText(root, file)).split('\n'));
    return maskCode(
      known
        .get(file)
        ?.slice(first - 1, last)
        .join('\n') ?? '',
    );
  }
  return {
    lines,
    line(file, line): string {
      // Masked first and cut second: half a token would no longer be recognised.
      const text = lines(file, line, line).trim().replaceAll('\t', ' ');
      return text.length > LONGEST_LINE
        ? `${text.slice(0, LONGEST_LINE).replace(/[\ud800-\udbff]$/, '')}…`
        : text;
    },
  };
}
