import { parse } from 'smol-toml';
import type { ScalarNode } from '../node';
import { refuse } from '../problem';
import { closingQuote } from '../quoted';

/** A place in a text that is already known to be valid TOML. */
export type Cursor = { readonly text: string; at: number; line: number };

const BARE_KEY = /[\w-]+/y;
// One space may stand between a date and its time.
const BARE_VALUE = /(?:\d{4}-\d\d-\d\d (?=\d))?[^\s,\]}#]+/y;
const SMALL_INTEGER = /^\d{1,15}$/;

/** Skips white space and comments, and gives the character after them. */
export function peek(cursor: Cursor): string | undefined {
  const { text } = cursor;
  for (; cursor.at < text.length; cursor.at++) {
    const character = text[cursor.at];
    if (character === '\n') cursor.line++;
    else if (character === '#') cursor.at = endOfLine(text, cursor.at) - 1;
    else if (character !== ' ' && character !== '\t') return character;
  }
  return undefined;
}

export function accept(cursor: Cursor, character: string): boolean {
  const found = peek(cursor) === character;
  if (found) cursor.at++;
  return found;
}

/** Reads one part of a dotted key. */
export function readName(cursor: Cursor): string {
  return isQuote(peek(cursor)) ? readString(cursor) : take(cursor, BARE_KEY);
}

/** Dates, and integers that a number cannot hold exactly, keep their text as their value. */
export function readScalar(cursor: Cursor, line: number): ScalarNode {
  if (isQuote(peek(cursor))) {
    const text = readString(cursor);
    return { kind: 'scalar', line, value: text, text };
  }
  const text = take(cursor, BARE_VALUE);
  const value = SMALL_INTEGER.test(text) ? Number(text) : valueOf(text);
  const isTyped = typeof value === 'number' || typeof value === 'boolean';
  return { kind: 'scalar', line, value: isTyped ? value : text, text };
}

function valueOf(literal: string): unknown {
  return parse(`value = ${literal}`, { integersAsBigInt: 'asNeeded' }).value;
}

function readString(cursor: Cursor): string {
  const { text, at } = cursor;
  const quote = text.charAt(at);
  if (text[at + 1] === quote && text[at + 2] === quote) return readLongString(cursor, quote);
  cursor.at = nextQuote(text, quote, at) + 1;
  const content = text.slice(at + 1, cursor.at - 1);
  return content.includes('\\') ? String(valueOf(text.slice(at, cursor.at))) : content;
}

function readLongString(cursor: Cursor, quote: string): string {
  const { text, at } = cursor;
  let end = nextQuote(text, quote, at + 2);
  while (text[end + 1] !== quote || text[end + 2] !== quote) end = nextQuote(text, quote, end);
  // Up to two quotes of the content may touch the closing three.
  while (text[end] === quote) end++;
  const literal = text.slice(at, end);
  cursor.at = end;
  cursor.line += literal.split('\n').length - 1;
  return String(valueOf(literal));
}

function nextQuote(text: string, quote: string, after: number): number {
  const at = quote === '"' ? closingQuote(text, after) : text.indexOf(quote, after + 1);
  return at === -1 ? refuse('badToml') : at;
}

function isQuote(character: string | undefined): boolean {
  return character === '"' || character === "'";
}

function take(cursor: Cursor, pattern: RegExp): string {
  const { text, at } = cursor;
  pattern.lastIndex = at;
  if (!pattern.test(text)) refuse('badToml', cursor.line);
  cursor.at = pattern.lastIndex;
  return text.slice(at, cursor.at);
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end === -1 ? text.length : end;
}
