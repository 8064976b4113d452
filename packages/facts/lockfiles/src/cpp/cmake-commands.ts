// CMake's language: commands with their arguments, and the variables that a file sets once.
import { ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import { skipTo } from '../script-calls';
import {
  closingQuote,
  endOfLine,
  matchAt,
  parseScript,
  punctuationAt,
  type Lexer,
} from '../script-tree';

/** `text` is undefined where it holds a variable whose value is not known. */
export type Argument = {
  readonly text: string | undefined;
  readonly line: number;
  readonly isLiteral: boolean;
};

export type Command = {
  /** In lower case. */
  readonly name: string;
  readonly line: number;
  readonly given: readonly Argument[];
};

const MAX_LENGTH = 512;
const VARIABLE = /\$\{(\w+)\}/g;

const lexer: Lexer = (text, from) => {
  const bracket = matchAt(/#?\[={0,32}\[/y, text, from);
  if (bracket) {
    const closer = bracket.replace('#', '').replaceAll('[', ']');
    const close = text.indexOf(closer, from + bracket.length);
    if (close < 0) return undefined;
    const end = close + closer.length;
    return bracket.startsWith('#')
      ? skipTo(end)
      : { kind: 'string', text: text.slice(from + bracket.length, close), end };
  }
  if (text[from] === '#') return skipTo(endOfLine(text, from));
  if (text[from] === '(' || text[from] === ')') return punctuationAt(text, from);
  if (text[from] === '"') {
    const close = closingQuote(text, from + 1, '"');
    return close < 0
      ? undefined
      : { kind: 'string', text: text.slice(from + 1, close), end: close + 1 };
  }
  const word = matchAt(/(?:[^\s()#"\\]|\\[^]){1,4096}/y, text, from);
  return word ? { kind: 'word', text: word, end: from + word.length } : skipTo(from + 1);
};

export function parseCommands(text: string): Result<Command[], ReadProblem> {
  const parsed = parseScript(text, lexer);
  if (!parsed.ok) return parsed;
  const written = parsed.value.flatMap(({ kind, items }, at) => {
    const head = parsed.value[at - 1];
    return kind === 'group' && head
      ? { name: head.text.toLowerCase(), line: head.line, items }
      : [];
  });
  const variables = new Map<string, string | undefined>([['CMAKE_CURRENT_SOURCE_DIR', '.']]);
  for (const { items } of written.filter(({ name }) => name === 'set')) {
    const [name, value, next] = items;
    const isPlain = value && value.text.length <= MAX_LENGTH && (!next || next.text === 'CACHE');
    if (name)
      variables.set(name.text, isPlain && !variables.has(name.text) ? value.text : undefined);
  }
  function filled(argument: string): string | undefined {
    if (argument.length > MAX_LENGTH) return undefined;
    const value = argument.replace(VARIABLE, (all, name: string) => variables.get(name) ?? all);
    return value.includes('$') || value.length > MAX_LENGTH ? undefined : value;
  }
  return ok(
    written.map(({ name, line, items }) => ({
      name,
      line,
      given: items.map((item) => ({
        text: filled(item.text),
        line: item.line,
        isLiteral: !item.text.includes('$'),
      })),
    })),
  );
}
