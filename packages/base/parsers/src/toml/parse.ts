import type { Result } from '@codegenie/errors';
import { lineFinder } from '../lines';
import type { Node } from '../node';
import { bounded, refuse, type ParseProblem } from '../problem';
import { consume, fail, peek, peekAcrossLines, type Cursor } from './cursor';
import { readName, readScalar } from './scalars';
import {
  appendTable,
  checkedDepth,
  defineTable,
  enterDottedKey,
  enterHeaderPrefix,
  newTable,
  type Draft,
  type Scope,
} from './tables';

const CONTROL_CHARACTER = /[^\t\n -~\x80-\uffff]/;

/** Reads TOML 1.1. An empty file is an empty table. */
export function parseToml(text: string): Result<Node, ParseProblem> {
  return bounded(text, 'badToml', readDocument);
}

/** The library keeps no lines, and a second pass for them would double the cost of a lockfile. */
function readDocument(text: string): Node {
  const control = text.search(CONTROL_CHARACTER);
  if (control !== -1) refuse('badToml', lineFinder(text)(control));

  const cursor: Cursor = { text, at: 0, line: 1 };
  const firstLine = peekAcrossLines(cursor) === '' ? 1 : cursor.line;
  const root: Scope = { table: newTable(firstLine), depth: 1, origins: new Map() };
  let scope = root;
  for (let next = peek(cursor); next !== ''; next = peekAcrossLines(cursor)) {
    if (next === '[') scope = readHeader(cursor, root);
    else readPair(cursor, scope);
    const rest = peek(cursor);
    if (rest !== '\n' && rest !== '#' && rest !== '') fail(cursor);
  }
  return root.table;
}

function readHeader(cursor: Cursor, root: Scope): Scope {
  const isArray = cursor.text.startsWith('[[', cursor.at);
  cursor.at += isArray ? 2 : 1;
  let scope = root;
  let name = readName(cursor);
  for (; peek(cursor) === '.'; name = readName(cursor)) {
    scope = enterHeaderPrefix(scope, name, cursor.line, isArray ? 'array-prefix' : 'header-prefix');
    cursor.at++;
  }
  consume(cursor, isArray ? ']]' : ']');
  return (isArray ? appendTable : defineTable)(scope, name, cursor.line);
}

function readPair(cursor: Cursor, outer: Scope): void {
  let scope = outer;
  let name = readName(cursor);
  for (; peek(cursor) === '.'; name = readName(cursor)) {
    scope = enterDottedKey(scope, name, cursor.line);
    cursor.at++;
  }
  consume(cursor, '=');
  if (scope.table.entries.has(name)) fail(cursor);
  scope.table.entries.set(name, readValue(cursor, scope.depth, scope.origins));
}

function readValue(cursor: Cursor, outerDepth: number, origins: Scope['origins']): Draft {
  const { line } = cursor;
  const first = peek(cursor);
  if (first !== '[' && first !== '{') return readScalar(cursor, line);
  const depth = checkedDepth(outerDepth + 1, line);
  cursor.at++;
  if (first === '[') {
    const items: Draft[] = [];
    while (hasNext(cursor, ']', items.length)) items.push(readValue(cursor, depth, origins));
    return { kind: 'list', line, items };
  }
  const scope = { table: newTable(line), depth, origins };
  while (hasNext(cursor, '}', scope.table.entries.size)) readPair(cursor, scope);
  return scope.table;
}

function hasNext(cursor: Cursor, closer: string, count: number): boolean {
  let next = peekAcrossLines(cursor);
  if (count > 0 && next !== closer) {
    consume(cursor, ',');
    next = peekAcrossLines(cursor);
  }
  if (next === closer) cursor.at++;
  return next !== closer;
}
