// A type, as the term for a value of it. A pointer is the same as what it points to.
import { Flag, instance, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Parameter, Term, Use } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import {
  placeOf,
  transparent,
  type Handler,
  type Handlers,
  type Walker,
} from '../../syntax/walker';

const PREDECLARED =
  /^(?:u?int(?:8|16|32|64|ptr)?|float(?:32|64)|complex(?:64|128)|string|bool|byte|rune)$/;

export function flagsOf(name: string): number {
  return /^\p{Lu}/u.test(name) ? Flag.shared | Flag.exported : Flag.shared;
}

/** The node of a type's own name, under its pointer, package and arguments. */
export function nameIn(type: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!type || type.type === 'type_identifier') return type;
  return nameIn(type.get('name') ?? type.children[0]);
}

export function typeName(walker: Walker, node: SyntaxNode, use: Use): Term {
  const name = node.get('name');
  const home = node.get('package');
  const generic = node.get('type');
  if (generic) return typeName(walker, generic, use);
  if (!name || !home) return walker.name(node.text, node.start, use);
  return walker.member(walker.name(home.text, home.start, 'none'), name.text, name.start, use);
}

export function namedType(walker: Walker, node: SyntaxNode | undefined, use: Use): Term {
  if (!node || !/^(?:type_identifier|qualified_type|generic_type)$/.test(node.type))
    return walker.visit(node);
  if (node.type === 'type_identifier' && node.text === 'any') return UNKNOWN;
  if (node.type === 'type_identifier' && PREDECLARED.test(node.text))
    return walker.builtin(node.text);
  return instance(
    typeName(walker, node, use),
    walker.visitAll(node.get('type_arguments')?.children),
  );
}

export function declareTypeParameters(walker: Walker, owner: Declaration, node: SyntaxNode): void {
  const declared = (node.get('type_parameters')?.children ?? []).flatMap((group) =>
    group.all('name').map((name) => ({
      bound: group.get('type'),
      declaration: walker.declare('type_parameter', name.text, placeOf(name, name)),
    })),
  );
  for (const { bound, declaration } of declared) {
    declaration.supertypes = [walker.visit(bound)].filter(({ op }) => op !== 'unknown');
    owner.typeParameters.push({ op: 'declared', declaration });
  }
}

function parametersIn(walker: Walker, list: SyntaxNode | undefined): Parameter[] {
  return (list?.children ?? []).flatMap((group) => {
    const type = walker.visit(group.get('type'));
    const arity = group.type.startsWith('variadic') ? 'rest' : 'required';
    const names = group.all('name').map(({ text }) => text);
    return (names.length > 0 ? names : ['']).map((name) => ({ name, type, arity }) as const);
  });
}

/** Call it inside the function, whose named parameters and results become locals. */
export function readSignature(walker: Walker, declaration: Declaration, node: SyntaxNode): void {
  declareTypeParameters(walker, declaration, node);
  declaration.parameters = parametersIn(walker, node.get('parameters'));
  const result = node.get('result');
  const results = result?.type === 'parameter_list' ? parametersIn(walker, result) : undefined;
  const terms = results?.map(({ type }) => type ?? UNKNOWN) ?? [walker.visit(result)];
  declaration.type = terms.length > 1 ? { op: 'tuple', terms } : terms[0];
  for (const { name, type = UNKNOWN, arity } of [...declaration.parameters, ...(results ?? [])])
    walker.local(name, arity === 'rest' ? walker.builtin('_slice', [type]) : type);
}

function declareField(walker: Walker, owner: Declaration, node: SyntaxNode): void {
  const stated = node.get('type');
  const names = node.all('name');
  const embedded = names.length === 0 ? nameIn(stated) : undefined;
  const type = namedType(walker, stated, embedded ? 'extend' : 'type');
  if (embedded) owner.supertypes.push(type);
  for (const name of embedded ? [embedded] : names) {
    const signature = embedded ? undefined : `${name.text} ${stated?.text.split('{', 1)[0] ?? ''}`;
    const place = { ...placeOf(node, name, node.get('tag')), signature };
    const flags = flagsOf(name.text) | (embedded ? Flag.implicit : 0);
    walker.declare('field', name.text, place, flags).type = type;
  }
}

/** Reads a struct's or an interface's body, from inside `owner`. */
export function readMembers(walker: Walker, owner: Declaration, type: SyntaxNode): void {
  for (const node of (type.ofType('field_declaration_list') ?? type).children) {
    const name = node.get('name');
    if (node.type === 'field_declaration') declareField(walker, owner, node);
    else if (name) {
      const method = walker.declare(
        'method',
        name.text,
        placeOf(node, name),
        flagsOf(name.text) | Flag.abstract,
      );
      walker.body(method, () => readSignature(walker, method, node));
    } else {
      // A union of types brings no methods.
      const terms = node.children.map((one) => namedType(walker, one, 'extend'));
      if (terms.length === 1) owner.supertypes.push(...terms);
    }
  }
}

const literalType: Handler = (walker, node) => {
  if (node.children.length === 0) return UNKNOWN;
  const kind = node.type === 'interface_type' ? 'interface' : 'object';
  const declaration = walker.declare(kind, '', placeOf(node, undefined));
  walker.members(declaration, () => readMembers(walker, declaration, node));
  return kind === 'object'
    ? { op: 'declared', declaration }
    : instance({ op: 'declared', declaration });
};

const named: Handler = (walker, node) => namedType(walker, node, 'type');
const slice: Handler = (walker, node) =>
  walker.builtin('_slice', walker.visitAll(node.children).slice(-1));

export const TYPES: Handlers = {
  type_identifier: named,
  qualified_type: named,
  generic_type: named,
  pointer_type: transparent,
  parenthesized_type: transparent,
  negated_type: transparent,
  type_elem: transparent,
  type_constraint: transparent,
  slice_type: slice,
  array_type: slice,
  implicit_length_array_type: slice,
  map_type: (walker, node) => walker.builtin('_map', walker.visitAll(node.children)),
  channel_type: (walker, node) => walker.builtin('_channel', walker.visitAll(node.children)),
  struct_type: literalType,
  interface_type: literalType,
  function_type(walker, node): Term {
    const declaration = walker.declare('function', '', placeOf(node, undefined));
    walker.body(declaration, () => readSignature(walker, declaration, node));
    return { op: 'declared', declaration };
  },
};
