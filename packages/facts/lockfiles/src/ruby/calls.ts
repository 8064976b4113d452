import { err, ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import {
  argumentsIn,
  is,
  parseScript,
  splitAt,
  statementsOf,
  type Arguments,
  type Token,
} from '../script-tree';
import { rubyLexer } from './lexer';

const MAX_LENGTH = 256;

/** A statement, seen as `name arguments do … end`. */
export interface Call extends Arguments {
  readonly name: string;
  readonly line: number;
  /** The calls whose blocks it is in, outermost first. */
  readonly within: readonly Call[];
  readonly isConditional: boolean;
}

/** Blocks that always run, once. Whether any other does is up to the code. */
const PLAIN_BLOCKS = /^(group|platforms?|source|git|github|path|install_if|Gem)$/;

function isBlock(token: Token): boolean {
  return token.kind === 'group' && token.text !== '(' && token.text !== '[';
}

function callsIn(
  block: readonly Token[],
  within: readonly Call[],
  isInBranch: boolean,
  calls: Call[],
): Call[] {
  for (const statement of statementsOf(block)) {
    const start = statement.findIndex(
      (token) => is(token, 'word', 'then') || is(token, 'word', 'else'),
    );
    const tokens = statement.slice(start + 1);
    const modifier = tokens.findIndex(
      (token) => is(token, 'word', 'if') || is(token, 'word', 'unless'),
    );
    const [head, ...rest] = (modifier < 0 ? tokens : tokens.slice(0, modifier)).filter(
      (one) => !isBlock(one),
    );
    const given = is(rest[0], 'group', '(')
      ? (rest[0]?.items ?? [])
      : rest.slice(is(rest[0], 'symbol', '=') ? 1 : 0);
    const name = head?.kind === 'word' ? head.text : '';
    const call = {
      ...argumentsIn(given),
      name,
      line: head?.line ?? 1,
      within,
      isConditional: isInBranch || modifier >= 0,
    };
    calls.push(call);
    for (const { items } of tokens.filter(isBlock)) {
      const parametersEnd = is(items[0], 'symbol', '|')
        ? items.findIndex((one, at) => at > 0 && is(one, 'symbol', '|'))
        : -1;
      callsIn(
        items.slice(parametersEnd + 1),
        [...within, call],
        call.isConditional || !PLAIN_BLOCKS.test(name),
        calls,
      );
    }
  }
  return calls;
}

export function parseCalls(text: string): Result<Call[], ReadProblem> {
  const parsed = parseScript(text, rubyLexer());
  if (!parsed.ok) return parsed;
  const calls = callsIn(parsed.value, [], false, []);
  return calls.length > 0 ? ok(calls) : err({ code: 'EMPTY_FILE', message: 'the file is empty' });
}

/** A string or a symbol with nothing to work out. */
export function literalOf(tokens: readonly Token[] | undefined): string | undefined {
  const [first, next, method, more] = tokens ?? [];
  const isPlain =
    (!next || (is(method, 'word', 'freeze') && !more)) && (first?.text.length ?? 0) <= MAX_LENGTH;
  return first?.kind === 'string' && isPlain && !first.text.includes('#{') ? first.text : undefined;
}

/** Each value of these arguments, lists included. One that takes code to work out is undefined. */
export function literalsOf(values: readonly (readonly Token[])[]): (string | undefined)[] {
  return values.flatMap((value) =>
    is(value[0], 'group', '[')
      ? splitAt(value[0]?.items.slice(0, MAX_LENGTH) ?? [], ',').map(literalOf)
      : [literalOf(value)],
  );
}
