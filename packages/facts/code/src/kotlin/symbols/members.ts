// Functions, constructors and properties, with or without a receiver.
import { callOf, Flag, UNKNOWN } from '@codegenie/symbols/building';
import type { Declaration, Kind, Term } from '@codegenie/symbols/building';
import { declareStandIn } from '../../syntax/extension';
import type { SyntaxNode } from '../../syntax/node';
import type { Handler, Handlers, Walker } from '../../syntax/walker';
import { addArguments, withReceiver } from './calls';
import { constructBase } from './classes';
import { declareParameters, declareTypeParameters, flagsOf, headOf, says } from './heads';
import { declareLocal } from './statements';
import { allOfType, isTypeNode, simpleNameOf, statedType, textOf } from './types';

const NOT_A_VALUE = /^(?:getter|setter|type_constraints)$/;

function receiverIn(node: SyntaxNode, name: SyntaxNode | undefined): SyntaxNode | undefined {
  return node.children.find((one) => isTypeNode(one) && one.end <= (name?.start ?? 0));
}

/** Reads what a function or a property holds, and makes it a member of the type that it extends. */
function define(
  walker: Walker,
  declaration: Declaration,
  node: SyntaxNode,
  stated: SyntaxNode | undefined,
  read: () => undefined,
): void {
  const type = walker.body(declaration, () => {
    walker.visit(node.ofType('modifiers'));
    declareTypeParameters(walker, declaration, node);
    if (!stated) return read();
    const receiver = walker.visit(stated);
    withReceiver(walker, node, { label: declaration.name, type: receiver, value: receiver }, read);
    return receiver;
  });
  if (!stated || !type) return;
  declaration.flags |= Flag.static;
  declaration.parameters.unshift({ name: 'this', type, arity: 'required' });
  const name = simpleNameOf(stated);
  const parameters = node.ofType('type_parameters')?.children ?? [];
  const isOfAny = parameters.some((one) => one.ofType('identifier')?.text === name);
  const isPrivate = says(node, 'private') || !walker.isAmongMembers;
  declareStandIn(walker, declaration, node, { name: isOfAny ? '*' : name, type, isPrivate });
}

/** Gives its value if it is one expression. */
function readBody(walker: Walker, node: SyntaxNode, expected: Term | undefined): Term | undefined {
  const body = node.ofType('function_body')?.children[0];
  const value = walker.visit(body, body?.type === 'block' ? undefined : expected);
  return body && body.type !== 'block' ? value : undefined;
}

const functionDeclaration: Handler = (walker, node) => {
  const name = node.get('name');
  const body = node.ofType('function_body');
  const list = node.ofType('function_value_parameters');
  const kind = walker.isAmongMembers && walker.type ? 'method' : 'function';
  const flags = flagsOf(walker, node) | (body ? 0 : Flag.abstract);
  const declaration = walker.declare(kind, textOf(name), headOf(node, name, body), flags);
  const receiver = receiverIn(node, name ?? list);
  define(walker, declaration, node, receiver, () => {
    declaration.parameters = declareParameters(walker, node);
    const result = node.children.find((one) => isTypeNode(one) && one !== receiver);
    const stated = result && walker.visit(result);
    const value = readBody(walker, node, stated);
    declaration.type = stated ?? value;
  });
  return { op: 'declared', declaration };
};

const secondaryConstructor: Handler = (walker, node) => {
  const { owner } = walker;
  const list = node.ofType('function_value_parameters');
  const delegation = node.ofType('constructor_delegation_call');
  const body = node.ofType('block');
  const place = headOf(node, list, delegation ?? body);
  const flags = flagsOf(walker, node) | Flag.hidden;
  const declaration = walker.declare('constructor', owner.name, place, flags);
  define(walker, declaration, node, undefined, () => {
    declaration.parameters = declareParameters(walker, node);
    if (delegation?.text.startsWith('this')) {
      const own = walker.freeName(owner.name, delegation.start, 'construct');
      addArguments(walker, callOf(own, 'new'), delegation);
    } else if (delegation) constructBase(walker, owner.supertypes[0], delegation);
    walker.visit(body);
  });
  return undefined;
};

function valueIn(node: SyntaxNode, variable: SyntaxNode): SyntaxNode | undefined {
  return node.children.find(({ start, type }) => start >= variable.end && !NOT_A_VALUE.test(type));
}

function readAccessors(walker: Walker, property: Declaration, node: SyntaxNode): void {
  for (const accessor of [...allOfType(node, 'getter'), ...allOfType(node, 'setter')]) {
    walker.block(() => {
      walker.visit(accessor.ofType('modifiers'));
      for (const name of ['field', textOf(accessor.ofType('identifier'))])
        walker.local(name, property.type ?? UNKNOWN);
      const stated = statedType(walker, accessor);
      const value = readBody(walker, accessor, property.type);
      property.type ??= stated ?? value;
    });
  }
}

function kindOfProperty(walker: Walker, node: SyntaxNode): Kind {
  if (says(node, 'const')) return 'constant';
  return walker.type ? 'field' : 'variable';
}

const property: Handler = (walker, node) => {
  const variable = node.ofType('variable_declaration') ?? node.ofType('multi_variable_declaration');
  if (!variable) return undefined;
  const value = valueIn(node, variable);
  if (!walker.isAmongMembers) {
    walker.visit(node.ofType('modifiers'));
    const stated = statedType(walker, variable);
    const given = walker.visit(value, stated);
    return declareLocal(walker, variable, stated ?? given, value);
  }
  const name = variable.ofType('identifier');
  const kind = kindOfProperty(walker, node);
  const flags = flagsOf(walker, node) | (kind === 'constant' ? 0 : Flag.accessor);
  const place = { ...headOf(node, name), headEnd: variable.end };
  const declaration = walker.declare(kind, textOf(name), place, flags);
  define(walker, declaration, node, receiverIn(node, variable), () => {
    const stated = statedType(walker, variable);
    const given = value && walker.visit(value, stated);
    declaration.type = stated ?? given;
    readAccessors(walker, declaration, node);
  });
  return undefined;
};

export const MEMBERS: Handlers = {
  function_declaration: functionDeclaration,
  anonymous_function: functionDeclaration,
  secondary_constructor: secondaryConstructor,
  property_declaration: property,
  // `lazy` and Compose's state both hold what they stand for in `value`.
  property_delegate: (walker, node) => walker.implied(walker.visit(node.children[0]), 'value'),
};
