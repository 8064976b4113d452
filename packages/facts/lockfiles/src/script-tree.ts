// What Groovy, Kotlin and Ruby scripts have in common, once comments and strings are told from code.
import { err, ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';

const MAX_DEPTH = 256;
const MAX_TOKENS = 1_000_000;
const NOTHING: readonly Token[] = [];
const NONE_NAMED: Arguments['named'] = new Map();
const NAMING = new Set([':', '=', '=>']);
const CONTINUING = new Set([',', '+', '=', '=>', ':', '.', '?', '&&', '||']);

export type Token = {
  readonly kind: 'word' | 'string' | 'symbol' | 'group';
  /** A string's content, or what opens a group. A line end is the symbol `\n`. */
  readonly text: string;
  readonly line: number;
  readonly items: readonly Token[];
  /** All that stands between a string's quotes, where the lexer keeps that apart from `text`. */
  readonly written?: string | undefined;
};

export type Lexeme = { readonly text: string; readonly end: number; readonly written?: string } & (
  | { readonly kind: 'word' | 'string' | 'symbol' | 'close' | 'skip' }
  | { readonly kind: 'open'; readonly closer: string }
);

/** Reads what starts at `from`, or gives undefined if that never ends. */
export type Lexer = (text: string, from: number, previous: Token | undefined) => Lexeme | undefined;

function broken(line: number): Result<never, ReadProblem> {
  return err({ code: 'BAD_SYNTAX', message: 'a string, bracket or block does not close', line });
}

export function parseScript(text: string, lex: Lexer): Result<readonly Token[], ReadProblem> {
  const outer: { items: Token[]; closer: string; line: number }[] = [];
  let items: Token[] = [];
  let line = 1;
  let lineEnd = text.indexOf('\n');
  for (let from = 0, count = 0; from < text.length; count++) {
    if (count > MAX_TOKENS)
      return err({ code: 'FILE_TOO_LARGE', message: 'the script has over a million tokens' });
    for (; lineEnd >= 0 && lineEnd < from; line++) lineEnd = text.indexOf('\n', lineEnd + 1);
    const next = lex(text, from, items.at(-1));
    if (!next) return broken(line);
    from = next.end;
    if (next.kind === 'open') {
      if (outer.push({ items, closer: next.closer, line }) > MAX_DEPTH)
        return err({ code: 'TOO_DEEP', message: 'the script nests over 256 levels deep', line });
      const inner: Token[] = [];
      items.push({ kind: 'group', text: next.text, line, items: inner, written: undefined });
      items = inner;
    } else if (next.kind === 'close') {
      const parent = outer.pop();
      if (parent?.closer !== next.text) return broken(line);
      items = parent.items;
    } else if (next.kind !== 'skip')
      items.push({ kind: next.kind, text: next.text, line, items: NOTHING, written: next.written });
  }
  return outer[0] ? broken(outer[0].line) : ok(items);
}

/** What a sticky pattern matches at `from`. */
export function matchAt(pattern: RegExp, text: string, from: number): string | undefined {
  pattern.lastIndex = from;
  return pattern.test(text) ? text.slice(from, pattern.lastIndex) : undefined;
}

export function endOfLine(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end < 0 ? text.length : end;
}

export const CLOSERS: ReadonlyMap<string, string> = new Map([
  ['(', ')'],
  ['[', ']'],
  ['{', '}'],
]);

export function punctuationAt(text: string, from: number): Lexeme {
  const found = matchAt(/[=!<>]=|=[>~]|&&|\|\||[^]/y, text, from) ?? '';
  const closer = CLOSERS.get(found);
  const end = from + found.length;
  if (closer) return { kind: 'open', text: found, closer, end };
  return { kind: ')]}'.includes(found) ? 'close' : 'symbol', text: found, end };
}

/** Where the quote that closes a string is, or -1. After `sigil{` comes code, with strings of its own. */
export function closingQuote(text: string, from: number, quote: string, sigil?: string): number {
  const first = text.indexOf(quote, from);
  // Nearly every string has neither an escape nor code.
  if (first < 0 || !/[\\{]/.test(text.slice(from, first))) return first;
  const awaited = [quote];
  for (let at = from; at < text.length; at++) {
    const char = text.charAt(at);
    const closer = awaited.at(-1) ?? quote;
    if (text.startsWith(closer, at)) {
      awaited.pop();
      if (awaited.length === 0) return at;
    } else if (char === '\\') at++;
    else if (closer === '}') {
      if ('{"\''.includes(char)) awaited.push(char === '{' ? '}' : char);
    } else if (closer !== "'" && char === sigil && text[at + 1] === '{') {
      awaited.push('}');
      at++;
    }
  }
  return -1;
}

export function is(token: Token | undefined, kind: Token['kind'], text?: string): boolean {
  return token?.kind === kind && (text === undefined || token.text === text);
}

/** The parts between the symbols, without line ends. None is empty. */
export function splitAt(tokens: readonly Token[], symbol: string): Token[][] {
  const parts: Token[][] = [];
  let part: Token[] | undefined;
  for (const token of tokens) {
    if (is(token, 'symbol', symbol)) part = undefined;
    else if (is(token, 'symbol', '\n')) continue;
    else if (part) part.push(token);
    else parts.push((part = [token]));
  }
  return parts;
}

/** A statement ends with its line, unless a comma or an operator carries it over. */
export function statementsOf(tokens: readonly Token[]): Token[][] {
  const statements: Token[][] = [];
  let open: Token[] | undefined;
  for (const token of tokens) {
    if (is(token, 'symbol', ';')) open = undefined;
    else if (is(token, 'symbol', '\n')) {
      const last = open?.at(-1);
      if (last?.kind !== 'symbol' || !CONTINUING.has(last.text)) open = undefined;
    } else if (open) open.push(token);
    else statements.push((open = [token]));
  }
  return statements;
}

export type Arguments = {
  readonly positional: readonly (readonly Token[])[];
  readonly named: ReadonlyMap<string, readonly Token[]>;
};

/** Named ones are `a: 1`, `a = 1` or `a => 1`. */
export function argumentsIn(tokens: readonly Token[]): Arguments {
  const positional: Token[][] = [];
  let named: Map<string, Token[]> | undefined;
  for (const part of splitAt(tokens, ',')) {
    const name = part[0];
    const sign = part[1];
    if (name && sign?.kind === 'symbol' && NAMING.has(sign.text))
      (named ??= new Map()).set(name.text, part.slice(2));
    else positional.push(part);
  }
  return { positional, named: named ?? NONE_NAMED };
}
