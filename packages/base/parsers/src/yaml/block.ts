import type { Node } from '../node';
import { readBlockScalar } from './block-scalar';
import {
  atIndicator,
  atLineEnd,
  deeper,
  finishLine,
  giveUp,
  skipSpaces,
  type Cursor,
} from './cursor';
import { atFlow, readFlow } from './flow';
import { IN_BLOCK, readKey, readScalar } from './scalars';

// YAML allows a key 1024 characters unless it follows `?`.
const LONGEST_KEY = 1000;

/** Reads a value that starts its line or follows a dash, and so may be a block map or list. */
export function readBlock(cursor: Cursor, parentIndent: number, line: number, depth: number): Node {
  if (atIndicator(cursor, '-')) return readList(cursor, line, deeper(depth));
  if (atKey(cursor)) return readMap(cursor, line, deeper(depth));
  return readLeaf(cursor, parentIndent, line, depth);
}

function atBlockScalar({ text, at }: Cursor): boolean {
  return text[at] === '|' || text[at] === '>';
}

function atKey(cursor: Cursor): boolean {
  if (atIndicator(cursor, '?')) return true;
  if (atFlow(cursor) || atBlockScalar(cursor)) return false;
  const { at } = cursor;
  readKey(cursor, IN_BLOCK);
  const found = atIndicator(cursor, ':');
  cursor.at = at;
  return found;
}

function readLeaf(cursor: Cursor, parentIndent: number, line: number, depth: number): Node {
  if (atBlockScalar(cursor)) return readBlockScalar(cursor, parentIndent, line);
  const node = atFlow(cursor) ? readFlow(cursor, line, depth) : readScalar(cursor, IN_BLOCK, line);
  finishLine(cursor);
  return node;
}

function readList(cursor: Cursor, line: number, depth: number): Node {
  const { indent } = cursor;
  const items: Node[] = [];
  while (cursor.indent === indent && atIndicator(cursor, '-')) {
    stepInside(cursor, indent);
    items.push(readBlock(cursor, indent, cursor.line, depth));
  }
  return { kind: 'list', line, items };
}

/** Goes from a dash, or the colon of an explicit key, to the value that it introduces. */
function stepInside(cursor: Cursor, indent: number): void {
  cursor.at++;
  if (atLineEnd(cursor)) {
    finishLine(cursor);
    if (cursor.indent <= indent || !atCollection(cursor)) giveUp();
  } else {
    cursor.indent = cursor.at - cursor.lineStart;
  }
}

function atCollection(cursor: Cursor): boolean {
  return atIndicator(cursor, '-') || atKey(cursor);
}

function readMap(cursor: Cursor, line: number, depth: number): Node {
  const { indent } = cursor;
  const entries = new Map<string, Node>();
  while (cursor.indent === indent) {
    const keyLine = cursor.line;
    const isExplicit = atIndicator(cursor, '?');
    const key = isExplicit ? readExplicitKey(cursor) : readImplicitKey(cursor);
    if (cursor.uniqueKeys && entries.has(key)) giveUp();
    entries.set(key, (isExplicit ? readBlock : readValue)(cursor, indent, keyLine, depth));
  }
  return { kind: 'map', line, entries };
}

function readImplicitKey(cursor: Cursor): string {
  const start = cursor.at;
  const key = readKey(cursor, IN_BLOCK);
  if (!atIndicator(cursor, ':') || cursor.at - start > LONGEST_KEY) giveUp();
  cursor.at++;
  return key;
}

/** pnpm and Yarn write a very long key as `? key`, with `: value` on the next line. */
function readExplicitKey(cursor: Cursor): string {
  const { indent } = cursor;
  cursor.at++;
  skipSpaces(cursor);
  const key = readKey(cursor, IN_BLOCK);
  finishLine(cursor);
  if (cursor.indent !== indent || !atIndicator(cursor, ':')) giveUp();
  stepInside(cursor, indent);
  return key;
}

function readValue(cursor: Cursor, indent: number, line: number, depth: number): Node {
  if (!atLineEnd(cursor)) return readLeaf(cursor, indent, line, depth);
  finishLine(cursor);
  if (cursor.indent >= indent && atIndicator(cursor, '-')) {
    return readList(cursor, line, deeper(depth));
  }
  if (cursor.indent <= indent) return { kind: 'scalar', line, value: null, text: '' };
  if (atFlow(cursor)) return readLeaf(cursor, indent, line, depth);
  return readMap(cursor, line, deeper(depth));
}
