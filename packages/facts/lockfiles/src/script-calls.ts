// Manifests that are programs in Swift, Scala, Python, Starlark or Meson: their tokens, calls and constants.
import { err, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import {
  argumentsIn,
  closingQuote,
  endOfLine,
  is,
  matchAt,
  parseScript,
  punctuationAt,
  splitAt,
  statementsOf,
  type Arguments,
  type Lexeme,
  type Lexer,
  type Token,
} from './script-tree';

/** Longer than any name, version or URL. */
const MAX_LENGTH = 512;

export function quotedAt(text: string, from: number, sigil?: string): Lexeme | undefined {
  const char = text.charAt(from);
  const quote = text.startsWith(char.repeat(3), from) ? char.repeat(3) : char;
  const start = from + quote.length;
  const close = closingQuote(text, start, quote, sigil);
  return close < 0
    ? undefined
    : { kind: 'string', text: text.slice(start, close), end: close + quote.length };
}

export function skipTo(end: number): Lexeme {
  return { kind: 'skip', text: '', end };
}

function plainAt(text: string, from: number): Lexeme {
  const space = matchAt(/[^\S\n]+|\\\n/y, text, from);
  if (space) return skipTo(from + space.length);
  const word = matchAt(/\w+/y, text, from);
  return word ? { kind: 'word', text: word, end: from + word.length } : punctuationAt(text, from);
}

/** Python, Starlark and Meson. */
export const hashLexer: Lexer = (text, from) => {
  if (text[from] === '#') return skipTo(endOfLine(text, from));
  return text[from] === '"' || text[from] === "'" ? quotedAt(text, from) : plainAt(text, from);
};

/** These comments nest. */
function blockCommentAt(text: string, from: number): Lexeme | undefined {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = from;
  for (let depth = 0, mark = marks.exec(text); mark; mark = marks.exec(text)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return skipTo(marks.lastIndex);
  }
  return undefined;
}

/** Swift and Scala. */
export const slashLexer: Lexer = (text, from) => {
  if (text.startsWith('//', from)) return skipTo(endOfLine(text, from));
  if (text.startsWith('/*', from)) return blockCommentAt(text, from);
  if (text[from] === '"') return quotedAt(text, from);
  const name = matchAt(/`[^`\n]{1,128}`/y, text, from);
  if (name) return { kind: 'word', text: name.slice(1, -1), end: from + name.length };
  const sign = matchAt(/'\\?.'|\.\.[.<]|%{1,3}|\+\+=?|\+=|:=/y, text, from);
  return sign ? { kind: 'symbol', text: sign, end: from + sign.length } : plainAt(text, from);
};

export function parseProgram(text: string, lexer: Lexer): Result<readonly Token[], ReadProblem> {
  if (text.trim() === '') return err({ code: 'EMPTY_FILE', message: 'the file is empty' });
  return parseScript(text, lexer);
}

export interface Call extends Arguments {
  readonly name: string;
  /** The word before its dot, or nothing but the dot's empty text. Undefined without a dot. */
  readonly receiver: string | undefined;
  readonly line: number;
  readonly items: readonly Token[];
}

/** Every `name(…)`, however deep, in the order of the text. */
export function callsIn(tokens: readonly Token[], calls: Call[] = []): Call[] {
  for (const [at, { kind, text, items }] of tokens.entries()) {
    if (kind !== 'group') continue;
    const name = tokens[at - 1];
    if (text === '(' && name?.kind === 'word') {
      const owner = tokens[at - 3];
      const dotted = owner?.kind === 'word' ? owner.text : '';
      const receiver = is(tokens[at - 2], 'symbol', '.') ? dotted : undefined;
      calls.push({ ...argumentsIn(items), name: name.text, receiver, line: name.line, items });
    }
    callsIn(items, calls);
  }
  return calls;
}

/** The string that an expression is, if there is nothing to work out. */
export type Literals = (expression: readonly Token[] | undefined) => Token | undefined;

export const plainString: Literals = (expression) => {
  const token = expression?.length === 1 ? expression[0] : undefined;
  const isPlain = token?.kind === 'string' && token.text.length <= MAX_LENGTH;
  return isPlain && !/\\\(|[#$]\{|\n/.test(token.text) ? token : undefined;
};

/** Also sees through the names that the top level assigns once. */
export function literalsIn(tokens: readonly Token[]): Literals {
  const constants = new Map<string, Token | undefined>();
  for (const statement of statementsOf(tokens)) {
    const equals = statement.findIndex((token) => is(token, 'symbol', '='));
    const name = statement.find(
      ({ kind, text }) => kind === 'word' && !/^(?:let|var|private)$/.test(text),
    )?.text;
    if (equals < 0 || name === undefined) continue;
    const isAppended = is(statement[equals - 1], 'symbol');
    constants.set(
      name,
      constants.has(name) || isAppended ? undefined : plainString(statement.slice(equals + 1)),
    );
  }
  return (expression) => {
    const only = expression?.length === 1 ? expression[0] : undefined;
    return only?.kind === 'word' ? constants.get(only.text) : plainString(expression);
  };
}

/** The items of a list or a tuple, or else the expression alone. */
export function elementsOf(expression: readonly Token[] = []): (readonly Token[])[] {
  const [first, second] = expression;
  if (!first) return [];
  return first.kind === 'group' && !second ? splitAt(first.items, ',') : [expression];
}
