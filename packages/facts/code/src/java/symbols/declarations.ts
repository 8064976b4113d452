// Packages, imports and types.
import type { Declaration, Kind, Parameter, Place, Term } from '@codegenie/symbols/building';
import { Flag, instance, UNKNOWN } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { importPath } from './import-path';
import { declareLombokMembers } from './lombok';
import { enumConstant, field, method } from './members';
import { namedType, withDimensions } from './types';

const TEST = /@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)\b/;

export const components = new WeakMap<Declaration, Parameter[]>();

export function flagsOf(walker: Walker, node: SyntaxNode): number {
  const modifiers = node.ofType('modifiers');
  const words = modifiers?.ownText ?? '';
  const annotations = modifiers?.children.map(({ text }) => text).join(' ') ?? '';
  const isPublic =
    words.includes('public') || (walker.owner.kind === 'interface' && !words.includes('private'));
  return (
    (isPublic ? Flag.exported : 0) |
    (words.includes('private') ? Flag.private : 0) |
    (words.includes('static') ? Flag.static : 0) |
    (annotations.includes('@Override') ? Flag.override : 0) |
    (TEST.test(annotations) ? Flag.test : 0) |
    (walker.isLibrary && words.includes('final') ? Flag.final : 0)
  );
}

/** Annotations are left out of the signature, unless a keyword comes before them. */
export function headOf(
  node: SyntaxNode,
  name: SyntaxNode | undefined,
  body: SyntaxNode | undefined,
): Place {
  let headStart = node.start;
  for (const { start, end } of node.ofType('modifiers')?.children ?? [])
    if (node.source.slice(headStart, start).trim() === '') headStart = end;
  return { ...placeOf(node, name, body), headStart };
}

export function declareTypeParameters(walker: Walker, owner: Declaration, node: SyntaxNode): void {
  for (const parameter of node.get('type_parameters')?.children ?? []) {
    const name = parameter.ofType('type_identifier');
    const declaration = walker.declare(
      'type_parameter',
      name?.text ?? '',
      placeOf(parameter, name),
    );
    declaration.supertypes = walker.visitAll(parameter.ofType('type_bound')?.children);
    owner.typeParameters.push({ op: 'declared', declaration });
  }
}

function parameterIn(walker: Walker, node: SyntaxNode): Parameter {
  const isRest = node.type === 'spread_parameter';
  const name = (node.ofType('variable_declarator') ?? node).get('name')?.text ?? '';
  const stated = node.children.find(({ type }) => type !== 'modifiers');
  walker.visit(node.ofType('modifiers'));
  const type =
    stated?.text === 'var' ? UNKNOWN : withDimensions(walker, walker.visit(stated), node);
  return { name, type, arity: isRest ? 'rest' : 'required' };
}

export function declareParameters(
  walker: Walker,
  owner: Declaration,
  list: SyntaxNode | undefined,
): void {
  const nodes = list?.children.filter(({ type }) => type !== 'receiver_parameter') ?? [];
  owner.parameters = nodes.map((node) => parameterIn(walker, node));
  for (const { name, type = UNKNOWN, arity } of owner.parameters)
    walker.local(name, arity === 'rest' ? walker.builtin('Array', [type]) : type);
}

/** A record's components are its fields, their accessors, and its constructor's parameters. */
function declareComponents(walker: Walker, record: Declaration, node: SyntaxNode): void {
  const nodes = node.get('parameters')?.children ?? [];
  const parameters = nodes.map((component) => parameterIn(walker, component));
  const methods = node
    .get('body')
    ?.children.filter((one) => one.get('parameters')?.children.length === 0);
  nodes.forEach((component, at) => {
    const { name = '', type } = parameters[at] ?? {};
    const place = placeOf(component, component.get('name'));
    walker.declare('field', name, place, Flag.implicit).type = type;
    if (!methods?.some((method) => method.get('name')?.text === name))
      walker.declare('method', name, place, Flag.exported).type = type;
  });
  components.set(record, parameters);
  const place = placeOf(node, node.get('name'));
  walker.declare('constructor', record.name, place, Flag.hidden | Flag.implicit).parameters =
    parameters;
}

