import type { Result } from '@codegenie/errors';
import { entriesOf, itemsOf, type Node, type ParseProblem } from '../src';

export function valueOf<Value>(result: Result<Value, ParseProblem>): Value {
  if (!result.ok) throw new Error(JSON.stringify(result.problem));
  return result.value;
}

export function problemOf(result: Result<unknown, ParseProblem>): ParseProblem | undefined {
  return result.ok ? undefined : result.problem;
}

/** The line of everything under a node, by dotted path. */
export function linesOf(node: Node, prefix = ''): Record<string, number> {
  const lines: Record<string, number> = {};
  for (const [key, inner] of [...entriesOf(node), ...itemsOf(node).entries()]) {
    Object.assign(lines, { [`${prefix}${key}`]: inner.line }, linesOf(inner, `${prefix}${key}.`));
  }
  return lines;
}
