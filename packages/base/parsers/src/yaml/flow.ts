import type { Node } from '../node';
import { atIndicator, deeper, giveUp, skipSpaces, type Cursor } from './cursor';
import { IN_FLOW, readKey, readScalar } from './scalars';

export function atFlow({ text, at }: Cursor): boolean {
  return text[at] === '[' || text[at] === '{';
}

/** Reads `[a, b]` or `{a: b}` when it closes on the same line. */
export function readFlow(cursor: Cursor, line: number, depth: number): Node {
  if (!atFlow(cursor)) return readScalar(cursor, IN_FLOW, line);
  const inner = deeper(depth);
  if (cursor.text[cursor.at++] === '[') {
    const items: Node[] = [];
    while (hasNext(cursor, ']', items.length)) items.push(readFlow(cursor, cursor.line, inner));
    return { kind: 'list', line, items };
  }
  const entries = new Map<string, Node>();
  while (hasNext(cursor, '}', entries.size)) {
    const key = readKey(cursor, IN_FLOW);
    if (!atIndicator(cursor, ':') || (cursor.uniqueKeys && entries.has(key))) giveUp();
    cursor.at++;
    skipSpaces(cursor);
    entries.set(key, readFlow(cursor, cursor.line, inner));
  }
  return { kind: 'map', line, entries };
}

function hasNext(cursor: Cursor, closer: string, count: number): boolean {
  skipSpaces(cursor);
  if (count > 0 && cursor.text[cursor.at] !== closer) {
    if (cursor.text[cursor.at++] !== ',') giveUp();
    skipSpaces(cursor);
  }
  if (cursor.text[cursor.at] !== closer) return true;
  cursor.at++;
  return false;
}
