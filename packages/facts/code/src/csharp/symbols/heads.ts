// What comes before a declaration's body: attributes, modifiers, type parameters and parameters.
import { Flag, has, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Parameter, Place, Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Walker } from '../../syntax/walker';
import { identifierOf, statedType, textOf, typeIn } from './types';

const TEST = /^(?:\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(?:Data)?TestMethod)$/;

export function allOfType(node: SyntaxNode | undefined, type: string): SyntaxNode[] {
  return node?.children.filter((child) => child.type === type) ?? [];
}

export function says(node: SyntaxNode, modifier: string): boolean {
  return node.children.some(({ type, text }) => type === 'modifier' && text === modifier);
}

export function hasAttribute(node: SyntaxNode, name: RegExp): boolean {
  return allOfType(node, 'attribute_list').some(({ children }) =>
    children.some((attribute) => name.test(identifierOf(lastName(attribute)).text)),
  );
}

export function flagsOf(walker: Walker, node: SyntaxNode): number {
  const isPublic =
    says(node, 'public') || (walker.owner.kind === 'interface' && !says(node, 'private'));
  // The parts of a partial class see each other's private members.
  const isPrivate =
    walker.owner.kind === 'class' &&
    !walker.isLibrary &&
    !has(walker.owner, Flag.open) &&
    !['public', 'internal', 'protected'].some((word) => says(node, word));
  return (
    (isPublic ? Flag.exported : 0) |
    (says(node, 'static') || says(node, 'const') ? Flag.static : 0) |
    (says(node, 'override') ? Flag.override : 0) |
    (isPrivate ? Flag.private : 0) |
    (hasAttribute(node, TEST) ? Flag.test : 0) |
    (walker.isLibrary && says(node, 'sealed') ? Flag.final : 0)
  );
}

function lastName(attribute: SyntaxNode): SyntaxNode {
  return attribute.get('name') ?? attribute;
}

/** Attributes are left out of the signature. */
export function headOf(node: SyntaxNode, name: SyntaxNode | undefined, body?: SyntaxNode): Place {
  const headStart = allOfType(node, 'attribute_list').at(-1)?.end;
  const comment = node.comment?.replace(/<\w+ (?:cref|name|langword)="([^"]*)"\s*\/>/g, '$1');
  return {
    ...placeOf(node, name, body),
    headStart,
    // An `#if` before the body is blank here.
    headEnd: node.start + node.source.slice(node.start, body?.start ?? node.end).trimEnd().length,
    comment: comment?.replace(/<\/?\w+[^<>\n]*>/g, ''),
  };
}

export function visitAttributes(walker: Walker, node: SyntaxNode): void {
  walker.visitAll(allOfType(node, 'attribute_list'));
}

export function declareTypeParameters(walker: Walker, owner: Declaration, node: SyntaxNode): void {
  const parameters = allOfType(node.ofType('type_parameter_list'), 'type_parameter');
  for (const one of parameters) visitAttributes(walker, one);
  const declarations = parameters.map((one) =>
    walker.declare('type_parameter', textOf(one.get('name')), placeOf(one, undefined)),
  );
  owner.typeParameters = declarations.map((declaration) => ({ op: 'declared', declaration }));
  for (const { children } of allOfType(node, 'type_parameter_constraints_clause')) {
    const [name, ...constraints] = children;
    const bounds = constraints.flatMap((one) =>
      one.all('type').map((type) => typeIn(walker, type)),
    );
    declarations.find((one) => one.name === name?.text)?.supertypes.push(...bounds);
  }
}

export interface ReadParameter extends Parameter {
  /** What it holds, which for `params` is the whole collection. */
  readonly value: Term;
  readonly node: SyntaxNode;
}

function parameterIn(walker: Walker, node: SyntaxNode): ReadParameter {
  const name = node.get('name');
  const last = node.children.at(-1);
  visitAttributes(walker, node);
  const type = statedType(walker, node);
  if (last !== name) walker.visit(last, type);
  const arity = last === name ? 'required' : 'optional';
  return { name: textOf(name), type, arity, value: type ?? UNKNOWN, node };
}

export function parametersIn(walker: Walker, list: SyntaxNode | undefined): ReadParameter[] {
  const parameters = allOfType(list, 'parameter').map((node) => parameterIn(walker, node));
  // The grammar puts the parts of a `params` parameter straight into the list.
  const node = list?.get('name');
  if (!list || !node) return parameters;
  visitAttributes(walker, list);
  const value = typeIn(walker, list.get('type'));
  const type: Term = { op: 'item', of: value, position: -1 };
  return [...parameters, { name: textOf(node), type, arity: 'rest', value, node }];
}

export function declareParameters(walker: Walker, owner: Declaration, list?: SyntaxNode): void {
  const parameters = parametersIn(walker, list);
  owner.parameters = parameters;
  for (const { name, value } of parameters) walker.local(name, value);
}
