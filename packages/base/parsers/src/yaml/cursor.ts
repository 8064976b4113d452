import { MAX_DEPTH } from '../limits';

/** Where the line reader is, in a text that ends in `\n`. */
export type Cursor = {
  readonly text: string;
  readonly uniqueKeys: boolean;
  at: number;
  line: number;
  lineStart: number;
  /** The column at which the next value, key or dash starts, or `DOCUMENT_END`. */
  indent: number;
};

export const DOCUMENT_END = -1;

const SPACE = 0x20;
const NEWLINE = 0x0a;
const HASH = 0x23;

/** Leaves the file to the library, which also decides whether it is valid. */
export function giveUp(): never {
  throw new Error('not in plain block layout');
}

export function deeper(depth: number): number {
  return depth < MAX_DEPTH ? depth + 1 : giveUp();
}

export function skipSpaces(cursor: Cursor): void {
  const { text } = cursor;
  let { at } = cursor;
  while (text.charCodeAt(at) === SPACE) at++;
  cursor.at = at;
}

/** Whether the cursor is at this character, with a space or the line's end after it. */
export function atIndicator({ text, at }: Cursor, indicator: '-' | ':' | '?'): boolean {
  return text[at] === indicator && isBlank(text, at + 1);
}

export function isBlank(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code === SPACE || code === NEWLINE;
}

/** Skips spaces, and tells whether at most a comment is left on the line. */
export function atLineEnd(cursor: Cursor): boolean {
  skipSpaces(cursor);
  const { text, at } = cursor;
  const code = text.charCodeAt(at);
  return code === NEWLINE || (code === HASH && (at === 0 || isBlank(text, at - 1)));
}

export function startNextLine(cursor: Cursor): void {
  const { text, at } = cursor;
  const end = text.charCodeAt(at) === NEWLINE ? at : text.indexOf('\n', at);
  cursor.at = cursor.lineStart = end + 1;
  cursor.line++;
}

/** Goes from the end of a value to whatever comes next, which must be on another line. */
export function finishLine(cursor: Cursor): void {
  if (!atLineEnd(cursor)) giveUp();
  startNextLine(cursor);
  seekContent(cursor);
}

/** Goes from the start of a line past blank lines and comments. */
export function seekContent(cursor: Cursor): void {
  const { text } = cursor;
  while (cursor.at < text.length && atLineEnd(cursor)) startNextLine(cursor);
  const { at } = cursor;
  const indent = at - cursor.lineStart;
  const atMarker = indent === 0 && (text.startsWith('---', at) || text.startsWith('...', at));
  cursor.indent = atMarker || at === text.length ? DOCUMENT_END : indent;
}
