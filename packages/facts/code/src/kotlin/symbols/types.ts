// A type, as the term for a value of it.
import { instance, UNKNOWN, type Term, type Use } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { transparent, type Handler, type Handlers, type Walker } from '../../syntax/walker';

const TYPE = /^(?:user|nullable|function|parenthesized|non_nullable)_type$/;
const PRIMITIVE = /^(?:Boolean|Byte|Char|Double|Float|Int|Long|Short)$/;

export function isTypeNode({ type }: SyntaxNode): boolean {
  return TYPE.test(type);
}

export function allOfType(node: SyntaxNode | undefined, type: string): SyntaxNode[] {
  return node?.children.filter((child) => child.type === type) ?? [];
}

/** A name can be written in backticks. */
export function textOf(name: SyntaxNode | undefined): string {
  return name?.text.replaceAll('`', '') ?? '';
}

/** A companion's members are read as those of its class. */
function partsOf(node: SyntaxNode): SyntaxNode[] {
  return allOfType(node, 'identifier').filter(({ text }, at) => at === 0 || text !== 'Companion');
}

/** The type itself, without its arguments. Only its last name has this use. */
export function typeName(walker: Walker, node: SyntaxNode | undefined, use: Use): Term {
  if (node?.type !== 'user_type') return { op: 'class', of: walker.visit(node) };
  walker.visit(node.ofType('type_modifiers'));
  const parts = partsOf(node);
  let type: Term | undefined;
  for (const part of parts) {
    const its = part === parts.at(-1) ? use : 'type';
    const name = textOf(part);
    type = type ? walker.member(type, name, part.start, its) : walker.name(name, part.start, its);
  }
  return type ?? UNKNOWN;
}

export function typeArguments(walker: Walker, node: SyntaxNode | undefined): Term[] {
  return walker.visitAll(allOfType(node, 'type_arguments').at(-1)?.children);
}

export function namedType(walker: Walker, node: SyntaxNode | undefined, use: Use): Term {
  if (node?.type !== 'user_type') return walker.visit(node);
  return instance(typeName(walker, node, use), typeArguments(walker, node));
}

export function statedType(walker: Walker, node: SyntaxNode | undefined): Term | undefined {
  const type = node?.children.find(isTypeNode);
  return type && walker.visit(type);
}

/** The name under which the extensions of a type are filed, which for a built-in one is Java's. */
export function simpleNameOf(node: SyntaxNode): string {
  const inner = node.type === 'function_type' ? undefined : node.children.find(isTypeNode);
  if (inner) return simpleNameOf(inner);
  const name = textOf(partsOf(node).at(-1));
  if (name === 'Any' || name === '') return '*';
  if (PRIMITIVE.test(name)) return `_${name.toLowerCase()}`;
  if (PRIMITIVE.test(name.replace(/Array$/, ''))) return 'Array';
  return name.replace(/^Mutable(?=(?:List|Set|Map|Collection)$)/, '');
}

/** The library has a class for each number of parameters, with and without a receiver. */
const functionType: Handler = (walker, node) => {
  const list = node.ofType('function_type_parameters');
  const parameters = walker.visitAll(list?.children);
  walker.visit(node.ofType('type_modifiers'));
  const around = walker.visitAll(node.children.filter(isTypeNode));
  const name = `${around.length > 1 ? 'Extension' : 'Function'}${parameters.length}`;
  return walker.builtin(name, [...around.slice(0, -1), ...parameters, ...around.slice(-1)]);
};

export const TYPES: Handlers = {
  user_type: (walker, node) => namedType(walker, node, 'type'),
  function_type: functionType,
  parameter: (walker, node) => statedType(walker, node),
  nullable_type: transparent,
  parenthesized_type: transparent,
  type_projection: transparent,
  non_nullable_type: (walker, node) => walker.visitAll(node.children)[0],
};
