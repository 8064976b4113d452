import { refuse } from '../problem';

export type Cursor = { readonly text: string; at: number; line: number };

/** Skips spaces and tabs, and gives the character after them, or '' at the end of the text. */
export function peek(cursor: Cursor): string {
  const { text } = cursor;
  let { at } = cursor;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code !== 0x20 && code !== 0x09) break;
  }
  cursor.at = at;
  return text.charAt(at);
}

/** Like `peek`, but goes past comments and line ends too. */
export function peekAcrossLines(cursor: Cursor): string {
  for (;;) {
    const next = peek(cursor);
    if (next !== '\n' && next !== '#') return next;
    const end = next === '\n' ? cursor.at : cursor.text.indexOf('\n', cursor.at);
    cursor.at = end === -1 ? cursor.text.length : end + 1;
    if (end !== -1) cursor.line++;
  }
}

export function consume(cursor: Cursor, expected: string): void {
  peek(cursor);
  if (!cursor.text.startsWith(expected, cursor.at)) fail(cursor);
  cursor.at += expected.length;
}

/** Moves past a sticky pattern, if it matches here. */
export function skip(cursor: Cursor, pattern: RegExp): boolean {
  pattern.lastIndex = cursor.at;
  const found = pattern.test(cursor.text);
  if (found) cursor.at = pattern.lastIndex;
  return found;
}

export function fail(cursor: Cursor): never {
  return refuse('badToml', cursor.line);
}
