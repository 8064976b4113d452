// Classes and their like, with their constants, properties and traits.
import { callOf, Flag, instance, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Kind, Place, Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { perFile } from '../../syntax/per-file';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { declareTemplates, statedType, tagsOf } from './docblock';
import { className, isName } from './names';

/** The last property of each name that was declared. One of no stated type holds what is assigned to it. */
export const propertiesOf: (walker: Walker) => Map<string, Declaration> = perFile(
  () => new Map<string, Declaration>(),
);

export function flagsOf(node: SyntaxNode): number {
  const isPublic = !/^(?:private|protected)$/.test(node.ofType('visibility_modifier')?.text ?? '');
  return (isPublic ? Flag.exported : 0) | (node.ofType('static_modifier') ? Flag.static : 0);
}

/** Attributes are left out of the signature. */
export function headOf(node: SyntaxNode, name?: SyntaxNode, body?: SyntaxNode): Place {
  return { ...placeOf(node, name, body), headStart: node.get('attributes')?.end };
}

/** A function or a class is global even if it is declared inside another function. */
export function declareShared(walker: Walker, kind: Kind, name: string, place: Place): Declaration {
  let { owner } = walker;
  while (owner.kind !== 'namespace' && owner.parent) owner = owner.parent;
  return walker.declareIn(owner, kind, name, place, Flag.shared | Flag.exported);
}

function supertypesIn(walker: Walker, clause: SyntaxNode | undefined): Term[] {
  const names = clause?.children.filter(isName) ?? [];
  return names.map(({ text, start }) => instance(className(walker, text, start, 'extend')));
}

/** Whether it passes on what it lacks to an object that is chosen at run time. */
function forwards(node: SyntaxNode): boolean {
  const isMagic = (member: SyntaxNode): boolean =>
    /^__(?:call|callStatic|get)$/.test(member.get('name')?.text ?? '');
  return (
    /(?:Facade|JsonResource|ResourceCollection)$/.test(node.ofType('base_clause')?.text ?? '') ||
    node.get('body')?.children.some(isMagic) === true
  );
}

export function readClass(walker: Walker, declaration: Declaration, node: SyntaxNode): void {
  const base = node.ofType('base_clause');
  walker.members(declaration, () => {
    walker.visit(node.get('attributes'));
    declareTemplates(walker, declaration, node);
    const [generic] = tagsOf(walker, node, 'extends');
    declaration.supertypes = [
      ...supertypesIn(walker, base).map((type, at) =>
        at === 0 &&
        type.op === 'instance' &&
        generic?.type.op === 'instance' &&
        base?.children.length === 1
          ? instance(type.of, generic.type.arguments)
          : type,
      ),
      ...supertypesIn(walker, node.ofType('class_interface_clause')),
      ...tagsOf(walker, node, 'mixin').map(({ type }) => type),
      ...(declaration.kind === 'class' && forwards(node) ? [UNKNOWN] : []),
    ];
    for (const { type, variable, at } of tagsOf(walker, node, 'property(?:-read|-write)?')) {
      const place = { at, start: at, end: at, signature: `@property ${variable}` };
      walker.declare('field', variable.slice(1), place, Flag.exported).type = type;
    }
    if (declaration.kind === 'enum') declareEnumMembers(walker, declaration, node);
    walker.visitAll(node.get('body')?.children);
  });
}

function declareEnumMembers(walker: Walker, declaration: Declaration, node: SyntaxNode): void {
  const own = instance({ op: 'declared', declaration });
  const place = placeOf(node, undefined);
  for (const name of ['from', 'tryFrom', 'cases']) {
    const method = walker.declare('method', name, place, Flag.static | Flag.implicit);
    method.type = name === 'cases' ? walker.builtin('_array', [own]) : own;
  }
  for (const name of ['name', 'value']) walker.declare('field', name, place, Flag.implicit);
}

function declareType(kind: Kind): Handler {
  return (walker, node) => {
    const name = node.get('name');
    const place = headOf(node, name, node.get('body'));
    readClass(walker, declareShared(walker, kind, name?.text ?? '', place), node);
    return undefined;
  };
}

/** A trait's members come before those that are inherited. */
const traitUse: Handler = (walker, node) => {
  const { owner } = walker;
  owner.supertypes.unshift(...supertypesIn(walker, node));
  for (const clause of node.ofType('use_list')?.children ?? []) {
    const [source, ...rest] = clause.children;
    const [method, trait] = source?.children.length ? source.children.toReversed() : [source];
    if (!method) continue;
    const type = trait ? className(walker, trait.text, trait.start, 'type') : walker.super;
    const original = walker.member(type, method.text, method.start, 'call');
    const name = clause.type === 'use_as_clause' ? rest.find(isName) : method;
    const isChoice = name === method;
    if (!name) continue;
    const place = placeOf(clause, name);
    const flags = flagsOf(clause);
    // An alias is a method of its own, and a call of it in any file runs the trait's too.
    walker.declare('import', name.text, place, flags | (isChoice ? 0 : Flag.shared)).type =
      original;
    if (!isChoice) walker.declare('method', name.text, place, flags).type = callOf(original);
  }
  return undefined;
};

const property: Handler = (walker, node) => {
  const elements = node.children.filter(({ type }) => type === 'property_element');
  const head = node.source.slice(node.get('attributes')?.end ?? node.start, elements[0]?.start);
  for (const element of elements) {
    const name = element.get('name');
    const place = { ...placeOf(node, name), signature: head + (name?.text ?? '') };
    const declaration = walker.declare('field', name?.text.slice(1) ?? '', place, flagsOf(node));
    propertiesOf(walker).set(declaration.name, declaration);
    walker.body(declaration, () => {
      declaration.type = statedType(walker, node.get('type'), tagsOf(walker, node, 'var').at(-1));
      walker.visit(node.get('attributes'));
      walker.visit(element.get('default_value'));
      for (const hook of node.ofType('property_hook_list')?.children ?? [])
        walker.visit(hook.get('body'));
    });
  }
  return undefined;
};

const constant: Handler = (walker, node) => {
  for (const { children } of node.children.filter(({ type }) => type === 'const_element')) {
    const [name, value] = children;
    const text = name?.text ?? '';
    const place = { ...placeOf(node, name), signature: `const ${text}` };
    const declaration = walker.type
      ? walker.declare('constant', text, place, flagsOf(node) | Flag.static)
      : declareShared(walker, 'constant', text, place);
    declaration.type = walker.body(declaration, () => walker.visit(value));
  }
  return undefined;
};

export const DECLARATIONS: Handlers = {
  class_declaration: declareType('class'),
  interface_declaration: declareType('interface'),
  trait_declaration: declareType('trait'),
  enum_declaration: declareType('enum'),
  use_declaration: traitUse,
  property_declaration: property,
  const_declaration: constant,
  enum_case(walker, node): undefined {
    const name = node.get('name');
    const place = headOf(node, name, node.get('value'));
    walker.declare('constant', name?.text ?? '', place, Flag.static | Flag.exported).type =
      walker.self;
    walker.visitAll(node.children.filter((child) => child !== name));
  },
  attribute(walker, node): undefined {
    const [name, ...rest] = node.children;
    if (name) callOf(className(walker, name.text, name.start, 'construct'), 'new');
    walker.visitAll(rest);
  },
};
