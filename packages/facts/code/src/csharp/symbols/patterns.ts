// Patterns and deconstruction. A pattern's `expected` is the value that it is matched against.
import { either, entryOf, itemOf, UNKNOWN, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Handler, Handlers, Walker } from '../../syntax/walker';
import { allOfType } from './heads';
import { statedType, textOf, typeIn } from './types';

const LISTS = /^(?:tuple_pattern|tuple_expression|parenthesized_variable_designation)$/;

/** Declares the locals on the left of a declaration, an assignment or a loop. */
export function bindPattern(walker: Walker, node: SyntaxNode | undefined, value: Term): undefined {
  if (node?.type === 'identifier') walker.local(textOf(node), value);
  else if (node && LISTS.test(node.type))
    node.children.forEach((child, at) => bindPattern(walker, child, entryOf(value, at)));
  else walker.visit(node, value);
}

/** Also `out var name`. */
const declaration: Handler = (walker, node, matched = UNKNOWN) => {
  const stated = statedType(walker, node);
  bindPattern(walker, node.children.at(-1), stated ?? matched);
  return stated;
};

function propertyOf(walker: Walker, subject: Term, node: SyntaxNode): Term {
  const outer = node.get('expression');
  const name = node.get('name') ?? node;
  const receiver = outer ? propertyOf(walker, subject, outer) : subject;
  return walker.member(receiver, textOf(name), name.start, 'read');
}

const recursive: Handler = (walker, node, matched = UNKNOWN) => {
  const subject = statedType(walker, node) ?? matched;
  for (const { children } of node.ofType('property_pattern_clause')?.children ?? []) {
    const [key, pattern] = children;
    if (key) walker.visit(pattern, propertyOf(walker, subject, key));
  }
  node
    .ofType('positional_pattern_clause')
    ?.children.forEach(({ children }, at) => walker.visit(children.at(-1), entryOf(subject, at)));
  bindPattern(walker, node.get('name'), subject);
  return undefined;
};

const combined: Handler = (walker, node, matched) => void walker.visitAll(node.children, matched);

export const PATTERNS: Handlers = {
  declaration_pattern: declaration,
  declaration_expression: declaration,
  var_pattern: declaration,
  recursive_pattern: recursive,
  and_pattern: combined,
  or_pattern: combined,
  negated_pattern: combined,
  parenthesized_pattern: combined,
  type_pattern: (walker, node) => typeIn(walker, node.children[0]),
  constant_pattern(walker, node): undefined {
    const [value] = node.children;
    if (value?.type === 'generic_name') typeIn(walker, value);
    else walker.visit(value);
  },
  list_pattern: (walker, node, matched = UNKNOWN) =>
    void walker.visitAll(node.children, itemOf(matched)),
  is_expression(walker, node): Term {
    walker.visit(node.get('left'));
    typeIn(walker, node.get('right'));
    return walker.builtin('Boolean');
  },
  is_pattern_expression(walker, node): Term {
    walker.visit(node.get('pattern'), walker.visit(node.get('expression')));
    return walker.builtin('Boolean');
  },
  switch_statement(walker, node): undefined {
    const subject = walker.visit(node.get('value'));
    walker.block(() => {
      for (const part of node.get('body')?.children.flatMap(({ children }) => children) ?? [])
        walker.visit(part, part.type.endsWith('pattern') ? subject : undefined);
    });
  },
  switch_expression(walker, node, expected): Term {
    const subject = walker.visit(node.children[0]);
    const results = allOfType(node, 'switch_expression_arm').map(({ children }) =>
      walker.block(() => {
        walker.visitAll(children.slice(0, -1), subject);
        return walker.visit(children.at(-1), expected);
      }),
    );
    return either(results);
  },
};
