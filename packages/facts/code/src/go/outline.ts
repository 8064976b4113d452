import { ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import { escapedEnd, rawEnd, slashCommentEnd } from '../delimited';
import type { Export } from '../facts';
import { closerOf, isName, scan, type Lexicon, type Token } from '../scanner';

export type GoOutline = {
  exports: Export[];
  shared: null;
  imports: { path: string; line: number }[];
};

const LEXICON: Lexicon = {
  commentEnd: slashCommentEnd,
  literalEnd(text, at, prefix) {
    const quote = text.charAt(at);
    if (prefix !== '' || quote === '#') return at;
    return quote === '`' ? rawEnd(text, at + 1, quote) : escapedEnd(text, at + 1, quote);
  },
};

const GROUPABLE = new Set(['import', 'type', 'const', 'var']);

function isExported(name: string | undefined): name is string {
  return isName(name) && /^\p{Lu}/u.test(name);
}

/** Go puts a semicolon at the end of a line unless an operator or a comma continues it. */
function startsStatement(tokens: readonly Token[], at: number): boolean {
  const before = tokens[at - 1]?.text ?? ';';
  if (before === ';' || before === '(') return true;
  if (tokens[at]?.indent === -1) return false;
  if (before === '.') return /^\d/.test(tokens[at - 2]?.text ?? '');
  return !/^[-+*/%&|^<>=!,:]$/.test(before);
}

/** Where each specification starts: the one at `at`, or all of those in its parentheses. */
function specsAt(tokens: readonly Token[], at: number): number[] {
  if (tokens[at]?.text !== '(') return [at];
  const starts: number[] = [];
  for (let next = at + 1, end = closerOf(tokens, at); next < end; next += 1)
    if (tokens[next]?.text !== ')' && startsStatement(tokens, next)) starts.push(next);
  return starts;
}

function addSpec(found: GoOutline, kind: string, tokens: readonly Token[], start: number): void {
  if (kind === 'import') {
    const path = tokens.slice(start, start + 2).find(({ text }) => /^["`]/.test(text));
    if (path) found.imports.push({ path: path.text.slice(1, -1), line: path.line });
    return;
  }
  for (let at = start, token; (token = tokens[at]) && isName(token.text); at += 2) {
    if (isExported(token.text)) found.exports.push({ name: token.text, kind, line: token.line });
    if (tokens[at + 1]?.text !== ',') return;
  }
}

function addFunction(found: GoOutline, tokens: readonly Token[], start: number): void {
  const isMethod = tokens[start]?.text === '(';
  const at = isMethod ? closerOf(tokens, start) + 1 : start;
  // Type parameters are one level deeper than the tokens go, so the last name is the type.
  const receiver = tokens.slice(start, at).findLast(({ text }) => isName(text));
  const name = tokens[at];
  if (name && isExported(name.text) && (!isMethod || isExported(receiver?.text)))
    found.exports.push({
      name: name.text,
      kind: isMethod ? 'method' : 'function',
      line: name.line,
    });
}

export function outline(source: string): Result<GoOutline, ReadProblem> {
  const scanned = scan(source, LEXICON, 1);
  if (!scanned.ok) return scanned;
  const tokens = scanned.value;
  const found: GoOutline = { exports: [], shared: null, imports: [] };
  tokens.forEach(({ text, depth }, at) => {
    if (depth > 0) return;
    if (GROUPABLE.has(text))
      for (const start of specsAt(tokens, at + 1)) addSpec(found, text, tokens, start);
    else if (text === 'func' && startsStatement(tokens, at)) addFunction(found, tokens, at + 1);
  });
  return ok(found);
}
