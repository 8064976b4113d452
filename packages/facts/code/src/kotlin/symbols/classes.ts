// Classes, interfaces, objects, companions, enums and type aliases.
import { callOf, Flag, has, instance, isSite, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Kind, Parameter, Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { addArguments } from './calls';
import { declareComponent } from './destructuring';
import { declareTypeParameters, flagsOf, headOf, heldBy, says } from './heads';
import { isTypeNode, namedType, simpleNameOf, statedType, textOf } from './types';

function instanceOf(declaration: Declaration): Term {
  return instance({ op: 'declared', declaration });
}

/** A call of a supertype's constructor, which counts as a use of that type. */
export function constructBase(walker: Walker, base: Term | undefined, node: SyntaxNode): void {
  const named = base?.op === 'instance' && isSite(base.of) ? base.of : undefined;
  let callee = UNKNOWN;
  if (named?.op === 'member') callee = walker.member(named.of, named.name, node.start, 'construct');
  else if (named) callee = walker.name(named.name, node.start, 'construct');
  addArguments(walker, callOf(callee, 'new'), node);
}

function readSupertypes(walker: Walker, type: Declaration, node: SyntaxNode): void {
  for (const specifier of node.ofType('delegation_specifiers')?.children ?? []) {
    const call = specifier.ofType('constructor_invocation');
    const delegation = specifier.ofType('explicit_delegation');
    const stated = (call ?? delegation ?? specifier).children.find(isTypeNode);
    const base = namedType(walker, stated, 'extend');
    if (call) type.supertypes.unshift(base);
    else type.supertypes.push(base);
    if (call) constructBase(walker, base, call);
    if (delegation) type.flags |= Flag.delegates;
    walker.visit(delegation?.children[1]);
  }
}

/** One that is no property is still in scope in the class's initializers. */
function classParameter(walker: Walker, node: SyntaxNode, component?: number): Parameter {
  const name = node.ofType('identifier');
  const last = node.children.at(-1);
  const value = last && !isTypeNode(last) ? last : undefined;
  walker.visit(node.ofType('modifiers'));
  const type = statedType(walker, node);
  walker.visit(value, type);
  const arity = says(node, 'vararg') ? 'rest' : value ? 'optional' : 'required';
  const parameter: Parameter = { name: textOf(name), type, arity };
  const isProperty = /\bva[lr]\b/.test(node.ownText);
  const flags = isProperty ? flagsOf(walker, node) | Flag.accessor : Flag.implicit;
  const field = walker.declare('field', parameter.name, headOf(node, name, value), flags);
  field.type = heldBy(walker, parameter);
  if (component !== undefined) declareComponent(walker, field, component);
  return parameter;
}

/** A method that the compiler writes. */
function imply(walker: Walker, node: SyntaxNode, name: string, type: Term | undefined): void {
  const method = walker.declare('method', name, placeOf(node, undefined), Flag.implicit);
  method.type = type;
  method.parameters = [{ name: '', type: undefined, arity: 'rest' }];
}

function declarePrimaryConstructor(walker: Walker, type: Declaration, node: SyntaxNode): void {
  const primary = node.ofType('primary_constructor');
  if (!primary) return;
  walker.visit(primary.ofType('modifiers'));
  const nodes = primary.ofType('class_parameters')?.children ?? [];
  const isData = says(node, 'data');
  const parameters = nodes.map((one, at) => classParameter(walker, one, isData ? at : undefined));
  const place = placeOf(node, node.get('name'));
  walker.declare('constructor', type.name, place, Flag.hidden | Flag.implicit).parameters =
    parameters;
  if (!isData) return;
  imply(walker, node, 'copy', walker.self);
  parameters.forEach((one, at) => imply(walker, node, `component${at + 1}`, one.type));
}

function declareEnumMembers(walker: Walker, type: Declaration, node: SyntaxNode): void {
  const own = instanceOf(type);
  type.supertypes.push(walker.builtin('Enum', [own]));
  imply(walker, node, 'values', walker.builtin('Array', [own]));
  imply(walker, node, 'valueOf', own);
  const entries = walker.declare('field', 'entries', placeOf(node, undefined), Flag.implicit);
  entries.type = walker.builtin('Array', [own]);
}

function kindOf(node: SyntaxNode): Kind {
  if (says(node, 'enum')) return 'enum';
  return /\binterface\b/.test(node.ownText) ? 'interface' : 'class';
}

function declareClass(walker: Walker, node: SyntaxNode, name: string): Declaration {
  const body = node.ofType('class_body') ?? node.ofType('enum_class_body');
  // What is expected, and what each platform has for it, are parts of one class.
  const isOpen =
    says(node, 'expect', 'actual') || (walker.isAmongMembers && has(walker.owner, Flag.open));
  const flags = flagsOf(walker, node) | (isOpen ? Flag.open : 0);
  const type = walker.declare(kindOf(node), name, headOf(node, node.get('name'), body), flags);
  walker.members(type, () => {
    walker.visit(node.ofType('modifiers'));
    declareTypeParameters(walker, type, node);
    declarePrimaryConstructor(walker, type, node);
    readSupertypes(walker, type, node);
    if (type.kind === 'enum') declareEnumMembers(walker, type, node);
    walker.visitAll(body?.children);
  });
  return type;
}

const namedClass: Handler = (walker, node) =>
  void declareClass(walker, node, textOf(node.get('name')));

/** Its members are used as static members of its class. Only one that extends something needs a type. */
const companion: Handler = (walker, node) => {
  const name = textOf(node.get('name')) || 'Companion';
  const place = placeOf(node, undefined);
  const members = node.ofType('class_body')?.children ?? [];
  if (!node.ofType('delegation_specifiers')) {
    walker.declare('import', name, place).type = { op: 'declared', declaration: walker.owner };
    walker.visit(node.ofType('modifiers'));
    return void walker.visitAll(members);
  }
  const own = instanceOf(declareClass(walker, node, name));
  const names = members.map(
    (one) => one.get('name') ?? one.ofType('variable_declaration')?.children[0],
  );
  for (const member of new Set(names.map(textOf)))
    walker.declare('import', member, place).type = walker.implied(own, member);
  return undefined;
};

const enumEntry: Handler = (walker, node) => {
  const { owner } = walker;
  const name = node.ofType('identifier');
  const list = node.ofType('value_arguments');
  const body = node.ofType('class_body');
  const place = headOf(node, name, list ?? body);
  const entry = walker.declare('constant', textOf(name), place, Flag.static | Flag.exported);
  entry.type = instanceOf(owner);
  walker.body(entry, () => {
    walker.visit(node.ofType('modifiers'));
    if (list)
      addArguments(walker, callOf(walker.freeName(owner.name, place.at, 'construct'), 'new'), node);
    if (!body) return;
    const subclass = walker.declare('class', '', place);
    subclass.supertypes = [instanceOf(owner)];
    walker.members(subclass, () => walker.visitAll(body.children));
  });
  return undefined;
};

const typeAlias: Handler = (walker, node) => {
  const name = node.get('type');
  const flags = flagsOf(walker, node) | Flag.alias | (says(node, 'actual') ? Flag.open : 0);
  const alias = walker.declare('type', textOf(name), headOf(node, name), flags);
  walker.body(alias, () => {
    walker.visit(node.ofType('modifiers'));
    declareTypeParameters(walker, alias, node);
    alias.type = statedType(walker, node);
    // What extends the alias extends the type.
    const stated = node.children.find(isTypeNode);
    if (stated) walker.declare('extension', simpleNameOf(stated), placeOf(node, undefined));
  });
  return undefined;
};

export const CLASSES: Handlers = {
  class_declaration: namedClass,
  object_declaration: namedClass,
  object_literal: (walker, node) => instanceOf(declareClass(walker, node, '')),
  companion_object: companion,
  enum_entry: enumEntry,
  type_alias: typeAlias,
};
