import {
  addArgument,
  callOf,
  either,
  entryOf,
  Flag,
  instance,
  isSite,
} from '@codegenie/symbols/building';
import { nextExpected, NOTHING, parameterOf, SPREAD, UNKNOWN } from '@codegenie/symbols/building';
import type { Call, Term, Use } from '@codegenie/symbols/building';
import { IN_JVM, withNamedUses } from '../../syntax/named-in-strings';
import type { SyntaxNode } from '../../syntax/node';
import { literal, operandsOf, placeOf, transparent } from '../../syntax/walker';
import type { Handler, Handlers, Walker } from '../../syntax/walker';
import { anonymousClass, declareParameters } from './declarations';
import { typeArguments, typeName, withDimensions } from './types';

const COMPARISON = /[<>=!]=|&&|\|\||(?<![<>])[<>](?![<>])/;

export function addArguments(walker: Walker, call: Call, node: SyntaxNode): Call {
  for (const argument of node.get('arguments')?.children ?? [])
    addArgument(call, walker.visit(argument, nextExpected(call)));
  return call;
}

/** `Named.super.run()` goes to an interface of that name, or to what a class of that name extends. */
function receiverOf(walker: Walker, node: SyntaxNode, object: SyntaxNode): Term {
  const isQualifiedSuper = node.children.some(
    (child) => child.type === 'super' && child !== object,
  );
  if (!isQualifiedSuper) return walker.visit(object);
  const named = instance(typeName(walker, object, 'type'));
  return walker.superOf(object.text) ?? named;
}

const methodInvocation: Handler = (walker, node) => {
  const object = node.get('object');
  const { text = '', start = 0 } = node.get('name') ?? {};
  if (text === 'this' || text === 'super') return constructorInvocation(walker, node);
  const callee = object
    ? walker.member(receiverOf(walker, node, object), text, start, 'call')
    : walker.freeName(text, start, 'call');
  const call = callOf(callee);
  call.typeArguments.push(...typeArguments(walker, node));
  return addArguments(walker, call, node);
};

function access(walker: Walker, node: SyntaxNode | undefined, use: Use): Term {
  if (node?.type === 'identifier') return walker.name(node.text, node.start, use);
  const object = node?.get('object');
  const field = node?.get('field');
  if (node?.type !== 'field_access' || !object || !field) return walker.visit(node);
  if (field.type === 'this') return instance(typeName(walker, object, 'type'));
  return walker.member(receiverOf(walker, node, object), field.text, field.start, use);
}

const objectCreation: Handler = (walker, node, expected) => {
  const type = node.get('type');
  const [first] = node.children;
  const outer =
    first?.field === '' && !first.type.includes('annotation') && first.type !== 'type_arguments'
      ? first
      : undefined;
  const name =
    outer && type?.type === 'type_identifier'
      ? walker.member(walker.visit(outer), type.text, type.start, 'construct')
      : typeName(walker, type, 'construct');
  const call = callOf(name, 'new');
  call.typeArguments.push(...typeArguments(walker, type));
  addArguments(walker, call, node);
  const body = node.ofType('class_body');
  if (!body) return call;
  // `new Visitor<>() {…}` takes its arguments from where it goes.
  const isInferred = type?.ofType('type_arguments')?.children.length === 0 && expected;
  const base = instance(name, call.typeArguments);
  return anonymousClass(walker, body, isInferred ? { op: 'both', terms: [base, expected] } : base);
};

/** `this(…)` and `super(…)` count as uses of the class that they construct. */
const constructorInvocation: Handler = (walker, node) => {
  const keyword = node.get('constructor') ?? node.get('name');
  const { type } = walker;
  const [base] = type?.supertypes ?? [];
  const named = base?.op === 'instance' && isSite(base.of) ? base.of : undefined;
  const at = keyword?.start ?? node.start;
  walker.visit(node.get('object'));
  let callee: Term = UNKNOWN;
  if (keyword?.text === 'this' && type) callee = walker.freeName(type.name, at, 'construct');
  else if (named?.op === 'member') callee = walker.member(named.of, named.name, at, 'construct');
  else if (named) callee = walker.freeName(named.name, at, 'construct');
  return addArguments(walker, callOf(callee, 'new'), node);
};

