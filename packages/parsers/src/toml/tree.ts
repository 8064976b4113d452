import { MAX_DEPTH } from '../limits';
import type { Node, ScalarNode } from '../node';
import { refuse } from '../problem';
import { accept, peek, readName, readScalar, type Cursor } from './tokens';

type Table = { kind: 'map'; line: number; entries: Map<string, Draft> };
type Draft = Table | { kind: 'list'; line: number; items: Draft[] } | ScalarNode;

/** A table that is being filled, and how many maps and lists deep it is. */
type Scope = { readonly table: Table; readonly depth: number };

/** Lays valid TOML out as a tree with lines, which the library does not keep. */
export function readTree(text: string): Node {
  const cursor: Cursor = { text, at: 0, line: 1 };
  peek(cursor);
  const root: Scope = { table: newTable(cursor.line), depth: 1 };
  let scope = root;
  while (peek(cursor) !== undefined) {
    if (accept(cursor, '[')) scope = readHeader(cursor, root);
    else readPair(cursor, scope);
  }
  return root.table;
}

function readHeader(cursor: Cursor, root: Scope): Scope {
  const { line } = cursor;
  const isArray = accept(cursor, '[');
  const { scope, name } = readKey(cursor, root);
  accept(cursor, ']');
  if (isArray) {
    accept(cursor, ']');
    const list = scope.table.entries.get(name);
    if (list?.kind === 'list') list.items.push(newTable(line));
    else scope.table.entries.set(name, { kind: 'list', line, items: [newTable(line)] });
  }
  const opened = enter(scope, name, line);
  // `[a]` is the place of `a` even when `[a.b]` came first.
  opened.table.line = line;
  return opened;
}

function readPair(cursor: Cursor, outer: Scope): void {
  const { line } = cursor;
  const { scope, name } = readKey(cursor, outer);
  accept(cursor, '=');
  scope.table.entries.set(name, readValue(cursor, line, scope.depth));
}

/** Enters every part of a dotted key but the last. */
function readKey(cursor: Cursor, outer: Scope): { scope: Scope; name: string } {
  let scope = outer;
  let name = readName(cursor);
  while (accept(cursor, '.')) {
    scope = enter(scope, name, cursor.line);
    name = readName(cursor);
  }
  return { scope, name };
}

/** The name of an array of tables stands for its latest table. */
function enter({ table, depth }: Scope, name: string, line: number): Scope {
  const found = table.entries.get(name) ?? newTable(line);
  table.entries.set(name, found);
  const inner = found.kind === 'list' ? found.items.at(-1) : found;
  if (inner?.kind !== 'map') refuse('badToml', line);
  return { table: inner, depth: checked(depth + (found === inner ? 1 : 2), line) };
}

function readValue(cursor: Cursor, line: number, outerDepth: number): Draft {
  if (accept(cursor, '[')) {
    const depth = checked(outerDepth + 1, line);
    const items: Draft[] = [];
    while (hasNext(cursor, ']')) items.push(readValue(cursor, cursor.line, depth));
    return { kind: 'list', line, items };
  }
  if (accept(cursor, '{')) {
    const scope = { table: newTable(line), depth: checked(outerDepth + 1, line) };
    while (hasNext(cursor, '}')) readPair(cursor, scope);
    return scope.table;
  }
  return readScalar(cursor, line);
}

function hasNext(cursor: Cursor, closer: string): boolean {
  accept(cursor, ',');
  return !accept(cursor, closer);
}

function newTable(line: number): Table {
  return { kind: 'map', line, entries: new Map() };
}

function checked(depth: number, line: number): number {
  return depth > MAX_DEPTH ? refuse('tooDeep', line) : depth;
}
