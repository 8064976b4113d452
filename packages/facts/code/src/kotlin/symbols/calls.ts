// Calls and lambdas, and the receivers that `this` can mean inside them.
import {
  addArgument,
  callOf,
  Flag,
  isSite,
  nextExpected,
  NOTHING,
} from '@codegenie/symbols/building';
import { parameterOf, SPREAD, TRAILING, UNKNOWN } from '@codegenie/symbols/building';
import type { Call, Declaration, Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { access } from './expressions';
import { declareLocal, holdsFunction } from './statements';
import { statedType, textOf, typeArguments, typeName } from './types';

interface Receiver {
  /** As in `this@label`. */
  readonly label: string;
  /** Names are looked for among its members. */
  readonly type: Term;
  /** What `this` is. It differs where a lambda may have no receiver. */
  readonly value: Term;
}

const receivers = new WeakMap<Declaration, Receiver>();

export function withReceiver(
  walker: Walker,
  node: SyntaxNode,
  receiver: Receiver,
  read: () => void,
): void {
  const scope = walker.declare('extension', '', placeOf(node, undefined));
  scope.type = receiver.type;
  receivers.set(scope, receiver);
  walker.body(scope, read);
}

function thisOf(walker: Walker, label = ''): Term {
  for (let at: Declaration | undefined = walker.type; at; at = at.parent) {
    const receiver = receivers.get(at);
    if (label !== '' && label !== (receiver?.label ?? at.name)) continue;
    return receiver?.value ?? { op: 'self', declaration: at };
  }
  return UNKNOWN;
}

/** The value whose properties the named arguments set, as in `Box(size = 1)` or `box.copy(size = 1)`. */
function ownerOfNamed(walker: Walker, call: Call): Term | undefined {
  const { of } = call;
  if (!isSite(of)) return undefined;
  if (of.name === 'copy') return of.op === 'member' ? of.of : thisOf(walker);
  return /^\p{Lu}/u.test(of.name) ? call : undefined;
}

export function addArguments(walker: Walker, call: Call, node: SyntaxNode): Call {
  const owner = ownerOfNamed(walker, call);
  for (const { children } of node.ofType('value_arguments')?.children ?? []) {
    const value = children.at(-1);
    const name = children.length > 1 ? textOf(children.at(-2)) : '';
    const label = value?.type === 'spread_expression' ? SPREAD : name;
    if (owner && value && name !== '') walker.member(owner, name, value.start, 'write');
    addArgument(call, walker.visit(value, nextExpected(call)), label);
  }
  const trailing = node.ofType('annotated_lambda');
  if (trailing)
    addArgument(
      call,
      walker.visitAll(trailing.children, nextExpected(call)).at(-1) ?? UNKNOWN,
      TRAILING,
    );
  return call;
}

function calleeOf(walker: Walker, node: SyntaxNode | undefined): Term {
  // The grammar reads `!f()` as a call of `!f`.
  if (node?.type === 'unary_expression') return calleeOf(walker, node.children[0]);
  const name = textOf(node);
  // Only a local that holds a function hides one.
  if (node?.type === 'identifier' && walker.peek(name) === 'local' && !holdsFunction(walker, name))
    return walker.freeName(name, node.start, 'call');
  return access(walker, node, 'call');
}

const callExpression: Handler = (walker, node) => {
  const [first] = node.children;
  const isContinued =
    first?.type === 'call_expression' &&
    !node.ofType('value_arguments') &&
    !first.ofType('annotated_lambda');
  const head = isContinued ? first : node;
  const call = callOf(calleeOf(walker, head.children[0]));
  call.typeArguments.push(...typeArguments(walker, head));
  if (isContinued) addArguments(walker, call, head);
  return addArguments(walker, call, node);
};

const lambda: Handler = (walker, node, expected = UNKNOWN) => {
  const list = node.ofType('lambda_parameters');
  const flags = Flag.local | (list ? 0 : Flag.implicit);
  const declaration = walker.declare('function', '', placeOf(node, undefined), flags);
  const type = walker.implied(expected, '__receiver__');
  const value: Term = { op: 'first', terms: [type, thisOf(walker)] };
  withReceiver(walker, node, { label: '', type, value }, () => {
    if (!list) walker.local('it', parameterOf(expected, 0));
    list?.children.forEach((one, at) => {
      declareLocal(walker, one, statedType(walker, one) ?? parameterOf(expected, at));
      declaration.parameters.push({ name: '', type: undefined, arity: 'required' });
    });
    const statements = node.children.filter((one) => one !== list);
    declaration.type = walker.visitAll(statements).at(-1) ?? NOTHING;
  });
  return { op: 'declared', declaration };
};

/** It is a call that is yet to happen, with arguments that are not known. */
export function reference(walker: Walker, node: SyntaxNode, receiver: Term | undefined): Term {
  const name = node.children.at(-1);
  const at = name?.start ?? node.start;
  if (name?.text === 'class' || name?.type !== 'identifier')
    return walker.builtin('KClass', [{ op: 'instance', of: receiver ?? UNKNOWN, arguments: [] }]);
  const call = callOf(
    receiver
      ? walker.member(receiver, textOf(name), at, 'call')
      : walker.freeName(textOf(name), at, 'call'),
  );
  addArgument(call, UNKNOWN, SPREAD);
  const flags = Flag.local | Flag.implicit;
  const declaration = walker.declare('function', '', placeOf(node, undefined), flags);
  declaration.type = call;
  return { op: 'declared', declaration };
}

/** The grammar can take the value in `model.cart::total` for a type. */
function referredOn(walker: Walker, type: SyntaxNode): Term {
  const [first, ...rest] = type.children;
  const isValue =
    type.children.every((one) => one.type === 'identifier') &&
    !/^\p{Lu}/u.test(textOf(type.children.at(-1)));
  if (!isValue) return typeName(walker, type, 'type');
  return rest.reduce<Term>(
    (of, name) => walker.member(of, textOf(name), name.start, 'read'),
    access(walker, first, 'read'),
  );
}

export const CALLS: Handlers = {
  call_expression: callExpression,
  lambda_literal: lambda,
  this_expression: (walker, node) => thisOf(walker, textOf(node.children[0])),
  callable_reference(walker, node): Term {
    const receiver = node.ofType('user_type');
    return reference(walker, node, receiver && referredOn(walker, receiver));
  },
  // That of an annotation.
  constructor_invocation: (walker, node) =>
    addArguments(walker, callOf(typeName(walker, node.children[0], 'construct'), 'new'), node),
  infix_expression(walker, { children: [left, name, right] }): Term {
    const call = callOf(walker.member(walker.visit(left), textOf(name), name?.start ?? 0, 'call'));
    addArgument(call, walker.visit(right, nextExpected(call)));
    return call;
  },
  super_expression(walker, node): Term {
    const label = node.ofType('identifier');
    if (label) return statedType(walker, node) ?? walker.superOf(label.text) ?? UNKNOWN;
    let declaration = walker.type;
    while (declaration && declaration.kind !== 'class' && declaration.kind !== 'interface')
      declaration = declaration.parent;
    return statedType(walker, node) ?? (declaration ? { op: 'super', declaration } : UNKNOWN);
  },
};
