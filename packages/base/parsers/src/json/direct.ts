import { MAX_DEPTH } from '../limits';
import type { Node } from '../node';
import { closingQuote, unquoteJson } from '../quoted';
import type { Dialect } from './library';

type Cursor = { readonly text: string; readonly dialect: Dialect; at: number; line: number };

const SIMPLE_STRING = /"[ !#-[\]-\uffff]*"/y;
const LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const WORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

/**
 * Reads valid JSON without comments, as lockfiles are, in about half the library's time. It leaves
 * everything else, mistakes included, to the library.
 */
export function readDirectly(text: string, dialect: Dialect): Node | undefined {
  const cursor: Cursor = { text, dialect, at: 0, line: 1 };
  try {
    peek(cursor);
    const root = readValue(cursor, cursor.line, 0);
    return peek(cursor) === '' ? root : undefined;
  } catch {
    return undefined;
  }
}

function readValue(cursor: Cursor, line: number, depth: number): Node {
  const first = peek(cursor);
  if (first === '"') {
    const text = readString(cursor);
    return { kind: 'scalar', line, value: text, text };
  }
  if (first !== '[' && first !== '{') return readLiteral(cursor, line);
  if (depth === MAX_DEPTH) giveUp();
  cursor.at++;
  return first === '[' ? readList(cursor, line, depth + 1) : readMap(cursor, line, depth + 1);
}

function readList(cursor: Cursor, line: number, depth: number): Node {
  const items: Node[] = [];
  while (hasNext(cursor, ']', items.length)) items.push(readValue(cursor, cursor.line, depth));
  return { kind: 'list', line, items };
}

function readMap(cursor: Cursor, line: number, depth: number): Node {
  const entries = new Map<string, Node>();
  while (hasNext(cursor, '}', entries.size)) {
    const keyLine = cursor.line;
    const key = readString(cursor);
    if (peek(cursor) !== ':') giveUp();
    cursor.at++;
    entries.set(key, readValue(cursor, keyLine, depth));
  }
  return { kind: 'map', line, entries };
}

function hasNext(cursor: Cursor, closer: string, count: number): boolean {
  const next = peek(cursor);
  if (next !== closer) {
    if (count === 0) return true;
    if (next !== ',') giveUp();
    cursor.at++;
    if (peek(cursor) !== closer || cursor.dialect === 'json') return true;
  }
  cursor.at++;
  return false;
}

function readString(cursor: Cursor): string {
  const { text, at } = cursor;
  SIMPLE_STRING.lastIndex = at;
  if (SIMPLE_STRING.test(text)) {
    cursor.at = SIMPLE_STRING.lastIndex;
    return text.slice(at + 1, cursor.at - 1);
  }
  const end = closingQuote(text, at);
  if (text[at] !== '"' || end === -1) giveUp();
  cursor.at = end + 1;
  return unquoteJson(text.slice(at + 1, end)) ?? giveUp();
}

function readLiteral(cursor: Cursor, line: number): Node {
  LITERAL.lastIndex = cursor.at;
  const text = LITERAL.exec(cursor.text)?.[0] ?? giveUp();
  cursor.at += text.length;
  const word = WORDS.get(text);
  return { kind: 'scalar', line, value: word === undefined ? Number(text) : word, text };
}

/** Skips white space, and gives the character after it. */
function peek(cursor: Cursor): string {
  const { text } = cursor;
  let { at } = cursor;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 0x0a) cursor.line++;
    else if (code !== 0x20 && code !== 0x09) break;
  }
  cursor.at = at;
  return text.charAt(at);
}

function giveUp(): never {
  throw new Error('not plain JSON');
}
