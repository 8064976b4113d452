// Python source as tokens, nested by their brackets. Enough to find literals, and no more.
import { err, ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';

export type Token = {
  /** A `word` is a name, a number, an operator, or a string that is not literal. */
  readonly kind: 'word' | 'string' | 'group';
  /** A string's content, or a group's opening bracket. */
  readonly text: string;
  readonly line: number;
  readonly children: Token[];
};

const DEEPEST = 256;
const START = /#.*|\\\n|([a-z]{0,2})("""|'''|"|')|\w+|[=!<>+\-*/|%:]=|\*\*|[^ \t\f]/giy;
const BLANKS = /[ \t\f]*/y;

/** Where the content of a string ends, or -1 if it is never closed. */
function endOfString(text: string, from: number, quote: string): number {
  for (let at = from; at < text.length; at += text[at] === '\\' ? 2 : 1) {
    if (text.startsWith(quote, at)) return at;
    if (text[at] === '\n' && quote.length === 1) break;
  }
  return -1;
}

function stringToken(prefix: string, content: string, line: number): Token {
  if (/f/i.test(prefix) && content.includes('{'))
    return { kind: 'word', text: '?', line, children: [] };
  return { kind: 'string', text: content.replace(/\\(["'\\])/g, '$1'), line, children: [] };
}

function skipBlanks(text: string, from: number): number {
  BLANKS.lastIndex = from;
  BLANKS.test(text);
  return BLANKS.lastIndex;
}

/** Outside brackets, a line break is a word. Python itself judges the syntax: what is left open just ends. */
export function sourceTree(text: string): Result<Token[], ReadProblem> {
  const top: Token[] = [];
  const outer: Token[][] = [];
  let tokens = top;
  let line = 1;
  let at = 0;
  while ((at = skipBlanks(text, at)) < text.length) {
    START.lastIndex = at;
    const [word = '?', prefix = '', quote] = START.exec(text) ?? [];
    at += word.length;
    if (quote !== undefined) {
      const end = endOfString(text, at, quote);
      if (end < 0) break;
      const content = text.slice(at, end);
      tokens.push(stringToken(prefix, content, line));
      [at, line] = [end + quote.length, line + content.split('\n').length - 1];
    } else if ('([{'.includes(word)) {
      const children: Token[] = [];
      tokens.push({ kind: 'group', text: word, line, children });
      if (outer.push(tokens) > DEEPEST)
        return err({
          code: 'TOO_DEEP',
          message: `the file is nested deeper than ${DEEPEST} levels`,
          line,
        });
      tokens = children;
    } else if (')]}'.includes(word)) tokens = outer.pop() ?? top;
    else {
      const isBlank = /^(?:#|\\\n)/.test(word) || (word === '\n' && tokens !== top);
      if (!isBlank) tokens.push({ kind: 'word', text: word, line, children: [] });
      if (word.endsWith('\n')) line += 1;
    }
  }
  return ok(top);
}

export function isWord(token: Token | undefined, text: string): boolean {
  return token?.kind === 'word' && token.text === text;
}

export function splitAt(tokens: readonly Token[], separator: string): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens)
    if (isWord(token, separator)) parts.push([]);
    else parts.at(-1)?.push(token);
  return parts.filter((part) => part.length > 0);
}
