// Names and types. The grammar has one node for a name, so its place says whether it is a type.
import { instance, UNKNOWN, type Term, type Use } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Handlers, Walker } from '../../syntax/walker';

const PREDEFINED = new Map(
  Object.entries({
    bool: 'Boolean',
    byte: 'Byte',
    char: 'Char',
    decimal: 'Decimal',
    double: 'Double',
    float: 'Single',
    int: 'Int32',
    long: 'Int64',
    object: 'Object',
    short: 'Int16',
    string: 'String',
    uint: 'UInt32',
    ulong: 'UInt64',
  }),
);

const NAMES = new Set(['identifier', 'generic_name', 'qualified_name', 'alias_qualified_name']);

/** `@class` is the name `class`. */
export function textOf(name: SyntaxNode | undefined): string {
  return name?.text.replace(/^@/, '') ?? '';
}

/** The last part of a dotted name, with its type arguments. */
export function lastOf(node: SyntaxNode): SyntaxNode {
  return node.get('name') ?? node;
}

export function identifierOf(node: SyntaxNode): SyntaxNode {
  const last = lastOf(node);
  return last.type === 'generic_name' ? (last.children[0] ?? last) : last;
}

function argumentsOf(node: SyntaxNode): SyntaxNode[] {
  return lastOf(node).ofType('type_argument_list')?.children ?? [];
}

export function typeArguments(walker: Walker, node: SyntaxNode): Term[] {
  return argumentsOf(node).map((one) => typeIn(walker, one));
}

/** One part of a name, as a member of `of` if there is one. Its type arguments are not read. */
export function simpleName(
  walker: Walker,
  of: Term | undefined,
  node: SyntaxNode,
  use: Use,
  name = textOf(identifierOf(node)),
): Term {
  const { start } = identifierOf(node);
  const site = of ? walker.member(of, name, start, use) : walker.name(name, start, use);
  // `typeof(Map<,>)` leaves its arguments out.
  const list = lastOf(node).ofType('type_argument_list');
  if (list && use !== 'call') site.typeArity = list.ownText.split(',').length;
  return site;
}

/** What comes before the last dot. */
export function qualifierOf(walker: Walker, node: SyntaxNode): Term | undefined {
  const alias = node.get('alias');
  if (alias?.text === 'global') return { op: 'path', name: '' };
  const qualifier = node.get('qualifier') ?? node.get('expression') ?? alias;
  if (!qualifier) return undefined;
  const named = typeName(walker, qualifier, 'type');
  const given = typeArguments(walker, qualifier);
  return given.length > 0 ? instance(named, given) : named;
}

/** The type itself, without its arguments. */
export function typeName(walker: Walker, node: SyntaxNode, use: Use): Term {
  if (!NAMES.has(node.type)) return { op: 'class', of: typeIn(walker, node) };
  return simpleName(walker, qualifierOf(walker, node), node, use);
}

/** A value of the type. */
export function typeIn(walker: Walker, node: SyntaxNode | undefined, use: Use = 'type'): Term {
  if (!node || node.text === 'dynamic') return UNKNOWN;
  if (!NAMES.has(node.type)) return walker.visit(node);
  return instance(typeName(walker, node, use), typeArguments(walker, node));
}

/** Undefined for `var`. */
export function statedType(walker: Walker, node: SyntaxNode): Term | undefined {
  const type = node.get('type');
  return !type || /\bvar$/.test(type.text) ? undefined : typeIn(walker, type);
}

/** The name under which the extensions of a type are filed. */
export function simpleNameOf(node: SyntaxNode): string {
  if (node.type === 'array_type') return 'Array';
  const inner = node.get('type');
  return inner ? simpleNameOf(inner) : (PREDEFINED.get(node.text) ?? textOf(identifierOf(node)));
}

const inner: Handlers[string] = (walker, node) => typeIn(walker, node.get('type'));

export const TYPES: Handlers = {
  qualified_name: (walker, node) => typeIn(walker, node),
  alias_qualified_name: (walker, node) => typeName(walker, node, 'type'),
  predefined_type: (walker, node) => walker.builtin(PREDEFINED.get(node.text) ?? node.text),
  nullable_type: inner,
  ref_type: inner,
  scoped_type: inner,
  pointer_type: inner,
  tuple_element: inner,
  tuple_type: (walker, node) => ({ op: 'tuple', terms: walker.visitAll(node.children) }),
  array_type(walker, node): Term {
    walker.visit(node.get('rank'));
    return walker.builtin('Array', [typeIn(walker, node.get('type'))]);
  },
};
