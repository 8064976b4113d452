// Code can name another crate, or a module of its own, by a path and with no `use`.
import { closerOf, isName, type Token } from '../scanner';
import { TEMPLATE, withoutRawMark } from './lexicon';

/** A path as far as it may be one of modules, and the line of its first use. */
export type Mention = [path: string, line: number];

const MOST_PARTS = 8;
/** After one of these, `::` starts a path. */
const KEYWORD = /^(?:as|impl|dyn|for|in|mut|return|match|if|where)$/;
const NO_CRATE = /^(?:\p{Lu}|(?:self|super|std|core|alloc|[iuf]\d+|[iu]size|str|char)$)/u;

function isSeparatorAt(tokens: readonly Token[], at: number): boolean {
  return tokens[at]?.text === ':' && tokens[at + 1]?.text === ':';
}

/** Not a method with type arguments, a macro's variable, or a later part of a path. */
function startsPath(tokens: readonly Token[], at: number): boolean {
  const text = tokens[at]?.text;
  if (!isSeparatorAt(tokens, at + 1) || !isName(text) || NO_CRATE.test(text)) return false;
  const before = tokens[at - 1]?.text;
  if (before === '.') return tokens[at - 2]?.text === '.';
  if (before === '$') return text === 'crate';
  const outer = isSeparatorAt(tokens, at - 2) ? tokens[at - 3]?.text : undefined;
  return outer !== '>' && (!isName(outer) || KEYWORD.test(outer));
}

function pathAt(tokens: readonly Token[], start: number): string[] {
  const parts: string[] = [];
  for (let at = start, text; isName((text = tokens[at]?.text)); at += 3) {
    parts.push(withoutRawMark(text));
    const goesOn = !/^\p{Lu}/u.test(text) && isSeparatorAt(tokens, at + 1);
    if (!goesOn || parts.length === MOST_PARTS) break;
  }
  return parts;
}

export function mentionsIn(tokens: readonly Token[]): Mention[] {
  const lines = new Map<string, number>();
  let isInUse = false;
  for (let at = 0, token; (token = tokens[at]); at += 1) {
    const { text, line } = token;
    if (text === '!' && TEMPLATE.test(tokens[at - 1]?.text ?? '')) at = closerOf(tokens, at + 1);
    else if (text === 'use' || text === ';')
      isInUse = text === 'use' && tokens[at + 1]?.text !== '<';
    else if (!isInUse && startsPath(tokens, at)) {
      const path = pathAt(tokens, at).join('::');
      if (path.includes('::') && !lines.has(path)) lines.set(path, line);
    }
  }
  return [...lines];
}
