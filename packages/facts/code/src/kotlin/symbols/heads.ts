// What comes before a declaration's body: annotations, modifiers, type parameters and parameters.
import { Flag, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Parameter, Place, Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Walker } from '../../syntax/walker';
import { declareLocal } from './statements';
import { allOfType, isTypeNode, statedType, textOf } from './types';

const TEST = /^@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b/;

export function says(node: SyntaxNode, ...words: string[]): boolean {
  return node.ofType('modifiers')?.children.some(({ text }) => words.includes(text)) ?? false;
}

export function flagsOf(walker: Walker, node: SyntaxNode): number {
  const isPublic = walker.isAmongMembers && !says(node, 'private', 'protected', 'internal');
  const isTest = node.ofType('modifiers')?.children.some(({ text }) => TEST.test(text));
  return (
    (isPublic ? Flag.exported : 0) |
    (walker.owner === walker.file && !says(node, 'private') ? Flag.shared : 0) |
    (says(node, 'private') ? Flag.private : 0) |
    (says(node, 'override') ? Flag.override : 0) |
    (isTest ? Flag.test : 0)
  );
}

/** Annotations are left out of the signature, unless a keyword comes before them. */
export function headOf(node: SyntaxNode, name: SyntaxNode | undefined, body?: SyntaxNode): Place {
  let headStart = node.start;
  for (const { start, end } of allOfType(node.ofType('modifiers'), 'annotation'))
    if (node.source.slice(headStart, start).trim() === '') headStart = end;
  return { ...placeOf(node, name, body), headStart };
}

export function declareTypeParameters(walker: Walker, owner: Declaration, node: SyntaxNode): void {
  const nodes = node.ofType('type_parameters')?.children ?? [];
  const nameOf = (one: SyntaxNode): string => textOf(one.ofType('identifier'));
  const declarations = nodes.map((one) =>
    walker.declare('type_parameter', nameOf(one), placeOf(one, undefined)),
  );
  owner.typeParameters = declarations.map((declaration) => ({ op: 'declared', declaration }));
  for (const one of [...nodes, ...(node.ofType('type_constraints')?.children ?? [])]) {
    const bounds = walker.visitAll(one.children.filter(isTypeNode));
    declarations.find(({ name }) => name === nameOf(one))?.supertypes.push(...bounds);
  }
}

export function heldBy(walker: Walker, { type = UNKNOWN, arity }: Parameter): Term {
  return arity === 'rest' ? walker.builtin('Array', [type]) : type;
}

/** In the grammar, a parameter's modifiers and its default are its siblings. */
export function declareParameters(walker: Walker, node: SyntaxNode): Parameter[] {
  const parts = node.ofType('function_value_parameters')?.children ?? [];
  const parameters: Parameter[] = [];
  parts.forEach((part, at) => {
    if (part.type !== 'parameter') return void walker.visit(part, parameters.at(-1)?.type);
    const isRest = /\bvararg$/.test(parts[at - 1]?.text ?? '');
    const hasDefault = !(parts[at + 1]?.type ?? 'parameter').startsWith('parameter');
    const parameter: Parameter = {
      name: textOf(part.ofType('identifier')),
      type: statedType(walker, part),
      arity: isRest ? 'rest' : hasDefault ? 'optional' : 'required',
    };
    parameters.push(parameter);
    declareLocal(walker, part, heldBy(walker, parameter));
  });
  return parameters;
}
