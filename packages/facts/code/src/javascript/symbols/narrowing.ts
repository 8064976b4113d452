// What a condition settles about the types of local variables.
import { either, instance, UNKNOWN, type Term } from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import { operandsOf, type NodeOf, type Walker } from './walker';

type Narrowed = readonly (readonly [name: string, type: Term])[];

interface Condition {
  readonly value: Term;
  readonly ifTrue: Narrowed;
  readonly ifFalse: Narrowed;
}

/** In one block or condition. Each rests on the one before, and generated code can have thousands. */
const MOST_NARROWED = 32;

function localNamedBy(walker: Walker, node: Node | undefined): string | undefined {
  if (node?.type !== 'Identifier') return undefined;
  const bound = walker.peek(node.name);
  // A field has a bare name only as a constructor's parameter.
  return bound === 'local' || bound?.kind === 'field' ? node.name : undefined;
}

function narrow(walker: Walker, narrowed: Narrowed): void {
  for (const [name, type] of narrowed) walker.narrow(name, type);
}

/** Each operand of `&&` is read where those before it hold, and each of `||` where they do not. */
function readLogical(
  walker: Walker,
  node: NodeOf<'LogicalExpression'>,
  expected?: Term,
): Condition {
  const isAnd = node.operator === '&&';
  const narrowed: Narrowed[number][] = [];
  const values = walker.block(() =>
    operandsOf(node).map((operand) => {
      const { value, ifTrue, ifFalse } = readCondition(walker, operand, expected);
      const settled = isAnd ? ifTrue : node.operator === '||' ? ifFalse : [];
      if (narrowed.length + settled.length > MOST_NARROWED) return value;
      narrow(walker, settled);
      narrowed.push(...settled);
      return value;
    }),
  );
  return isAnd
    ? { value: values.at(-1) ?? UNKNOWN, ifTrue: narrowed, ifFalse: [] }
    : { value: either(values), ifTrue: [], ifFalse: narrowed };
}

export function readCondition(walker: Walker, test: Node, expected?: Term): Condition {
  if (test.type === 'LogicalExpression') return readLogical(walker, test, expected);
  if (test.type === 'UnaryExpression' && test.operator === '!') {
    const { ifTrue, ifFalse } = readCondition(walker, test.argument);
    return { value: walker.builtin('Number'), ifTrue: ifFalse, ifFalse: ifTrue };
  }
  const isCheck = test.type === 'BinaryExpression' && test.operator === 'instanceof';
  const checked = isCheck ? localNamedBy(walker, test.left) : undefined;
  if (isCheck && checked !== undefined) {
    const ifTrue = [[checked, instance(walker.visit(test.right))] as const];
    return { value: walker.builtin('Number'), ifTrue, ifFalse: [] };
  }
  const value = walker.visit(test, expected);
  const isTypedCall = walker.isTyped && test.type === 'CallExpression';
  const name = isTypedCall ? localNamedBy(walker, test.arguments[0]) : undefined;
  const [of] = value.op === 'call' ? value.arguments : [];
  if (name === undefined || !of) return { value, ifTrue: [], ifFalse: [] };
  return { value, ifTrue: [[name, { op: 'guarded', of, by: value }]], ifFalse: [] };
}

export function where(walker: Walker, narrowed: Narrowed, read: () => Term): Term {
  if (narrowed.length === 0) return read();
  return walker.block(() => {
    narrow(walker, narrowed);
    return read();
  });
}

function leaves(node: Node | undefined): boolean {
  if (node?.type === 'BlockStatement') return leaves(node.body.at(-1));
  return /^(?:Return|Throw|Continue|Break)Statement$/.test(node?.type ?? '');
}

/** Gives what holds for the statements after it. */
export function readIf(
  walker: Walker,
  { test, consequent, alternate }: NodeOf<'IfStatement'>,
): Narrowed {
  const { ifTrue, ifFalse } = readCondition(walker, test);
  where(walker, ifTrue, () => walker.visit(consequent));
  if (alternate) where(walker, ifFalse, () => walker.visit(alternate));
  return leaves(consequent) && !alternate ? ifFalse : [];
}

/** Those of one block. */
export function readStatements(walker: Walker, statements: readonly Node[]): void {
  let count = 0;
  for (const one of statements) {
    if (one.type !== 'IfStatement') {
      walker.visit(one);
      continue;
    }
    const narrowed = readIf(walker, one);
    if ((count += narrowed.length) <= MOST_NARROWED) narrow(walker, narrowed);
  }
}
