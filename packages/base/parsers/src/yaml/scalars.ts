import type { ScalarNode } from '../node';
import { closingQuote, unquoteJson } from '../quoted';
import { giveUp, type Cursor } from './cursor';

/** How to find a scalar without quotes. */
type PlainRules = {
  /** The whole of a one-word scalar, as most are, in one step. */
  readonly word: RegExp;
  readonly start: RegExp;
  /** One character wide. */
  readonly end: RegExp;
};

export const IN_BLOCK: PlainRules = {
  word: /[\w^/][^\s:]*(?=\n|:[ \n])/y,
  start: /[^-?:,[\]{}#&*!|>'"%@`\s]|[-?:]\S/y,
  end: /[\n\t]|:(?=[ \n])| (?=#)/g,
};

export const IN_FLOW: PlainRules = {
  word: /[\w^/][^\s:,[\]{}]*(?=[,\]}]|: )/y,
  start: /[^-?:,[\]{}#&*!|>'"%@`\s]|[-?:][^\s,[\]{}]/y,
  end: /[\n\t,[\]{}]|:(?=[ \n,[\]{}])| (?=#)/g,
};

const WORDS = new Map<string, ScalarNode['value']>(
  (
    [
      [null, '~ null Null NULL'],
      [true, 'true True TRUE'],
      [false, 'false False FALSE'],
      [Infinity, '.inf .Inf .INF +.inf +.Inf +.INF'],
      [-Infinity, '-.inf -.Inf -.INF'],
      [NaN, '.nan .NaN .NAN'],
    ] as const
  ).flatMap(([value, words]) => words.split(' ').map((word) => [word, value] as const)),
);
const LONGEST_WORD = 5;
const NUMBER = /^(?:[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?|0o[0-7]+|0x[\da-fA-F]+)$/;

/** Reads a scalar that fits on its line, typed by the core schema of YAML 1.2. */
export function readScalar(cursor: Cursor, rules: PlainRules, line: number): ScalarNode {
  const isPlain = !atQuote(cursor);
  const text = isPlain ? readPlain(cursor, rules) : readQuoted(cursor);
  return { kind: 'scalar', line, value: isPlain ? valueOf(text) : text, text };
}

export function readKey(cursor: Cursor, rules: PlainRules): string {
  if (atQuote(cursor)) return readQuoted(cursor);
  const key = readPlain(cursor, rules);
  return key === '<<' ? giveUp() : key;
}

function atQuote({ text, at }: Cursor): boolean {
  return text[at] === '"' || text[at] === "'";
}

function valueOf(text: string): ScalarNode['value'] {
  const word = text.length <= LONGEST_WORD ? WORDS.get(text) : undefined;
  if (word !== undefined) return word;
  return NUMBER.test(text) ? Number(text) : text;
}

function readPlain(cursor: Cursor, rules: PlainRules): string {
  const { text, at } = cursor;
  rules.word.lastIndex = at;
  if (rules.word.test(text)) {
    cursor.at = rules.word.lastIndex;
    return text.slice(at, cursor.at);
  }
  rules.start.lastIndex = rules.end.lastIndex = at;
  if (!rules.start.test(text) || !rules.end.test(text)) giveUp();
  let end = rules.end.lastIndex - 1;
  while (text[end - 1] === ' ') end--;
  cursor.at = end;
  return text.slice(at, end);
}

function readQuoted(cursor: Cursor): string {
  const { text, at } = cursor;
  const isDouble = text[at] === '"';
  const end = isDouble ? closingQuote(text, at) : closingApostrophe(text, at);
  const content = text.slice(at + 1, end);
  if (end === -1 || content.includes('\n')) giveUp();
  cursor.at = end + 1;
  if (!isDouble) return content.includes("'") ? content.replaceAll("''", "'") : content;
  // YAML has every escape that JSON has, with the same meaning.
  return content.includes('\\') ? (unquoteJson(content) ?? giveUp()) : content;
}

function closingApostrophe(text: string, opening: number): number {
  let at = text.indexOf("'", opening + 1);
  while (at !== -1 && text[at + 1] === "'") at = text.indexOf("'", at + 2);
  return at;
}
