// What Python, Go, Java, Kotlin and Rust have in common below their grammars: words, brackets and lines.
import { err, ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';

/** A word, a literal with its quotes, a phrase, or one other character. */
export interface Token {
  readonly text: string;
  readonly line: number;
  /** The brackets around it. A bracket is outside itself. */
  readonly depth: number;
  /** Its column if it begins a line, otherwise -1. */
  readonly indent: number;
}

/** Each gives the end of what starts at `at`: `at` itself if nothing does, or `UNCLOSED`. */
export interface Lexicon {
  /** Asked at `/`, `#` and `\`. */
  commentEnd(text: string, at: number): number;
  /** Asked at a quote or `#`. `prefix` is the word that touches it, such as `r`, or is empty. */
  literalEnd(text: string, at: number, prefix: string): number;
  /** Asked at a word outside all brackets, for a phrase so common that it is worth keeping as one token. */
  phraseEnd?(text: string, at: number): number;
}

export const UNCLOSED = -1;
const DEEPEST = 256;

const SYMBOL = 0;
const WORD = 1;
const SPACE = 2;
const LINE_END = 3;
const OPENS = 4;
const CLOSES = 5;
const QUOTE = 6;
const SLASH = 7;
const HASH = 8;
const CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const patterns = [/[\w$]/, /[^\S\n]/, /\n/, /[([{]/, /[)\]}]/, /["'`]/, /[/\\]/, /#/];
  return patterns.findIndex((pattern) => pattern.test(String.fromCharCode(code))) + 1;
});

function classAt(text: string, at: number): number {
  if (at >= text.length) return SYMBOL;
  const code = text.charCodeAt(at);
  return code < 128 ? (CLASSES[code] ?? SYMBOL) : WORD;
}

export function wordEnd(text: string, at: number): number {
  let end = at;
  while (classAt(text, end) === WORD) end += 1;
  return end;
}

export function lineEnd(text: string, at: number): number {
  const end = text.indexOf('\n', at);
  return end === -1 ? text.length : end;
}

function tokenEnd(text: string, at: number, lexicon: Lexicon): number {
  const end = wordEnd(text, at);
  const next = classAt(text, end);
  const whole =
    next === QUOTE || next === HASH ? lexicon.literalEnd(text, end, text.slice(at, end)) : end;
  return whole === at ? at + 1 : whole;
}

/** Must be asked in ascending order. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let end = lineEnd(text, 0);
  return (offset) => {
    for (; end < offset; line += 1) end = lineEnd(text, end + 1);
    return line;
  };
}

function badSyntax(message: string, line: number): Result<never, ReadProblem> {
  return err({ code: 'BAD_SYNTAX', message, line });
}

/** Brackets around the code that is being passed over. */
interface Nesting {
  depth: number;
  readonly keptDepth: number;
}

/**
 * Passes over code whose tokens are not kept, and counts its brackets. It stops short of a literal
 * with its prefix, a comment, the bracket that ends that code, and a line's indent.
 */
function passOver(text: string, at: number, nesting: Nesting): number {
  let { depth } = nesting;
  let end = at;
  let kind = SYMBOL;
  for (; end < text.length; end += 1) {
    const code = text.charCodeAt(end);
    kind = code < 128 ? (CLASSES[code] ?? SYMBOL) : WORD;
    if (kind < OPENS) continue;
    if (kind === OPENS && depth < DEEPEST) depth += 1;
    else if (kind === CLOSES && depth > nesting.keptDepth + 1) depth -= 1;
    else break;
  }
  nesting.depth = depth;
  if (kind === QUOTE || kind === HASH) while (end > at && classAt(text, end - 1) === WORD) end -= 1;
  while (end > at && text.charCodeAt(end - 1) <= 32) end -= 1;
  return end;
}

/**
 * The tokens inside at most `keptDepth` brackets. Passing over the rest saves most of the time.
 * The start and end of every comment and literal are added to `hidden`.
 */
export function scan(
  text: string,
  lexicon: Lexicon,
  keptDepth = DEEPEST,
  hidden?: number[],
): Result<Token[], ReadProblem> {
  const tokens: Token[] = [];
  const lineAt = lineCounter(text);
  const nesting = { depth: 0, keptDepth };
  let lineStart = 0;
  for (let at = 0, end; at < text.length; at = end) {
    const kind = classAt(text, at);
    end = at + 1;
    if (kind === LINE_END) lineStart = end;
    if (kind === SPACE || kind === LINE_END) continue;
    end = nesting.depth > keptDepth ? passOver(text, at, nesting) : at;
    if (end > at) {
      lineStart = -1;
      continue;
    }
    end = kind === SLASH || kind === HASH ? lexicon.commentEnd(text, at) : at;
    if (end > at) {
      hidden?.push(at, end);
      continue;
    }
    if (nesting.depth === 0 && kind === WORD) end = lexicon.phraseEnd?.(text, at) ?? at;
    if (end === at) end = tokenEnd(text, at, lexicon);
    if (hidden && end > at + 1 && classAt(text, end - 1) === QUOTE) hidden.push(at, end);
    if (end === UNCLOSED) return badSyntax('a string or comment is not closed', lineAt(at));
    if (kind === CLOSES && --nesting.depth < 0)
      return badSyntax('a bracket closes nothing', lineAt(at));
    const { depth } = nesting;
    if (depth <= keptDepth) {
      const indent = lineStart < 0 ? -1 : at - lineStart;
      tokens.push({ text: text.slice(at, end), line: lineAt(at), depth, indent });
    }
    lineStart = -1;
    if (kind === OPENS && ++nesting.depth > DEEPEST)
      return err({ code: 'TOO_DEEP', message: 'brackets nest too deeply', line: lineAt(at) });
  }
  if (nesting.depth === 0) return ok(tokens);
  return badSyntax('a bracket is not closed', tokens.findLast((one) => one.depth === 0)?.line ?? 1);
}

export function isName(text: string | undefined): text is string {
  if (text === undefined || classAt(text, 0) !== WORD) return false;
  const first = text.charAt(0);
  return (first < '0' || first > '9') && !text.includes('"') && !text.includes("'");
}

/** The position of the bracket that closes the one at `at`. */
export function closerOf(tokens: readonly Token[], at: number): number {
  const depth = tokens[at]?.depth ?? 0;
  let end = at + 1;
  while ((tokens[end]?.depth ?? depth) > depth) end += 1;
  return end;
}

/** The names in `a.b.c`, which takes up `2 * length - 1` tokens. */
export function dottedName(tokens: readonly Token[], start: number): string[] {
  const parts: string[] = [];
  for (let at = start; ; at += 2) {
    const part = tokens[at]?.text;
    if (!isName(part)) return parts;
    parts.push(part);
    if (tokens[at + 1]?.text !== '.') return parts;
  }
}
