import { err, ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';

export interface Token {
  /** A line end is the `mark` `\n`. */
  readonly kind: 'word' | 'string' | 'mark';
  /** A string's is without its quotes, and otherwise as written. */
  readonly text: string;
  readonly line: number;
}

const SKIPPED = /[^\S\n]+|(?:#|\/\/)[^\n]*/y;
const WORD = /[\p{L}\p{N}_][\p{L}\p{N}_.-]*/uy;
const HEREDOC = /<<-?([\w-]+)[ \t]*\n/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Where the string that opens at `start` ends, or -1. Its `${…}` may hold strings of their own. */
function endOfString(text: string, start: number): number {
  const open = ['"'];
  for (let at = start + 1; at < text.length; at += 1) {
    const char = text[at];
    const isInString = open.at(-1) === '"';
    if (!isInString) {
      if (char === '"' || char === '{') open.push(char);
      else if (char === '}') open.pop();
    } else if (char === '\n') return -1;
    else if (char === '\\' || ((char === '$' || char === '%') && text[at + 1] === char)) at += 1;
    else if ((char === '$' || char === '%') && text[at + 1] === '{')
      open.push(text.charAt((at += 1)));
    else if (char === '"' && open.pop() && open.length === 0) return at + 1;
  }
  return -1;
}

function endOfHeredoc(text: string, bodyStart: number, marker: string): number {
  for (let at = bodyStart; at < text.length;) {
    const lineEnd = text.includes('\n', at) ? text.indexOf('\n', at) : text.length;
    if (text.slice(at, lineEnd).trim() === marker) return lineEnd;
    at = lineEnd + 1;
  }
  return -1;
}

/** The token at `at` and where it ends, which is -1 if it never does. A comment has no `kind`. */
function scan(text: string, at: number): { end: number; kind?: Token['kind'] } {
  const skipped = matchAt(SKIPPED, text, at);
  if (skipped) return { end: at + skipped[0].length };
  if (text.startsWith('/*', at))
    return { end: text.includes('*/', at + 2) ? text.indexOf('*/', at + 2) + 2 : -1 };
  if (text[at] === '"') return { kind: 'string', end: endOfString(text, at) };
  const heredoc = matchAt(HEREDOC, text, at);
  if (heredoc)
    return { kind: 'mark', end: endOfHeredoc(text, at + heredoc[0].length, heredoc[1] ?? '') };
  const word = matchAt(WORD, text, at);
  return word ? { kind: 'word', end: at + word[0].length } : { kind: 'mark', end: at + 1 };
}

export function tokenize(text: string): Result<Token[], ReadProblem> {
  const tokens: Token[] = [];
  for (let at = 0, line = 1; at < text.length;) {
    const { end, kind } = scan(text, at);
    if (end < 0)
      return err({
        code: 'BAD_SYNTAX',
        message: 'a string, a heredoc or a comment is never closed',
        line,
      });
    if (kind)
      tokens.push({
        kind,
        text: kind === 'string' ? text.slice(at + 1, end - 1) : text.slice(at, end),
        line,
      });
    for (; at < end; at += 1) if (text[at] === '\n') line += 1;
  }
  return ok(tokens);
}
