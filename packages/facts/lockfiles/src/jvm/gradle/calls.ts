import { argumentsIn, is, statementsOf, type Arguments, type Token } from '../../script-tree';

const CONDITIONS = new Set(['if', 'else', 'when', 'switch', 'try', 'catch', 'for']);

/** A statement, seen as `name(arguments) { body }`, with or without the brackets. */
export interface Call extends Arguments {
  readonly name: string;
  readonly line: number;
  readonly tokens: readonly Token[];
  readonly body: readonly Token[];
  /** The statements whose blocks it is in, outermost first. */
  readonly within: readonly Call[];
  readonly isConditional: boolean;
}

export function callOf(
  tokens: readonly Token[],
  within: readonly Call[] = [],
  isConditional = false,
): Call {
  const [head, next] = tokens;
  const isBracketed = is(next, 'group', '(') && !is(tokens[2], 'symbol', ',');
  const rest = tokens.slice(1).filter((token) => !is(token, 'group', '{'));
  return {
    ...argumentsIn(isBracketed ? (next?.items ?? []) : rest),
    name: head?.text ?? '',
    line: head?.line ?? 1,
    tokens,
    body: tokens.find((token) => is(token, 'group', '{'))?.items ?? [],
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
        if (is(token, 'group', '{'))
          visit(token.items, isBranch ? within : [...within, call], call.isConditional);
    }
  }
  visit(script, [], false);
  return calls;
}

/** The names of the blocks around it and its own, as a dotted path: `java { toolchain.x` is `java.toolchain.x`. */
export function pathOf({ within, name }: Call): string[] {
  return [...within.map((outer) => outer.name), name].flatMap((part) =>
    part.slice(0, 256).split('.'),
  );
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
