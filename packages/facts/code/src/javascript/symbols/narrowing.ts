// What a condition settles about the types of local variables.
import { addArgument, callOf, instance, type Term } from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import type { Walker } from './walker';

function localNamedBy(walker: Walker, node: Node | undefined): string | undefined {
  return node?.type === 'Identifier' && walker.peek(node.name) === 'local' ? node.name : undefined;
}

/** Whether `isCart(value)` is a type guard shows only when it is resolved. If not, the value keeps its type. */
function guarded(walker: Walker, call: Term, value: Term): Term {
  const narrowed = callOf(walker.implied(call, 'narrow'));
  addArgument(narrowed, value);
  return { op: 'first', terms: [narrowed, value] };
}

/** Reads a condition, and gives the locals whose type it settles if it holds. */
function narrowedBy(walker: Walker, test: Node): [string, Term][] {
  if (test.type === 'LogicalExpression' && test.operator === '&&')
    return [...narrowedBy(walker, test.left), ...narrowedBy(walker, test.right)];
  if (test.type === 'BinaryExpression' && test.operator === 'instanceof') {
    const name = localNamedBy(walker, test.left);
    if (name !== undefined) return [[name, instance(walker.visit(test.right))]];
  }
  const result = walker.visit(test);
  const name = test.type === 'CallExpression' ? localNamedBy(walker, test.arguments[0]) : undefined;
  const [value] = result.op === 'call' ? result.arguments : [];
  return name !== undefined && value && walker.isTyped
    ? [[name, guarded(walker, result, value)]]
    : [];
}

export function whereTrue(walker: Walker, test: Node, read: () => Term): Term {
  const narrowed = narrowedBy(walker, test);
  if (narrowed.length === 0) return read();
  return walker.block(() => {
    for (const [name, type] of narrowed) walker.narrow(name, type);
    return read();
  });
}