const lambda: Handler = (walker, node, expected) => {
  const declaration = walker.declare('function', '', placeOf(node, undefined), Flag.local);
  const list = node.get('parameters');
  const body = node.get('body');
  walker.body(declaration, () => {
    if (list?.type === 'formal_parameters') declareParameters(walker, declaration, list);
    else {
      const names = list?.type === 'identifier' ? [list] : (list?.children ?? []);
      declaration.parameters = names.map(({ text }) => ({
        name: text,
        type: undefined,
        arity: 'required',
      }));
      names.forEach(({ text }, at) => walker.local(text, parameterOf(expected, at)));
    }
    const result = expected && callOf(expected);
    const { returned } = walker.returning(result, () => {
      const value = walker.visit(body, result);
      if (body?.type !== 'block') walker.function.returned.push(value);
    });
    declaration.type = either(returned);
  });
  return { op: 'declared', declaration };
};

/** It is a call that is yet to happen, with arguments that are not known. */
const methodReference: Handler = (walker, node) => {
  const [receiver] = node.children;
  const name = node.children.length > 1 ? node.children.at(-1) : undefined;
  const isNew = name?.type !== 'identifier';
  const callee =
    isNew && receiver?.type !== 'array_type'
      ? typeName(walker, receiver, 'construct')
      : walker.member(walker.visit(receiver), name?.text ?? '', name?.start ?? 0, 'call');
  const call = callOf(callee, isNew ? 'new' : 'call');
  addArgument(call, UNKNOWN, SPREAD);
  const declaration = walker.declare(
    'function',
    '',
    placeOf(node, undefined),
    Flag.local | Flag.implicit,
  );
  declaration.type = call;
  return { op: 'declared', declaration };
};

const binary: Handler = (walker, node) => {
  const terms = walker.visitAll(operandsOf(node));
  const text = walker.builtin('String');
  if (COMPARISON.test(node.ownText)) return walker.builtin('_boolean');
  if (terms.includes(text)) return text;
  const promoted = /[&|^]/.test(node.ownText) ? [] : [walker.builtin('_int')];
  const counted = /<<|>>/.test(node.ownText) ? terms.slice(0, 1) : terms;
  return { op: 'widest', terms: [...new Set([...counted, ...promoted])] };
};

const unary: Handler = (walker, node) => {
  const operand = walker.visit(node.children[0]);
  const int = walker.builtin('_int');
  const keepsType = node.ownText.includes('!') || node.children[0]?.type.endsWith('_literal');
  return keepsType ? operand : { op: 'widest', terms: [operand, int] };
};

const integer: Handler = (walker, node) => walker.builtin(/l$/i.test(node.text) ? '_long' : '_int');
const real: Handler = (walker, node) =>
  walker.builtin(/f$/i.test(node.text) ? '_float' : '_double');

export const EXPRESSIONS: Handlers = {
  identifier: (walker, node) => access(walker, node, 'read'),
  field_access: (walker, node) =>
    node.get('object') && node.get('field') ? access(walker, node, 'read') : undefined,
  method_invocation: methodInvocation,
  object_creation_expression: objectCreation,
  explicit_constructor_invocation: constructorInvocation,
  lambda_expression: lambda,
  method_reference: methodReference,
  binary_expression: binary,
  parenthesized_expression: transparent,
  update_expression: (walker, node) => access(walker, node.children[0], 'write'),
  unary_expression: unary,
  this: (walker) => walker.self,
  super: (walker) => walker.super,
  assignment_expression(walker, node): Term {
    const target = access(walker, node.get('left'), 'write');
    walker.visit(node.get('right'), target);
    return target;
  },
  cast_expression(walker, node): Term {
    const [type = UNKNOWN] = walker.visitAll(node.all('type'));
    walker.visit(node.get('value'), type);
    return type;
  },
  ternary_expression: (walker, node, expected) =>
    either(walker.visitAll(node.children, expected).slice(1)),
  array_access: (walker, node) => entryOf(walker.visitAll(node.children)[0] ?? UNKNOWN),
  array_creation_expression(walker, node): Term {
    const [item = UNKNOWN] = walker.visitAll(
      node.children.filter(({ type }) => !type.includes('annotation')),
    );
    return withDimensions(walker, item, node);
  },
  class_literal: (walker, node) => walker.builtin('Class', walker.visitAll(node.children)),
  null_literal: () => NOTHING,
  true: literal('_boolean'),
  false: literal('_boolean'),
  string_literal: withNamedUses(literal('String'), IN_JVM),
  character_literal: literal('_char'),
  decimal_integer_literal: integer,
  hex_integer_literal: integer,
  octal_integer_literal: integer,
  binary_integer_literal: integer,
  decimal_floating_point_literal: real,
  hex_floating_point_literal: real,
};
