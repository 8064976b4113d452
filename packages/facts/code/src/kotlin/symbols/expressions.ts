import {
  addArgument,
  callOf,
  either,
  entryOf,
  NOTHING,
  UNKNOWN,
  type Term,
  type Use,
} from '@codegenie/symbols/building';
import { IN_JVM, withNamedUses } from '../../syntax/named-in-strings';
import type { SyntaxNode } from '../../syntax/node';
import { literal, transparent } from '../../syntax/walker';
import type { Handler, Handlers, Walker } from '../../syntax/walker';
import { reference } from './calls';
import { regrouped } from './generic-calls';
import { narrow } from './statements';
import { allOfType, textOf } from './types';

const OPERATORS = new Map(
  Object.entries({ '+': 'plus', '-': 'minus', '*': 'times', '/': 'div', '%': 'rem' }),
);
const TEMPLATE_NAME = /^\$([\p{L}_][\p{L}\p{N}_]*)/u;

export function access(walker: Walker, node: SyntaxNode | undefined, use: Use): Term {
  if (node?.type === 'identifier') return walker.name(textOf(node), node.start, use);
  if (node?.type !== 'navigation_expression') return walker.visit(node);
  const [of, name] = node.children;
  const receiver = walker.visit(of);
  if (node.ownText.includes('::')) return reference(walker, node, receiver);
  return name ? walker.member(receiver, textOf(name), name.start, use) : UNKNOWN;
}

/** The grammar has no nodes for these. */
const identifier: Handler = (walker, node) => {
  if (/^(?:null|break|continue)$/.test(node.text)) return NOTHING;
  if (/^(?:true|false)$/.test(node.text)) return walker.builtin('_boolean');
  return access(walker, node, 'read');
};

const binary: Handler = (walker, node, expected) => {
  const operands = regrouped(node);
  if (operands.length > 0) {
    const terms = walker.visitAll(operands);
    return terms.length === 1 ? terms[0] : UNKNOWN;
  }
  const [left, right] = node.children;
  const operator = node.ownText.trim();
  if (operator === '?:') return either(walker.visitAll(node.children, expected));
  const first = walker.visit(left);
  const second = walker.block(() => {
    if (operator === '&&' || operator === '||') narrow(walker, left, operator === '&&');
    return walker.visit(right);
  });
  const method = OPERATORS.get(operator);
  if (method === undefined) return walker.builtin('_boolean');
  const call = callOf(walker.implied(first, method));
  addArgument(call, second);
  return { op: 'first', terms: [call, { op: 'widest', terms: [first, second] }] };
};

/** The grammar leaves `$name` as text. */
const template: Handler = (walker, node) => {
  for (const { start } of allOfType(node, 'string_content')) {
    const name = TEMPLATE_NAME.exec(node.source.slice(start, start + 200))?.[1];
    if (name !== undefined) walker.name(name, start, 'read');
  }
  return literal('String')(walker, node);
};

const jump: Handler = (walker, node) => {
  walker.visitAll(node.children.filter(({ field }) => field !== 'label'));
  return NOTHING;
};

export const EXPRESSIONS: Handlers = {
  identifier,
  navigation_expression: (walker, node) => access(walker, node, 'read'),
  binary_expression: binary,
  parenthesized_expression: transparent,
  annotated_expression: transparent,
  spread_expression: transparent,
  as_expression: transparent,
  in_expression: literal('_boolean'),
  return_expression: jump,
  throw_expression: jump,
  labeled_expression: (walker, node, expected) =>
    /^(?:break|continue)@/.test(node.text) ? NOTHING : transparent(walker, node, expected),
  unary_expression: (walker, node) =>
    access(walker, node.children[0], /\+\+|--/.test(node.ownText) ? 'write' : 'read'),
  index_expression: (walker, node) => entryOf(walker.visitAll(node.children)[0] ?? UNKNOWN),
  range_expression: (walker, node) => walker.builtin('Array', walker.visitAll(node.children)),
  assignment: (walker, node) =>
    void walker.visit(node.get('right'), access(walker, node.get('left'), 'write')),
  string_literal: withNamedUses(template, IN_JVM),
  multiline_string_literal: template,
  character_literal: literal('_char'),
  number_literal: (walker, node) => walker.builtin(node.text.endsWith('L') ? '_long' : '_int'),
  float_literal: (walker, node) => walker.builtin(/f$/i.test(node.text) ? '_float' : '_double'),
};
