import {
  addArgument,
  callOf,
  entryOf,
  instance,
  itemOf,
  NOTHING,
  SPREAD,
  UNKNOWN,
} from '@codegenie/symbols/building';
import type { Term, Use } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { literal, operandsOf, placeOf, transparent } from '../../syntax/walker';
import type { Handler, Handlers, Walker } from '../../syntax/walker';
import { readFunction } from './declarations';
import { namedType, typeName } from './types';

const LIKE_A_TYPE =
  /^\*?(?:\p{Lu}|(?:(?:u?int|float|complex)\d*|uintptr|string|bool|byte|rune|error|any)$)/u;

export function access(walker: Walker, node: SyntaxNode | undefined, use: Use): Term {
  if (node?.type === 'identifier')
    return node.text === '_' ? UNKNOWN : walker.name(node.text, node.start, use);
  const field = node?.type === 'selector_expression' ? node.get('field') : undefined;
  if (!field) return walker.visit(node);
  return walker.member(walker.visit(node?.get('operand')), field.text, field.start, use);
}

/** Where a type stands among expressions, it may have been parsed as one. */
function asType(walker: Walker, node: SyntaxNode | undefined): Term {
  const isName = node?.type === 'identifier' || node?.type === 'selector_expression';
  return isName ? instance(access(walker, node, 'type')) : walker.visit(node);
}

const call: Handler = (walker, node) => {
  const callee = node.get('function');
  const given = node.get('arguments')?.children ?? [];
  if (
    callee?.type === 'identifier' &&
    /^(?:new|make)$/.test(callee.text) &&
    !walker.peek(callee.text)
  ) {
    walker.visitAll(given.slice(1));
    return asType(walker, given[0]);
  }
  // `Sum[int](…)` reads as an index.
  const generic =
    callee?.type === 'index_expression' && LIKE_A_TYPE.test(callee.get('index')?.text ?? '');
  const made = callOf(access(walker, generic ? callee.get('operand') : callee, 'call'));
  made.typeArguments.push(...(generic ? [asType(walker, callee.get('index'))] : []));
  made.typeArguments.push(...walker.visitAll(node.get('type_arguments')?.children));
  for (const argument of given) {
    const value = walker.visit(argument);
    // The results of one call can be all the arguments of another.
    const isSpread =
      argument.type === 'variadic_argument' ||
      (given.length === 1 && argument.type === 'call_expression');
    if (isSpread && argument.type === 'call_expression') addArgument(made, value);
    addArgument(made, isSpread ? UNKNOWN : value, isSpread ? SPREAD : '');
  }
  return made;
};

/** The grammar cannot tell `Sum[int](x)` from a conversion. Either is a call of the name. */
const conversion: Handler = (walker, node) => {
  const type = node.get('type');
  const operand = walker.visit(node.get('operand'));
  if (type?.type !== 'generic_type') return walker.visit(type);
  const made = callOf(typeName(walker, type, 'call'));
  made.typeArguments.push(...walker.visitAll(type.get('type_arguments')?.children));
  addArgument(made, operand);
  return made;
};

/** An inner literal may leave out its type, which is then that of the outer one's items. */
const literalValue: Handler = (walker, node, type = UNKNOWN) => {
  const isStruct = type.op !== 'builtin';
  for (const element of node.children) {
    const key = element.get('key')?.children[0];
    // If the type turns out to be a map, the resolver takes the key as a name by itself.
    if (isStruct && key?.type === 'identifier') walker.member(type, key.text, key.start, 'write');
    else walker.visit(key);
    walker.visit(element.get('value') ?? element, itemOf(type));
  }
  return type;
};

const unary: Handler = (walker, node) => {
  const operand = walker.visit(node.get('operand'));
  return node.source.startsWith('<-', node.start) ? itemOf(operand) : operand;
};

export const EXPRESSIONS: Handlers = {
  identifier: (walker, node) => access(walker, node, 'read'),
  selector_expression: (walker, node) =>
    node.get('field') ? access(walker, node, 'read') : walker.visit(node.get('operand')),
  call_expression: call,
  type_conversion_expression: conversion,
  type_instantiation_expression: (walker, node) => walker.visitAll(node.children)[0],
  composite_literal: (walker, node) =>
    walker.visit(node.get('body'), namedType(walker, node.get('type'), 'construct')),
  literal_value: literalValue,
  literal_element: transparent,
  parenthesized_expression: transparent,
  unary_expression: unary,
  type_assertion_expression: transparent,
  index_expression: (walker, node) => entryOf(walker.visitAll(node.children)[0] ?? UNKNOWN),
  slice_expression: (walker, node) => walker.visitAll(node.children)[0],
  binary_expression(walker, node): Term {
    const terms = walker
      .visitAll(operandsOf(node))
      .filter(({ op }) => op !== 'builtin' && op !== 'unknown');
    if (/[=!<>]=|&&|\|\||\s[<>]\s/.test(node.ownText)) return walker.builtin('bool');
    return terms[0] ?? walker.builtin('int');
  },
  func_literal(walker, node): Term {
    const declaration = walker.declare('function', '', placeOf(node, undefined));
    readFunction(walker, declaration, node);
    return { op: 'declared', declaration };
  },
  nil: () => NOTHING,
  interpreted_string_literal: literal('string'),
  raw_string_literal: literal('string'),
};
