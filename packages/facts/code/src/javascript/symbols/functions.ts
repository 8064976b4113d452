// Functions of every form, their parameters, and the patterns that bind names.
import {
  Doubt,
  either,
  Flag,
  itemOf,
  NOTHING,
  parameterOf,
  UNKNOWN,
  callOf,
} from '@codegenie/symbols/building';
import type { Declaration, Parameter, Term } from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import { documentedOr, type DocumentedFunction } from './doc-types';
import { readStatements } from './narrowing';
import { nameOf, type Handlers, type NodeOf, type Walker } from './walker';

export type FunctionNode = NodeOf<
  | 'FunctionDeclaration'
  | 'FunctionExpression'
  | 'ArrowFunctionExpression'
  | 'TSDeclareFunction'
  | 'TSEmptyBodyFunctionExpression'
  | 'TSFunctionType'
  | 'TSConstructorType'
  | 'TSConstructSignatureDeclaration'
  | 'TSMethodSignature'
  | 'TSCallSignatureDeclaration'
>;

/** Takes each name in a pattern, with its value. */
export type Binder = (name: NodeOf<'Identifier'>, value: Term) => void;

export function isFunction(
  node: Node | null | undefined,
): node is NodeOf<'FunctionExpression' | 'ArrowFunctionExpression'> {
  return node?.type === 'FunctionExpression' || node?.type === 'ArrowFunctionExpression';
}

export function awaited(of: Term): Term {
  return of.op === 'unknown' || of.op === 'nothing'
    ? of
    : { op: 'unwrap', of, name: '__awaited__' };
}

export function annotationOf(walker: Walker, node: Node): Term | undefined {
  const stated =
    'typeAnnotation' in node ? (node.typeAnnotation as Node | null | undefined) : undefined;
  return stated ? walker.visit(stated) : undefined;
}

export function bindPattern(walker: Walker, node: Node | null, value: Term, bind: Binder): void {
  switch (node?.type) {
    case 'Identifier':
      return bind(node, value);
    case 'AssignmentPattern':
      return bindPattern(walker, node.left, either([value, walker.visit(node.right, value)]), bind);
    case 'RestElement':
      return bindPattern(walker, node.argument, value, bind);
    case 'ArrayPattern':
      return node.elements.forEach((one, at) =>
        bindPattern(walker, one, one?.type === 'RestElement' ? value : itemOf(value, at), bind),
      );
    case 'ObjectPattern':
      for (const one of node.properties) {
        const name = one.type === 'Property' ? nameOf(one.key, one.computed) : undefined;
        if (one.type !== 'Property') bindPattern(walker, one, value, bind);
        else if (name === undefined)
          bindPattern(walker, one.value, (walker.visit(one.key), UNKNOWN), bind);
        else
          bindPattern(walker, one.value, walker.member(value, name, one.key.start, 'read'), bind);
      }
      return undefined;
    default:
      walker.visit(node);
  }
}

export function declareTypeParameters(walker: Walker, owner: Declaration, node: Node): void {
  // Those that it has already are from its comment.
  for (const one of owner.typeParameters) if (one.op === 'declared') walker.reveal(one.declaration);
  const list = 'typeParameters' in node ? node.typeParameters : undefined;
  for (const one of list?.type === 'TSTypeParameterDeclaration' ? list.params : []) {
    const declaration = walker.declare(
      'type_parameter',
      one.name.name,
      walker.placeOf(one, one.name),
    );
    declaration.supertypes = one.constraint ? [walker.visit(one.constraint)] : [];
    walker.visit(one.default);
    owner.typeParameters.push({ op: 'declared', declaration });
  }
}

function withoutMarks(parameter: Node): Node {
  if (parameter.type === 'AssignmentPattern') return parameter.left;
  return parameter.type === 'RestElement' ? parameter.argument : parameter;
}

/** A pattern has no name, so its `@param` is known by its place. */
function documentedType(
  { parameters }: DocumentedFunction,
  node: Node,
  at: number,
): Term | undefined {
  const name = nameOf(withoutMarks(node));
  return (name === undefined ? parameters[at] : parameters.find((one) => one.name === name))?.type;
}

function readParameter(
  walker: Walker,
  given: Node,
  { implied, documented }: { implied: Term; documented: Term | undefined },
  type: Declaration | undefined,
): Parameter {
  const node = given.type === 'TSParameterProperty' ? given.parameter : given;
  const target = node.type === 'AssignmentPattern' ? node.left : node;
  const stated = annotationOf(walker, target);
  const fallback = node.type === 'AssignmentPattern' ? walker.visit(node.right, stated) : undefined;
  // TypeScript takes a default's type for the parameter's. In JavaScript it is one value among any.
  const guessed = fallback && (walker.isTyped ? fallback : either([fallback, UNKNOWN]));
  const shown: Term = guessed ? { op: 'first', terms: [implied, guessed] } : implied;
  const value = stated ?? documentedOr(documented, shown);
  const taken = stated ?? documented;
  walker.visitAll('decorators' in given ? given.decorators : undefined);
  const name = nameOf(target) ?? '';
  if (given !== node && type) {
    const place = walker.placeOf(given, target, fallback && (Reflect.get(node, 'right') as Node));
    const field = walker.declareIn(type, 'field', name, place);
    field.type = value;
    // The parameter and the field are one definition.
    walker.reveal(field);
  } else
    bindPattern(walker, target, value, (part, bound) =>
      walker.local(part.name, bound, { isTyped: taken !== undefined }),
    );
  if (node.type === 'RestElement') return { name, type: taken && itemOf(taken), arity: 'rest' };
  const isOptional = fallback !== undefined || ('optional' in target && target.optional === true);
  return { name, type: taken, arity: isOptional ? 'optional' : 'required' };
}

