import { addArgument, callOf, entryOf, instance, nextExpected } from '@codegenie/symbols/building';
import { NOTHING, SPREAD, UNKNOWN, type Term, type Use } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { ignore, literal, operandsOf, transparent } from '../../syntax/walker';
import type { Handler, Handlers, Walker } from '../../syntax/walker';
import { AWAITED } from './items';
import { readItems } from './modules';
import { isCapitalized, lastNameOf, pathOf, textOf } from './paths';
import { valueIn } from './patterns';
import { typesIn } from './types';

const WRAPPERS = new Map([
  ['Some', 'Option'],
  ['Ok', 'Result'],
]);

function access(walker: Walker, node: SyntaxNode | undefined, use: Use): Term {
  if (node?.type === 'identifier' || node?.type === 'scoped_identifier')
    return pathOf(walker, node, use);
  if (node?.type !== 'field_expression') return walker.visit(node);
  const receiver = walker.visit(node.get('value'));
  const field = node.get('field');
  if (!field) return UNKNOWN;
  if (field.type !== 'integer_literal')
    return walker.member(receiver, textOf(field), field.start, use);
  const ofStruct = walker.implied(receiver, field.text);
  return { op: 'first', terms: [ofStruct, entryOf(receiver, Number(field.text))] };
}

/** A name in lower case that is no local is a function, which is passed on to be called. */
const path: Handler = (walker, node) => {
  const name = lastNameOf(node);
  if (node.text === 'None') return NOTHING;
  if (isCapitalized(name)) return pathOf(walker, node, 'read');
  const named = pathOf(walker, node, 'call');
  if (node.type === 'scoped_identifier') addArgument(callOf(named), UNKNOWN, SPREAD);
  return named;
};

const callExpression: Handler = (walker, node) => {
  const named = node.get('function');
  const callee = named?.type === 'generic_function' ? named.get('function') : named;
  const call = callOf(access(walker, callee, 'call'));
  call.typeArguments.push(...typesIn(walker, named?.get('type_arguments')));
  for (const argument of node.get('arguments')?.children ?? [])
    addArgument(call, walker.visit(argument, nextExpected(call)));
  // In `Trait::method(value)`, the arguments can start with the receiver.
  if (callee?.type === 'scoped_identifier') addArgument(call, UNKNOWN, SPREAD);
  if (callee?.text === 'Err') return NOTHING;
  const wrapper = callee?.type === 'identifier' ? WRAPPERS.get(callee.text) : undefined;
  return wrapper ? walker.builtin(wrapper, call.arguments) : call;
};

const structExpression: Handler = (walker, node) => {
  const name = node.get('name');
  const given = typesIn(walker, name?.get('type_arguments'));
  const made = instance(pathOf(walker, name, 'construct'), given);
  for (const entry of node.get('body')?.children ?? []) {
    const isShorthand = entry.type === 'shorthand_field_initializer';
    const key = isShorthand ? entry.children.at(-1) : entry.get('field');
    const field = key && walker.member(made, textOf(key), key.start, 'write');
    walker.visit(entry.children.at(-1), field);
  }
  return made;
};

const assignment: Handler = (walker, node) =>
  void walker.visit(node.get('right'), access(walker, node.get('left'), 'write'));

const jump: Handler = (walker, node) => {
  walker.visitAll(node.children);
  return NOTHING;
};

export const EXPRESSIONS: Handlers = {
  identifier: path,
  scoped_identifier: path,
  self: (walker) => walker.self,
  field_expression: (walker, node) => access(walker, node, 'read'),
  call_expression: callExpression,
  struct_expression: structExpression,
  generic_function: (walker, node) => walker.visitAll(node.children)[0],
  assignment_expression: assignment,
  compound_assignment_expr: assignment,
  block: (walker, node, expected) => walker.block(() => readItems(walker, node, expected)),
  expression_statement: transparent,
  parenthesized_expression: transparent,
  reference_expression: transparent,
  unary_expression: transparent,
  await_expression: (walker, node) => ({
    op: 'unwrap',
    of: walker.visit(node.children[0]),
    name: AWAITED,
  }),
  unsafe_block: transparent,
  type_cast_expression: transparent,
  try_expression: (walker, node) => valueIn(walker.visit(node.children[0])),
  binary_expression: (walker, node) => void walker.visitAll(operandsOf(node)),
  tuple_expression: (walker, node) => ({ op: 'tuple', terms: walker.visitAll(node.children) }),
  array_expression: (walker, node) =>
    walker.builtin('Vec', walker.visitAll(node.children).slice(0, 1)),
  index_expression(walker, node): Term {
    const [receiver = UNKNOWN] = walker.visitAll(node.children);
    return node.children[1]?.type === 'range_expression' ? receiver : entryOf(receiver);
  },
  return_expression: jump,
  break_expression: jump,
  continue_expression: jump,
  label: ignore,
  visibility_modifier: ignore,
  string_literal: literal('String'),
  raw_string_literal: literal('String'),
};
