// Whatever declares a local, narrows its type, or ends its scope.
import { callOf, either, itemOf, NOTHING, UNKNOWN, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Handler, Handlers, Walker } from '../../syntax/walker';
import { readComponent } from './destructuring';
import { allOfType, statedType, textOf } from './types';

/** The term for each `is Type`, so that a smart cast makes no second site. */
const tested = new WeakMap<SyntaxNode, Term>();
const functionNames = new WeakMap<Walker, Set<string>>();

/** Whether some local of this name is stated to be a function. */
export function holdsFunction(walker: Walker, name: string): boolean {
  return functionNames.get(walker)?.has(name) ?? false;
}

export function declareLocal(
  walker: Walker,
  node: SyntaxNode,
  type: Term,
  value?: SyntaxNode,
): undefined {
  if (node.type === 'multi_variable_declaration') {
    node.children.forEach((part, at) => {
      readComponent(walker, type, part, at);
      const component = callOf(walker.implied(type, `component${at + 1}`));
      declareLocal(walker, part, statedType(walker, part) ?? component);
    });
    return;
  }
  const name = textOf(node.ofType('identifier'));
  if (node.text.includes('->') || value?.type === 'lambda_literal')
    functionNames.set(walker, (functionNames.get(walker) ?? new Set<string>()).add(name));
  walker.local(name, type);
}

function cast(walker: Walker, subject: SyntaxNode | undefined, test: SyntaxNode): void {
  const name = subject?.type === 'identifier' ? textOf(subject) : '';
  const type = tested.get(test);
  if (!type || walker.peek(name) !== 'local') return;
  walker.local(name, { op: 'both', terms: [type, walker.name(name, test.start, 'none')] });
}

/** Applies the smart casts that follow from a condition's being true, or false. */
export function narrow(walker: Walker, condition: SyntaxNode | undefined, holds: boolean): void {
  const operator = condition?.ownText.trim();
  if (condition && operator === (holds ? 'is' : '!is'))
    cast(walker, condition.children[0], condition);
  else if (operator === (holds ? '&&' : '||'))
    for (const part of condition?.children ?? []) narrow(walker, part, holds);
}

const typeTest: Handler = (walker, node) => {
  tested.set(node, walker.visitAll(node.children).at(-1) ?? UNKNOWN);
  return walker.builtin('_boolean');
};

const ifExpression: Handler = (walker, node, expected) => {
  const [condition, ...branches] = node.children;
  walker.visit(condition);
  const results = branches.map((branch, at) =>
    walker.block(() => {
      narrow(walker, condition, at === 0);
      return walker.visit(branch, expected);
    }),
  );
  if (results[0] === NOTHING) narrow(walker, condition, false);
  return either(results);
};

const whenExpression: Handler = (walker, node, expected) =>
  walker.block(() => {
    const parts = node.ofType('when_subject');
    const variable = parts?.ofType('variable_declaration');
    const value = walker.visit(parts?.children.at(-1));
    if (variable) declareLocal(walker, variable, statedType(walker, variable) ?? value);
    const subject = variable?.children[0] ?? parts?.children[0];
    const results = allOfType(node, 'when_entry').map(({ children }) =>
      walker.block(() => {
        const conditions = children.slice(0, -1);
        const [only] = conditions.length === 1 ? conditions : [];
        walker.visitAll(conditions);
        if (only?.type === 'type_test' && only.text.startsWith('is')) cast(walker, subject, only);
        else narrow(walker, only, true);
        return walker.visit(children.at(-1), expected);
      }),
    );
    return either(results);
  });

const forStatement: Handler = (walker, node) => {
  const [variable, items, body] = node.children.filter(
    ({ type }) => !/^(?:label|annotation)$/.test(type),
  );
  const item = itemOf(walker.visit(items));
  walker.block(() => {
    if (variable) declareLocal(walker, variable, statedType(walker, variable) ?? item);
    walker.visit(body);
  });
  return undefined;
};

export const STATEMENTS: Handlers = {
  block: (walker, node) => walker.block(() => walker.visitAll(node.children).at(-1)),
  if_expression: ifExpression,
  when_expression: whenExpression,
  for_statement: forStatement,
  is_expression: typeTest,
  type_test: typeTest,
  try_expression: (walker, node) => either(walker.visitAll(node.children)),
  finally_block(walker, node): Term {
    walker.visitAll(node.children);
    return NOTHING;
  },
  catch_block: (walker, node) =>
    walker.block(() => {
      declareLocal(walker, node, statedType(walker, node) ?? UNKNOWN);
      return walker.visit(node.ofType('block'));
    }),
};
