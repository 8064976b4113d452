import type { ScalarNode } from '../node';
import { atLineEnd, giveUp, seekContent, skipSpaces, startNextLine, type Cursor } from './cursor';

/** Reads `|`, `|-`, `>` and `>-`, whose text is indented further than `parentIndent`. */
export function readBlockScalar(cursor: Cursor, parentIndent: number, line: number): ScalarNode {
  const folds = cursor.text[cursor.at++] === '>';
  const strips = cursor.text[cursor.at] === '-';
  if (strips) cursor.at++;
  if (parentIndent < 0 || !atLineEnd(cursor)) giveUp();
  startNextLine(cursor);
  const lines = readLines(cursor, parentIndent);
  seekContent(cursor);
  const text = (folds ? fold(lines) : lines.join('\n')) + (strips ? '' : '\n');
  return { kind: 'scalar', line, value: text, text };
}

function readLines(cursor: Cursor, parentIndent: number): string[] {
  const { text } = cursor;
  skipSpaces(cursor);
  const indent = cursor.at - cursor.lineStart;
  if (indent <= parentIndent || text[cursor.at] === '\n') giveUp();

  const lines: string[] = [];
  for (; cursor.at < text.length; startNextLine(cursor)) {
    skipSpaces(cursor);
    const column = cursor.at - cursor.lineStart;
    const isEmpty = text[cursor.at] === '\n';
    if (!isEmpty && column < indent) break;
    // Whether spaces alone are text depends on what follows them.
    if (isEmpty && column > indent) giveUp();
    lines.push(isEmpty ? '' : text.slice(cursor.lineStart + indent, text.indexOf('\n', cursor.at)));
  }
  while (lines.at(-1) === '') lines.pop();
  return lines;
}

/** One break between two lines becomes a space, and of several breaks the first is dropped. */
function fold(lines: readonly string[]): string {
  if (lines.some((line) => line.startsWith(' ') || line.startsWith('\t'))) giveUp();
  return lines.join('\n').replace(/\n+/g, (breaks) => breaks.slice(1) || ' ');
}
