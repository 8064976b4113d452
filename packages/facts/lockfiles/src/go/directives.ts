import { err, ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';

/** One line of go.mod or go.work. A line in a block gets the block's verb. */
export interface Directive {
  readonly verb: string;
  readonly words: readonly string[];
  readonly comment: string;
  readonly line: number;
}

export type Stated = { readonly value: string; readonly line: number };

export type Replacement = {
  readonly module: string;
  /** Null replaces every version. */
  readonly version: string | null;
  /** A module, or a folder if it has no version. */
  readonly target: string;
  readonly targetVersion: string | null;
  readonly line: number;
};

/** What go.mod and go.work have in common. */
export type GoSettings = {
  readonly go: Stated | null;
  readonly toolchain: Stated | null;
  readonly replacements: readonly Replacement[];
};

const TOKEN = /\/\/.*|"(?:[^"\\]|\\.)*"?|`[^`]*`?|[()]|(?:(?!\/\/)[^\s()"`])+/g;
// No path is this long, and the pattern's stack grows with the length of a word.
const LONGEST_LINE = 10_000;

function unquote(word: string): string {
  if (word.startsWith('`')) return word.slice(1, -1);
  return word.startsWith('"') ? word.slice(1, -1).replace(/\\(.)/g, '$1') : word;
}

function badDirective(line: number): Result<never, ReadProblem> {
  return err({ code: 'BAD_SYNTAX', message: 'a directive is incomplete', line });
}

export function directivesOf(text: string): Result<Directive[], ReadProblem> {
  const directives: Directive[] = [];
  let block: { verb: string; line: number } | undefined;
  for (const [index, content] of text.split('\n').entries()) {
    const line = index + 1;
    const tokens: string[] = content.slice(0, LONGEST_LINE).match(TOKEN) ?? [];
    const comment = tokens.at(-1)?.startsWith('//') ? (tokens.pop() ?? '').slice(2).trim() : '';
    const [first, ...rest] = tokens;
    if (first === undefined) continue;
    if (block && first === ')') block = undefined;
    else if (block) directives.push({ ...block, words: tokens.map(unquote), comment, line });
    else if (rest[0] !== '(')
      directives.push({ verb: first, words: rest.map(unquote), comment, line });
    else if (rest[1] !== ')') block = { verb: first, line };
  }
  if (block) return badDirective(block.line);
  if (directives.length === 0) return err({ code: 'EMPTY_FILE', message: 'the file is empty' });
  const incomplete = directives.find(({ verb, words }) => !isComplete(verb, words));
  return incomplete ? badDirective(incomplete.line) : ok(directives);
}

function isComplete(verb: string, words: readonly string[]): boolean {
  if (verb === 'replace') return [1, 2].includes(words.slice(0, -1).indexOf('=>'));
  return words.length >= (verb === 'require' || verb === 'exclude' ? 2 : 1);
}

export function statedBy(directives: readonly Directive[], wanted: string): Stated[] {
  return directives
    .filter(({ verb }) => verb === wanted)
    .map(({ words: [value = ''], line }) => ({ value, line }));
}

function replacementOf({ words, line }: Directive): Replacement {
  const arrow = words.indexOf('=>');
  const [module = '', version = null] = words.slice(0, arrow);
  const [target = '', targetVersion = null] = words.slice(arrow + 1);
  return { module, version, target, targetVersion, line };
}

export function settingsOf(directives: readonly Directive[]): GoSettings {
  return {
    go: statedBy(directives, 'go')[0] ?? null,
    toolchain: statedBy(directives, 'toolchain')[0] ?? null,
    replacements: directives.filter(({ verb }) => verb === 'replace').map(replacementOf),
  };
}
