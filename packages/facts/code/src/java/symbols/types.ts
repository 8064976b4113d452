// A type, as the term for a value of it.
import { callOf, instance, UNKNOWN, type Term, type Use } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Handler, Handlers, Walker } from '../../syntax/walker';

/** The type itself, without its arguments. Only its last name has this use. */
export function typeName(walker: Walker, node: SyntaxNode | undefined, use: Use): Term {
  if (!node) return UNKNOWN;
  const parts = node.children.filter(({ type }) => !type.endsWith('annotation'));
  const [first] = parts;
  const last = parts.at(-1);
  if (node.type === 'generic_type' || node.type === 'annotated_type')
    return typeName(walker, first, use);
  if (!last || first === last) return walker.name(node.text, node.start, use);
  return walker.member(typeName(walker, first, 'type'), last.text, last.start, use);
}

export function typeArguments(walker: Walker, node: SyntaxNode | undefined): Term[] {
  return walker.visitAll(node?.ofType('type_arguments')?.children);
}

export function namedType(walker: Walker, node: SyntaxNode, use: Use): Term {
  return instance(typeName(walker, node, use), typeArguments(walker, node));
}

/** Adds the `[]` that may follow a type or a name. */
export function withDimensions(walker: Walker, type: Term, node: SyntaxNode): Term {
  const brackets = node.children.filter((child) => child.type.startsWith('dimensions'));
  let array = type;
  for (const { type: kind, ownText } of brackets) {
    const count = kind === 'dimensions' ? ownText.split('[').length - 1 : 1;
    for (let left = count; left > 0; left -= 1) array = walker.builtin('Array', [array]);
  }
  return array;
}

/** The library declares each with a leading underscore, since its own name is a keyword. */
export const primitive: Handler = (walker, node) => walker.builtin(`_${node.text}`);

const named: Handler = (walker, node) => namedType(walker, node, 'type');

/** Its name is one word, even where it is qualified. */
const recordPattern: Handler = (walker, node) => {
  const [name, ...components] = node.children;
  if (name?.type !== 'identifier') return void walker.visitAll(node.children);
  let type: Term | undefined;
  for (const { 0: part, index } of name.text.matchAll(/[^.]+/g)) {
    const at = name.start + index;
    type = type ? walker.member(type, part, at, 'type') : walker.name(part, at, 'type');
  }
  return void walker.visitAll(components);
};

const annotation: Handler = (walker, node) => {
  const type = typeName(walker, node.get('name'), 'type');
  // With no name given, JUnit takes the test's arguments from its namesake.
  if (node.text === '@MethodSource') callOf(walker.freeName(walker.owner.name, node.start, 'call'));
  for (const argument of node.get('arguments')?.children ?? []) {
    const key = argument.get('key');
    walker.member(type, key?.text ?? 'value', argument.start, 'call');
    walker.visit(key ? argument.get('value') : argument);
  }
  return undefined;
};

export const TYPES: Handlers = {
  type_identifier: named,
  scoped_type_identifier: named,
  generic_type: named,
  integral_type: primitive,
  floating_point_type: primitive,
  boolean_type: primitive,
  array_type: (walker, node) => withDimensions(walker, walker.visit(node.get('element')), node),
  annotated_type: (walker, node) => walker.visitAll(node.children).at(-1),
  wildcard: (walker, node) => walker.visitAll(node.children).at(-1),
  record_pattern: recordPattern,
  annotation,
  marker_annotation: annotation,
};
