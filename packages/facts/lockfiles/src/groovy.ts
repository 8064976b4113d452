// The one lexer for Groovy, which Gradle's scripts and Jenkinsfiles are written in. It reads Kotlin too.
import type { Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import { closingQuote, endOfLine, matchAt, parseScript, punctuationAt } from './script-tree';
import type { Lexeme, Token } from './script-tree';

export type { Token };

const SPACE = /[^\S\n]+|\\\n/y;
const WORD = /[\w$][\w$.]*/y;
const SLASHY = /\/(?:[^/\\\n]|\\.){1,256}\//y;

function skipTo(end: number): Lexeme {
  return { kind: 'skip', text: '', end };
}

/** Long strings hold prose and code, never coordinates, so their content is only in `written`. */
function longString(text: string, from: number, closer: string): Lexeme | undefined {
  const close = text.indexOf(closer, from);
  if (close < 0) return undefined;
  let end = close + closer.length;
  while (text[end] === '"') end++;
  return { kind: 'string', text: '${?}', end, written: text.slice(from, end - closer.length) };
}

function stringAt(text: string, from: number, quote: string): Lexeme | undefined {
  if (text[from + 1] === quote && text[from + 2] === quote)
    return longString(text, from + 3, quote.repeat(3));
  const close = closingQuote(text, from + 1, quote, '$');
  if (close < 0) return undefined;
  const written = text.slice(from + 1, close);
  if (quote === '`') return { kind: 'word', text: written, end: close + 1 };
  const template = quote === '"' ? written : written.replaceAll('$', '${?}');
  return { kind: 'string', text: template, end: close + 1, written };
}

/** A comment, a slashy string where a value is due, or else a division. */
function slashAt(text: string, from: number, previous: Token | undefined): Lexeme | undefined {
  if (text[from + 1] === '/') return skipTo(endOfLine(text, from));
  if (text[from + 1] === '*') {
    const close = text.indexOf('*/', from + 2);
    return close < 0 ? undefined : skipTo(close + 2);
  }
  const slashy = !previous || previous.kind === 'symbol' ? matchAt(SLASHY, text, from) : undefined;
  if (slashy === undefined) return punctuationAt(text, from);
  return { kind: 'string', text: '${?}', end: from + slashy.length, written: slashy.slice(1, -1) };
}

function lex(text: string, from: number, previous: Token | undefined): Lexeme | undefined {
  const char = text.charAt(from);
  if (char === '\n') return { kind: 'symbol', text: char, end: from + 1 };
  if (char === '"' || char === "'" || char === '`') return stringAt(text, from, char);
  if (char === '/') return slashAt(text, from, previous);
  if (char === '$' && text[from + 1] === '/') return longString(text, from + 2, '/$');
  if (char === '#' && from === 0) return skipTo(endOfLine(text, from));
  const word = matchAt(WORD, text, from);
  if (word !== undefined) return { kind: 'word', text: word, end: from + word.length };
  const space = matchAt(SPACE, text, from);
  return space === undefined ? punctuationAt(text, from) : skipTo(from + space.length);
}

/** Tokens, nested by their brackets. A dotted path, such as `libs.core` or `1.8`, is one word. */
export function parseGroovy(text: string): Result<readonly Token[], ReadProblem> {
  return parseScript(text, lex);
}
