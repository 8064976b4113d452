import { ok } from '@codegenie/errors';
import type { FileReader } from '@codegenie/probe-contract';
import { toUtf8 } from './source-text';

/** `x` is true, `-x` false, `!x` null (as if never given) and `x=text` the text. */
export type AttributeValue = string | boolean | null;
export type Assignment = readonly [name: string, value: AttributeValue];

export type AttributesFile = {
  readonly rules: readonly (readonly [pattern: string, assignments: readonly Assignment[]])[];
  readonly macros: readonly (readonly [name: string, assignments: readonly Assignment[]])[];
};

/** git skips longer lines. */
const LONGEST_LINE = 2047;
const MACRO = '[attr]';
const ESCAPES = new Map(
  Object.entries({ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }),
);

/** Undoes C quoting, in which a run of octal escapes spells UTF-8. */
function unquote(quoted: string): string {
  return quoted.replace(/(?:\\[0-3][0-7]{2})+|\\./g, (escape) => {
    if (escape.length === 2) return ESCAPES.get(escape.slice(1)) ?? escape.slice(1);
    const octals = escape.slice(1).split('\\');
    return new TextDecoder().decode(Uint8Array.from(octals, (octal) => parseInt(octal, 8)));
  });
}

function toAssignment(word: string): Assignment {
  const equals = word.indexOf('=');
  const name = equals < 0 ? word : word.slice(0, equals);
  if (name.startsWith('-')) return [name.slice(1), false];
  if (name.startsWith('!')) return [name.slice(1), null];
  return [name, equals < 0 ? true : word.slice(equals + 1)];
}

function parseLine(line: string): readonly [string, Assignment[]] {
  const [written = '', quoted] = /^"((?:[^"\\]|\\.)*)"|^[^ \t]+/.exec(line) ?? [];
  const words = line.slice(written.length).match(/[^ \t]+/g) ?? [];
  return [quoted === undefined ? written : unquote(quoted), words.map(toAssignment)];
}

function parseAttributes(text: string): AttributesFile {
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#') && line.length <= LONGEST_LINE)
    .map(parseLine);
  return {
    // Unlike `.gitignore`, this file has no negative patterns.
    rules: lines.filter(([pattern]) => !pattern.startsWith(MACRO) && !pattern.startsWith('!')),
    macros: lines
      .filter(([pattern]) => pattern.startsWith(MACRO))
      .map(([pattern, assignments]) => [pattern.slice(MACRO.length), assignments]),
  };
}

export const attributesReader: FileReader<AttributesFile> = {
  id: 'gitattributes',
  parse: (bytes) => ok(parseAttributes(new TextDecoder().decode(toUtf8(bytes)))),
};
