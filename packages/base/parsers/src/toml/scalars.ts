import { parse, TomlError } from 'smol-toml';
import type { ScalarNode } from '../node';
import { refuse } from '../problem';
import { closingQuote } from '../quoted';
import { fail, peek, skip, type Cursor } from './cursor';

const BARE_KEY = /[\w-]+/y;
// One space may stand between a date and its time.
const BARE_VALUE = /(?:\d{4}-\d\d-\d\d (?=\d))?[\w.:+-]+/y;
const SMALL_INTEGER = /^(?:0|[1-9]\d{0,14})$/;
const SIMPLE_STRING = /"(?!"")[^"\\\n]*"|'(?!'')[^'\n]*'/y;

/** Reads one part of a dotted key. */
export function readName(cursor: Cursor): string {
  if (!isQuote(peek(cursor))) return take(cursor, BARE_KEY);
  return atLongString(cursor) ? fail(cursor) : readString(cursor);
}

/** Dates, and integers that a number cannot hold exactly, keep their text as their value. */
export function readScalar(cursor: Cursor, line: number): ScalarNode {
  if (isQuote(peek(cursor))) {
    const text = readString(cursor);
    return { kind: 'scalar', line, value: text, text };
  }
  const text = take(cursor, BARE_VALUE);
  const value = SMALL_INTEGER.test(text) ? Number(text) : valueOf(text, cursor.line);
  const isTyped = typeof value === 'number' || typeof value === 'boolean';
  return { kind: 'scalar', line, value: isTyped ? value : text, text };
}

/** The library judges and decodes every value but the very simplest. */
function valueOf(literal: string, line: number): unknown {
  try {
    return parse(`value = ${literal}`, { integersAsBigInt: 'asNeeded' }).value;
  } catch (thrown) {
    return refuse('badToml', thrown instanceof TomlError ? line + thrown.line - 1 : line);
  }
}

function readString(cursor: Cursor): string {
  const { text, at, line } = cursor;
  if (skip(cursor, SIMPLE_STRING)) return text.slice(at + 1, cursor.at - 1);
  const end = atLongString(cursor) ? endOfLongString(cursor) : nextQuote(cursor, at) + 1;
  const literal = text.slice(at, end);
  cursor.at = end;
  cursor.line += literal.split('\n').length - 1;
  return String(valueOf(literal, line));
}

function atLongString({ text, at }: Cursor): boolean {
  return text[at + 1] === text[at] && text[at + 2] === text[at];
}

function endOfLongString(cursor: Cursor): number {
  const { text, at } = cursor;
  const quote = text[at];
  let end = nextQuote(cursor, at + 2);
  while (text[end + 1] !== quote || text[end + 2] !== quote) end = nextQuote(cursor, end);
  // Up to two quotes of the content may touch the closing three.
  while (text[end] === quote) end++;
  return end;
}

/** Finds another quote of the kind that the cursor is at. */
function nextQuote(cursor: Cursor, after: number): number {
  const { text, at } = cursor;
  const found = text[at] === '"' ? closingQuote(text, after) : text.indexOf("'", after + 1);
  return found === -1 ? fail(cursor) : found;
}

function isQuote(character: string): boolean {
  return character === '"' || character === "'";
}

function take(cursor: Cursor, pattern: RegExp): string {
  const { text, at } = cursor;
  return skip(cursor, pattern) ? text.slice(at, cursor.at) : fail(cursor);
}
