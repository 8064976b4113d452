// From a text that a reader saw on a line to the bytes of the file as it was saved. Readers see no
// byte order mark and only `\n`, so their offsets would not do.
import type { Evidence } from './model';

/** `bytes.subarray(start, end)` is a text in `encoding`. */
export interface Span extends Evidence {
  readonly start: number;
  readonly end: number;
  readonly encoding: 'utf-8' | 'utf-16le' | 'utf-16be';
}

/** `after` are the words that the text may follow, likeliest first, for a line that has it twice. */
export type SpanFinder = (line: number, text: string, after: readonly string[]) => Span | null;

const LOOK_BEHIND = 512;
const MOST_OCCURRENCES = 1024;

function encodingOf(bytes: Uint8Array): Span['encoding'] {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
}

/** One character for each code unit, valid or not, so that offsets are exact. */
function unitsOf(bytes: Uint8Array, encoding: Span['encoding']): string {
  if (encoding === 'utf-8') return Buffer.from(bytes).toString('latin1');
  const pairs = Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % 2)));
  return (encoding === 'utf-16be' ? pairs.swap16() : pairs).toString('utf16le');
}

/** Where `text` stands in `row`, other than inside a longer word or number. */
function occurrencesIn(row: string, text: string): number[] | undefined {
  const found: number[] = [];
  for (let at = row.indexOf(text); at >= 0; at = row.indexOf(text, at + 1)) {
    const end = at + text.length;
    const isInside =
      (/^\w/.test(text) && /[\w.]/.test(row.charAt(at - 1))) ||
      /^(?:[a-z\d]|\.\d)/i.test(row.slice(end, end + 2));
    if (!isInside && found.push(at) > MOST_OCCURRENCES) return undefined;
  }
  return found;
}

/** Whether only quotes, signs and spaces stand between `word` and `at`. */
function follows(row: string, at: number, word: string): boolean {
  const before = row.slice(Math.max(0, at - LOOK_BEHIND), at).toLowerCase();
  const start = before.lastIndexOf(word.toLowerCase());
  if (start < 0 || /[\w.-]/.test(before.charAt(start - 1))) return false;
  return /^[\s"':=@>(,/]*$/.test(before.slice(start + word.length));
}

/** It gives null, and never a guess, where the line does not have the text in exactly one place. */
export function spanFinder(file: string, bytes: Uint8Array): SpanFinder {
  const encoding = encodingOf(bytes);
  const width = encoding === 'utf-8' ? 1 : 2;
  const units = unitsOf(bytes, encoding);
  const starts = [
    0,
    ...Array.from(units.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
  ];
  return (line, text, after) => {
    const from = starts[line - 1];
    if (from === undefined || text === '') return null;
    const row = units.slice(from, starts[line]);
    const wanted = encoding === 'utf-8' ? Buffer.from(text).toString('latin1') : text;
    const all = occurrencesIn(row, wanted) ?? [];
    const named = after.map((word) => all.filter((at) => follows(row, at, word)));
    const [at, rival] = named.find((some) => some.length > 0) ?? all;
    if (at === undefined || rival !== undefined) return null;
    const start = (from + at) * width;
    return { file, line, start, end: start + wanted.length * width, encoding };
  };
}