/** Whoever is given `() => import('./Page')` takes that module's default export. */
function readLazyDefault(walker: Walker, { source }: NodeOf<'ImportExpression'>): void {
  if (source.type === 'Literal' && typeof source.value === 'string')
    walker.suggested(walker.module(source.value), 'default', source.start, 'read', Doubt.slight);
}

interface Context {
  /** The function type that it is meant to have. */
  readonly expected?: Term;
  /** What `this` is, unless it is an arrow function. */
  readonly receiver?: Term;
}

export function readFunction(
  walker: Walker,
  declaration: Declaration,
  node: FunctionNode,
  context: Context = {},
): Term {
  const doc = walker.docs.ofFunction(declaration);
  const expected = doc?.type ?? context.expected;
  const receiver = documentedOr(doc?.this, context.receiver ?? UNKNOWN);
  const body = 'body' in node ? node.body : null;
  const isAsync = 'async' in node && node.async;
  const own: Term = { op: 'declared', declaration };
  if (!body) declaration.flags |= Flag.abstract;
  walker.body(declaration, () => {
    // A function expression can call itself by its own name.
    if (node.type === 'FunctionExpression' && node.id && node.id.name !== declaration.name)
      walker.local(node.id.name, own);
    declareTypeParameters(walker, declaration, node);
    const [first] = node.params;
    const statedThis = first && nameOf(first) === 'this' ? annotationOf(walker, first) : undefined;
    const self =
      node.type === 'ArrowFunctionExpression' ? walker.frame.this : (statedThis ?? receiver);
    const returned: Term[] = [];
    walker.inFrame({ this: self, expected: undefined, returned }, () => {
      declaration.parameters = node.params.slice(statedThis ? 1 : 0).map((one, at) => {
        const implied = parameterOf(expected, at);
        const documented = doc ? documentedType(doc, one, at) : walker.docs.typeAt(one.start);
        return readParameter(walker, one, { implied, documented }, declaration.parent);
      });
      declaration.type = node.returnType ? walker.visit(node.returnType) : undefined;
    });
    const result =
      declaration.type ?? (expected && expected.op !== 'unknown' ? callOf(expected) : undefined);
    walker.inFrame(
      { this: self, expected: result && isAsync ? awaited(result) : result, returned },
      () => {
        if (body?.type === 'BlockStatement') readStatements(walker, body.body);
        else if (body) returned.push(walker.visit(body, walker.frame.expected));
        if (body?.type === 'ImportExpression') readLazyDefault(walker, body);
      },
    );
    const inferred = body && !('generator' in node && node.generator) ? either(returned) : UNKNOWN;
    declaration.type ??=
      isAsync && inferred !== NOTHING ? walker.builtin('Promise', [awaited(inferred)]) : inferred;
  });
  return own;
}

function anonymous(walker: Walker, node: FunctionNode, expected?: Term): Term {
  return readFunction(walker, walker.declare('function', '', walker.placeOf(node, null)), node, {
    expected,
  });
}

function named(walker: Walker, node: NodeOf<'FunctionDeclaration' | 'TSDeclareFunction'>): Term {
  const name = node.id?.name ?? 'default';
  const declaration = walker.declare(
    'function',
    name,
    walker.placeOf(node, node.id, node.body),
    exportFlags(walker, node),
  );
  // A function with a capital is a constructor, in code from before classes.
  const receiver: Term = /^[A-Z]/.test(name) ? { op: 'self', declaration } : UNKNOWN;
  return readFunction(walker, declaration, node, { receiver });
}

/** `export default function run` does not export the name `run`. */
export function exportFlags(walker: Walker, node: Node): number {
  if (!walker.isExported(node)) return 0;
  const hasOwnName =
    walker.exporter?.type === 'ExportDefaultDeclaration' && 'id' in node && node.id;
  return hasOwnName ? Flag.exported : Flag.exported | Flag.shared;
}

export const FUNCTIONS: Handlers = {
  FunctionDeclaration: named,
  TSDeclareFunction: named,
  FunctionExpression: anonymous,
  ArrowFunctionExpression: anonymous,
  TSFunctionType: (walker, node) => anonymous(walker, node),
  TSConstructorType: (walker, node) => anonymous(walker, node),
  ReturnStatement(walker, { argument }): undefined {
    if (argument) walker.frame.returned.push(walker.visit(argument, walker.frame.expected));
  },
};
