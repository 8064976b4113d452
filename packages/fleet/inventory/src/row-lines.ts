// Rows as lines of JSON. Each starts with its name folded, so that bytes can be searched for it.
import type { Kind, Row } from './rows';
import { VARIABLE } from './rows/images';

const AFTER_KEY = ',"kind":';
const ANY_NAME = '*';
const NEWLINE = 10;

/** Any two names that some ecosystem takes for the same are the same once folded. */
export function folded(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

export function hasVariableName({ kind, name }: Row): boolean {
  return kind === 'image' && name.search(VARIABLE) >= 0;
}

export function lineOf(row: Row): string {
  const { kind, ...rest } = row;
  const key = hasVariableName(row) ? ANY_NAME : folded(row.name);
  return `${JSON.stringify({ key, kind, ...rest })}\n`;
}

/** One of these is at the start of the line of every row that `pattern` could match. */
export function needlesFor(kind: Kind, pattern: string): Buffer[] {
  // The closing quote marks the end of the name, but an action's may go on with a path.
  const quoted = JSON.stringify(folded(pattern)).slice(1, kind === 'action' ? -1 : undefined);
  const longest = quoted.split('*').reduce((a, b) => (b.length > a.length ? b : a));
  const isTelling = longest.length > 1 && (kind !== 'image' || !pattern.includes('*'));
  const needles = isTelling
    ? [longest, ...(kind === 'image' ? [`${ANY_NAME}"`] : [])]
    : [`${AFTER_KEY}"${kind}"`];
  return needles.map((needle) => Buffer.from(needle));
}

/** We wrote the line, and the entry's length has been checked. Throws if it is not JSON after all. */
function rowAt(lines: Buffer, start: number, end: number): Row {
  return JSON.parse(`{${lines.toString('utf8', lines.indexOf(AFTER_KEY, start) + 1, end)}`) as Row;
}

function endOfLine(lines: Buffer, from: number): number {
  return lines.indexOf(NEWLINE, from) + 1 || lines.length;
}

export function* allRows(lines: Buffer): Generator<Row> {
  for (let start = 0, end = 0; start < lines.length; start = end)
    yield rowAt(lines, start, (end = endOfLine(lines, start)));
}

/** The rows whose key or kind has one of the needles, in their order. */
export function rowsWith(lines: Buffer, needles: readonly Buffer[]): Row[] {
  const ends = new Map<number, number>();
  for (const needle of needles) {
    for (let at = lines.indexOf(needle); at >= 0;) {
      const start = lines.lastIndexOf(NEWLINE, at) + 1;
      const end = endOfLine(lines, at);
      if (at <= lines.indexOf(AFTER_KEY, start)) ends.set(start, end);
      at = lines.indexOf(needle, end);
    }
  }
  return [...ends].sort(([a], [b]) => a - b).map(([start, end]) => rowAt(lines, start, end));
}
