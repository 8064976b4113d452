import { argumentsIn, is, statementsOf, type Arguments, type Token } from '../../script-tree';

const CONDITIONS = new Set(['if', 'else', 'when', 'switch', 'try', 'catch', 'for']);

/** A statement, seen as `name(arguments) { body }`, with or without the brackets. */
export interface Call extends Arguments {
  readonly name: string;
  /** The names of the blocks around it and its own: `java { toolchain.x` is `java.toolchain.x`. */
  readonly path: string;
  readonly line: number;
  readonly tokens: readonly Token[];
  readonly body: readonly Token[];
  /** The statements whose blocks it is in, outermost first. */
  readonly within: readonly Call[];
  readonly isConditional: boolean;
}

function isBlock(token: Token): boolean {
  return is(token, 'group', '{');
}

export function callOf(
  tokens: readonly Token[],
  within: readonly Call[] = [],
  isConditional = false,
): Call {
  const head = tokens[0];
  const next = tokens[1];
  const isBracketed = is(next, 'group', '(') && !is(tokens[2], 'symbol', ',');
  const { positional, named } = argumentsIn(
    isBracketed ? (next?.items ?? []) : tokens.filter((token, at) => at > 0 && !isBlock(token)),
  );
  const name = head?.text ?? '';
  const outer = within.at(-1);
  return {
    positional,
    named,
    name,
    path: outer ? `${outer.path}.${name.slice(0, 256)}` : name.slice(0, 256),
    line: head?.line ?? 1,
    tokens,
    body: tokens.find(isBlock)?.items ?? [],
    within,
    isConditional,
  };
}

/** Every statement at any depth. Those under a condition belong to the block around it. */
export function callsIn(script: readonly Token[]): Call[] {
  const calls: Call[] = [];
  function visit(block: readonly Token[], within: readonly Call[], isConditional: boolean): void {
    for (const statement of statementsOf(block)) {
      const isBranch = is(statement[0], 'word') && CONDITIONS.has(statement[0]?.text ?? '');
      const tokens = isBranch ? statement.slice(is(statement[1], 'group', '(') ? 2 : 1) : statement;
      const call = callOf(tokens, within, isConditional || isBranch);
      calls.push(call);
      for (const token of tokens)
        if (isBlock(token))
          visit(token.items, isBranch ? within : [...within, call], call.isConditional);
    }
  }
  visit(script, [], false);
  return calls;
}

/** The expression after the first `=`, if that is what the statement does. */
export function assignedBy({ tokens }: Call): readonly Token[] | undefined {
  const sign = tokens.findIndex((token) => is(token, 'symbol', '='));
  return sign < 0 ? undefined : tokens.slice(sign + 1);
}

/** What `name = value`, `name value` or `name.set(value)` gives. */
export function valueOf(call: Call): readonly Token[] {
  return assignedBy(call) ?? call.positional[0] ?? [];
}
