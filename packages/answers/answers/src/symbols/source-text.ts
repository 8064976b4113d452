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
/** `env["TOKEN"] = "…"`, `define('TOKEN', '…')` and `env.TOKEN || '…'`. */
const GIVEN_STRING =
  /\b([\w.-]{1,80})(["']\]\s{0,9}=\s{0,9}|["'],\s{0,40}(?:default ?= ?)?|(?:["'][\])])?\s{1,9}(?:\|\||\?\?|or)\s{1,9})(?=("[^"\n]*"|'[^'\n]*'))/g;
/** `auth=self.auth` and `token=None` pass a value on, and show none. */
const PASSED_ON =
  /(?<=[(,\s])(\w{1,80})=(?=(?:(?:(?:self|this)\._?)?\1|None|null|nil)\s*(?:[,)]|$))/gm;
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:(?!-----)[^]){0,20000}-----END [A-Z ]{0,60}-----/g;
/** Stands in for their `=` while the rest is masked. */
const HELD = '\ue000';

function isSecret(name: string, value: string): boolean {
  return maskCredentials(`${name}=${value}`) === `${name}=***`;
}

/** The value is only looked ahead at, since it may be the next one's name. */
function maskGiven(code: string): string {
  let masked = '';
  let copied = 0;
  for (const { 0: lead, 1: name = '', 3: value = '', index } of code.matchAll(GIVEN_STRING)) {
    // In a list of words, the one after "password" is no password.
    const isListed =
      /["'],/.test(lead) && !/\(\s{0,40}["']$/.test(code.slice(Math.max(0, index - 42), index));
    if (index < copied || isListed || !isSecret(name, value)) continue;
    masked += `${code.slice(copied, index)}${lead}***`;
    copied = index + lead.length + value.length;
  }
  return masked + code.slice(copied);
}

function maskCode(code: string): string {
  const masked = maskGiven(code).replace(
    ASSIGNED_STRING,
    (all, name: string, between: string, value: string) =>
      isSecret(name, value) ? `${name}${between}***` : all,
  );
  if (masked.includes(HELD)) return maskCredentials(masked);
  return maskCredentials(masked.replace(PASSED_ON, `$1${HELD}`)).replaceAll(HELD, '=');
}

/** In the whole file, since what is shown may start inside a key. Every line keeps its number. */
function withoutKeys(text: string): string {
  return text.replace(PRIVATE_KEY, (key) =>
    /[A-Za-z\d+/]{40}/.test(key) ? key.replace(/.+/g, '***') : key,
  );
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
