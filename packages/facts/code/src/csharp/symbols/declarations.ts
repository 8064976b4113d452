// Classes, records, structs, interfaces, enums and delegates.
import { Flag, instance, type Declaration, type Kind } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { constructAgain } from './calls';
import { isExtensionBlock, readExtensionBlock } from './extensions';
import { allOfType, declareTypeParameters, flagsOf, headOf, parametersIn } from './heads';
import { says, visitAttributes } from './heads';
import { textOf, typeIn } from './types';

/** Its parameters are in scope in the whole type, and a record's are its properties. */
function declarePrimaryConstructor(walker: Walker, type: Declaration, node: SyntaxNode): void {
  const list = node.ofType('parameter_list');
  if (!list) return;
  const parameters = parametersIn(walker, list);
  const place = placeOf(node, node.get('name'));
  walker.declare('constructor', type.name, place, Flag.hidden | Flag.implicit).parameters =
    parameters;
  const flags = node.type === 'record_declaration' ? Flag.exported | Flag.accessor : Flag.implicit;
  for (const { name, value, node: at } of parameters)
    walker.declare('field', name, headOf(at, at.get('name')), flags).type = value;
}

function readBases(walker: Walker, type: Declaration, node: SyntaxNode): void {
  for (const child of node.ofType('base_list')?.children ?? []) {
    const isCalled = child.type === 'primary_constructor_base_type';
    if (child.type !== 'argument_list')
      type.supertypes.push(typeIn(walker, isCalled ? child.children[0] : child, 'extend'));
    const list = isCalled ? child.ofType('argument_list') : child;
    if (list?.type === 'argument_list') constructAgain(walker, type.supertypes[0], list);
  }
}

/** `[Slow]` is read as `SlowAttribute`, so a class without that suffix gets it as an alias. */
function aliasAttribute(walker: Walker, declaration: Declaration, node: SyntaxNode): void {
  const base = node.ofType('base_list')?.children[0]?.text ?? '';
  if (!base.endsWith('Attribute') || declaration.name.endsWith('Attribute')) return;
  const name = `${declaration.name}Attribute`;
  const alias = walker.declare('import', name, placeOf(node, undefined), Flag.shared | Flag.global);
  alias.type = { op: 'declared', declaration };
}

function declareType(kind: Kind): Handler {
  return (walker, node) => {
    if (isExtensionBlock(node)) return readExtensionBlock(walker, node);
    const name = node.get('name');
    const body = node.get('body');
    const flags =
      flagsOf(walker, node) |
      (says(node, 'file') ? 0 : Flag.shared) |
      (says(node, 'partial') ? Flag.open : 0);
    const type = walker.declare(kind, textOf(name), headOf(node, name, body), flags);
    aliasAttribute(walker, type, node);
    walker.members(type, () => {
      visitAttributes(walker, node);
      declareTypeParameters(walker, type, node);
      declarePrimaryConstructor(walker, type, node);
      if (kind === 'enum') type.supertypes.push(walker.builtin('Enum'));
      else readBases(walker, type, node);
      walker.visitAll(body?.children);
    });
    return undefined;
  };
}

/** It is a class whose one method is `Invoke`. */
const delegate: Handler = (walker, node) => {
  const name = node.get('name');
  const place = headOf(node, name);
  const type = walker.declare('type', textOf(name), place, flagsOf(walker, node) | Flag.shared);
  walker.members(type, () => {
    visitAttributes(walker, node);
    declareTypeParameters(walker, type, node);
    const invoke = walker.declare('method', 'Invoke', place, Flag.implicit);
    invoke.type = typeIn(walker, node.get('type'));
    invoke.parameters = parametersIn(walker, node.get('parameters'));
  });
  return undefined;
};

const enumMember: Handler = (walker, node) => {
  const name = node.get('name');
  const value = node.get('value');
  const type = instance({ op: 'declared', declaration: walker.owner });
  const place = headOf(node, name, value);
  const constant = walker.declare('constant', textOf(name), place, Flag.static | Flag.exported);
  constant.type = type;
  walker.body(constant, () =>
    walker.visitAll([...allOfType(node, 'attribute_list'), ...node.all('value')]),
  );
  return undefined;
};

export const DECLARATIONS: Handlers = {
  class_declaration: declareType('class'),
  record_declaration: declareType('class'),
  struct_declaration: declareType('struct'),
  interface_declaration: declareType('interface'),
  enum_declaration: declareType('enum'),
  delegate_declaration: delegate,
  enum_member_declaration: enumMember,
};