function supertypesIn(walker: Walker, node: SyntaxNode): Term[] {
  const clauses = node.children.filter(({ type }) =>
    /^(?:superclass|super_interfaces|extends_interfaces)$/.test(type),
  );
  return clauses
    .flatMap((clause) => (clause.ofType('type_list') ?? clause).children)
    .map((type) => namedType(walker, type, 'extend'));
}

/** In the library, a primitive and its box name each other in a field called `_as`. */
function markPrimitive(
  walker: Walker,
  declaration: Declaration,
  body: SyntaxNode | undefined,
): void {
  if (declaration.name.startsWith('_')) declaration.flags |= Flag.primitive;
  const field = body?.children.find((one) => one.get('declarator')?.text === '_as');
  if (field) declaration.type = walker.visit(field.get('type'));
}

function declareType(kind: Kind): Handler {
  return (walker, node) => {
    const name = node.get('name');
    const body = node.get('body');
    const flags = flagsOf(walker, node) | Flag.shared;
    const declaration = walker.declare(kind, name?.text ?? '', headOf(node, name, body), flags);
    walker.members(declaration, () => {
      walker.visit(node.ofType('modifiers'));
      walker.visit(node.get('permits'));
      declareTypeParameters(walker, declaration, node);
      declaration.supertypes = supertypesIn(walker, node);
      if (kind === 'enum') declareEnumMembers(walker, declaration, node);
      if (node.type === 'annotation_type_declaration')
        declaration.supertypes = [walker.builtin('Annotation')];
      if (node.type === 'record_declaration') declareComponents(walker, declaration, node);
      if (walker.isLibrary) markPrimitive(walker, declaration, body);
      walker.visitAll(body?.children);
      declareLombokMembers(walker, declaration, node);
    });
    return undefined;
  };
}

function declareEnumMembers(walker: Walker, declaration: Declaration, node: SyntaxNode): void {
  const own = instance({ op: 'declared', declaration });
  const place = placeOf(node, node.get('name'));
  const flags = Flag.static | Flag.implicit;
  declaration.supertypes.unshift(walker.builtin('Enum', [own]));
  walker.declare('method', 'values', place, flags).type = walker.builtin('Array', [own]);
  const valueOf = walker.declare('method', 'valueOf', place, flags);
  valueOf.type = own;
  valueOf.parameters = [{ name: 'name', type: walker.builtin('String'), arity: 'required' }];
}

export function anonymousClass(walker: Walker, body: SyntaxNode, base: Term): Term {
  const declaration = walker.declare('class', '', placeOf(body, undefined));
  declaration.supertypes = [base];
  walker.members(declaration, () => walker.visitAll(body.children));
  return instance({ op: 'declared', declaration });
}

const importDeclaration: Handler = (walker, node) => {
  const [path] = node.children;
  const last = path?.get('name') ?? path;
  if (!path || !last) return undefined;
  const isWildcard = node.ofType('asterisk') !== undefined;
  const names = path.text.replace(/\s/g, '').split('.');
  const named = importPath(walker, names, last.start, isWildcard);
  const declaration = walker.declare('import', isWildcard ? '*' : last.text, placeOf(node, last));
  declaration.type = named;
  return undefined;
};

export const DECLARATIONS: Handlers = {
  package_declaration(walker, node): undefined {
    walker.file.name = node.children.at(-1)?.text.replace(/\s/g, '') ?? '';
  },
  module_declaration: () => undefined,
  import_declaration: importDeclaration,
  class_declaration: declareType('class'),
  record_declaration: declareType('class'),
  interface_declaration: declareType('interface'),
  annotation_type_declaration: declareType('interface'),
  enum_declaration: declareType('enum'),
  enum_constant: enumConstant,
  method_declaration: method,
  annotation_type_element_declaration: method,
  constructor_declaration: method,
  compact_constructor_declaration: method,
  field_declaration: field,
  constant_declaration: field,
};
