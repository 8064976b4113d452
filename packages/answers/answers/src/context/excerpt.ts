// As much of a definition's source as fits.
import type { SourceText } from '../symbols/source-text';
import type { Reading } from './context';
import type { Match } from './scoring';

const LINES_AROUND = 3;
const LONGEST_LINE = 160;

/** Its head, then the lines that hold the words with those around them, then the rest from the top. */
export function excerptOf(
  { shown, lines }: Match,
  source: SourceText,
  room: number,
): Reading['source'] {
  const { file, first_line: first, last_line: last, line: named } = shown;
  const from = Math.min(first, ...lines);
  const texts = source.lines(file, from, last).replaceAll('\t', '  ').split('\n');
  const indent = /^ */.exec(texts[first - from] ?? '')?.[0] ?? '';
  const textAt = (line: number): string => {
    const text = texts[line - from] ?? '';
    return (text.startsWith(indent) ? text.slice(indent.length) : text.trimStart())
      .slice(0, LONGEST_LINE)
      .trimEnd();
  };
  const around = (line: number): number[] =>
    Array.from({ length: 2 * LINES_AROUND + 1 }, (_, at) => line - LINES_AROUND + at);
  const isType =
    /^(?:class|struct|interface|enum|module|component)$/.test(shown.kind) && last - first > 30;
  const rest = isType ? [] : Array.from({ length: last - first + 1 }, (_, at) => first + at);
  const wanted = [named, ...lines.slice(0, 3), ...lines.flatMap(around), ...rest].filter(
    (line) => from <= line && line <= last,
  );
  const kept: number[] = [];
  let left = room;
  for (const line of new Set(wanted)) {
    if ((left -= Buffer.byteLength(textAt(line)) + 8) < 0 && kept.length > 0) break;
    kept.push(line);
  }
  return kept
    .sort((a, b) => a - b)
    .map((line) => ({ line, text: textAt(line) }))
    .filter(({ text }) => text !== '');
}
