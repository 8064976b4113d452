// A type, as the term for a value of it. A reference or a smart pointer is what it points to.
import { Flag, instance, UNKNOWN, type Term, type Use } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { ignore, placeOf, transparent } from '../../syntax/walker';
import type { Handler, Handlers, Walker } from '../../syntax/walker';
import { LIBRARY_TYPES, POINTERS } from './library';
import { lastNameOf, pathOf, textOf } from './paths';

export function typesIn(walker: Walker, list: SyntaxNode | undefined): Term[] {
  return walker.visitAll(list?.children.filter(({ type }) => !type.includes('lifetime')));
}

export function namedType(walker: Walker, node: SyntaxNode | undefined, use: Use): Term {
  if (!node || node.text === '_') return UNKNOWN;
  if (node.text === 'Self') return walker.self;
  if (!/^(?:generic_type|(?:scoped_)?type_identifier)/.test(node.type)) return walker.visit(node);
  const name = lastNameOf(node);
  const given = typesIn(walker, node.get('type_arguments'));
  const type = instance(pathOf(walker, node, use), given);
  for (const binding of node.get('type_arguments')?.children ?? []) {
    const bound = binding.type === 'type_binding' ? binding.get('name') : undefined;
    if (bound) walker.member(type, textOf(bound), bound.start, 'type');
  }
  const [pointee] = POINTERS.includes(name) ? given : [];
  if (pointee) return pointee;
  // Whatever path leads to it, an outside type of such a name is taken for the standard library's.
  return LIBRARY_TYPES.has(name)
    ? { op: 'first', terms: [type, walker.builtin(name, given)] }
    : type;
}

/** A generic type from outside may dereference to its argument, so its methods can be anyone's. */
const genericType: Handler = (walker, node) => {
  const type = namedType(walker, node, 'type');
  return type.op === 'instance' && type.arguments.length > 0 && !walker.isLibrary
    ? { op: 'unwrap', of: type, name: '__target__' }
    : type;
};

const functionType: Handler = (walker, node) => {
  const declaration = walker.declare('function', '', placeOf(node, undefined), Flag.local);
  declaration.parameters = typesIn(walker, node.get('parameters')).map((type) => ({
    name: '',
    type,
    arity: 'required',
  }));
  declaration.type = walker.visit(node.get('return_type'));
  return { op: 'declared', declaration };
};

const named: Handler = (walker, node) => namedType(walker, node, 'type');
const inner: Handler = (walker, node) => walker.visit(node.get('type'));

export const TYPES: Handlers = {
  type_identifier: named,
  scoped_type_identifier: named,
  generic_type: genericType,
  function_type: functionType,
  reference_type: inner,
  pointer_type: inner,
  type_binding: inner,
  higher_ranked_trait_bound: inner,
  parameter: inner,
  abstract_type: transparent,
  dynamic_type: transparent,
  bracketed_type: transparent,
  lifetime: ignore,
  primitive_type: (walker, { text }) => walker.builtin(text === 'str' ? 'String' : text),
  tuple_type: (walker, node) => ({ op: 'tuple', terms: walker.visitAll(node.children) }),
  bounded_type: (walker, node) => ({ op: 'both', terms: typesIn(walker, node) }),
  qualified_type: (walker, node) => ({ op: 'both', terms: typesIn(walker, node) }),
  array_type: (walker, node) => walker.builtin('Vec', walker.visitAll(node.children).slice(0, 1)),
};
