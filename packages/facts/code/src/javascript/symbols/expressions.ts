import {
  addArgument,
  callOf,
  COMPUTED,
  Doubt,
  either,
  entryOf,
  Flag,
  isSite,
  itemOf,
  nextExpected,
} from '@codegenie/symbols/building';
import { NOTHING, SPREAD, UNKNOWN, type Term, type Use } from '@codegenie/symbols/building';
import type { Node } from 'oxc-parser';
import { injectedBy } from './angular';
import { documentedOr } from './doc-types';
import { awaited, isFunction, readFunction } from './functions';
import { isWholeExport, ownModule, requiredBy } from './modules';
import { readCondition, where } from './narrowing';
import { noteDeleted } from './sure-assignments';
import { symbolKeyOf } from './symbol-keys';
import { bare, nameOf, operandsOf, type Handlers, type NodeOf, type Walker } from './walker';

const TEST_FUNCTIONS = new Set(['it', 'test', 'describe', 'suite', 'bench', 'specify', 'context']);
/** As in `jest.spyOn(cart, 'total')`. */
const MOCKING = new Set(['spyOn', 'spyOnProperty', 'replaceProperty', 'spy', 'stub', 'method']);
/** A literal's items say what it holds. Past this many, they say nothing new. */
const MOST_ITEMS = 8;
const LONGEST_TITLE = 120;

export function access(walker: Walker, given: Node, use: Use): Term {
  const cast = walker.docs.castOf(given);
  if (cast) return documentedOr(cast, access(walker, given, use));
  const node = bare(given);
  walker.satisfiedBy(given);
  if (node.type === 'TSQualifiedName')
    return walker.member(access(walker, node.left, 'none'), node.right.name, node.right.start, use);
  if (isWholeExport(node) && !walker.peek('exports')) return walker.implied(ownModule(walker), '=');
  if (node.type === 'Identifier' || node.type === 'JSXIdentifier') {
    const store = walker.storeBehind(node.name);
    if (store !== undefined) return entryOf(walker.name(store, node.start, use));
    return node.name === 'undefined' ? NOTHING : walker.name(node.name, node.start, use);
  }
  if (node.type !== 'MemberExpression' && node.type !== 'JSXMemberExpression')
    return walker.visit(given);
  const object = access(walker, node.object, 'read');
  const { property } = node;
  const position =
    property.type === 'Literal' && typeof property.value === 'number' ? property.value : undefined;
  const name =
    position === undefined ? nameOf(property, 'computed' in node && node.computed) : undefined;
  if (name === 'prototype') return { op: 'instance', of: object, arguments: [] };
  if (name !== undefined) return walker.member(object, name, property.start, use);
  walker.visit(property);
  if (position === undefined && typeof walker.peek(nameOf(node.object) ?? '') === 'object')
    walker.suggested(object, COMPUTED, property.start, use, Doubt.slight);
  const entry = entryOf(object, Number.isSafeInteger(position) ? position : -1);
  const key = object.op === 'unknown' ? undefined : symbolKeyOf(walker, property);
  return key === undefined ? entry : { op: 'first', terms: [walker.implied(object, key), entry] };
}

function rootOf(callee: Node): string | undefined {
  if (callee.type === 'MemberExpression') return rootOf(callee.object);
  if (callee.type === 'TaggedTemplateExpression') return rootOf(callee.tag);
  return callee.type === 'CallExpression' ? rootOf(callee.callee) : nameOf(callee);
}

/** The function in `it('adds', () => …)` is a test, named by its title. */
function titleOf(
  walker: Walker,
  { callee, arguments: [first, second] }: NodeOf<'CallExpression' | 'NewExpression'>,
): string | undefined {
  const isText =
    first?.type === 'TemplateLiteral' ||
    (first?.type === 'Literal' && typeof first.value === 'string');
  if (!isText || !second || !TEST_FUNCTIONS.has(rootOf(callee) ?? '')) return undefined;
  return walker.text
    .slice(first.start + 1, Math.min(first.end - 1, first.start + LONGEST_TITLE))
    .replace(/\s+/g, ' ');
}

function namedMember(walker: Walker, of: Term | undefined, name: Node | undefined): void {
  if (
    of &&
    name?.type === 'Literal' &&
    typeof name.value === 'string' &&
    /^[\w$]+$/.test(name.value)
  )
    walker.member(of, name.value, name.start, 'read');
}

/** `Promise.all([a, b])` keeps each in its place. */
function awaitedTogether(
  walker: Walker,
  { callee, arguments: [list], typeArguments }: NodeOf<'CallExpression' | 'NewExpression'>,
): Term | undefined {
  if (callee.type !== 'MemberExpression' || list?.type !== 'ArrayExpression') return undefined;
  const isIt = nameOf(callee.object) === 'Promise' && nameOf(callee.property) === 'all';
  if (!isIt || typeArguments || list.elements.some((one) => one?.type === 'SpreadElement'))
    return undefined;
  callOf(access(walker, callee, 'call'));
  const terms = walker.visitAll(list.elements).map(awaited);
  return walker.builtin('Promise', [{ op: 'tuple', terms }]);
}

function call(walker: Walker, node: NodeOf<'CallExpression' | 'NewExpression'>): Term {
  const special = requiredBy(walker, node, true) ?? awaitedTogether(walker, node);
  if (special) return special;
  const { callee } = node;
  const isNew = node.type === 'NewExpression';
  const isIndirect =
    callee.type === 'MemberExpression' &&
    /^(?:call|apply|bind)$/.test(nameOf(callee.property, callee.computed) ?? '');
  const function_ =
    callee.type === 'Super'
      ? walker.member(walker.visit(callee), 'constructor', callee.start, 'call')
      : access(walker, callee, isNew ? 'construct' : 'call');
  const made = callOf(function_, isNew ? 'new' : 'call');
  if (isNew && function_.op === 'class' && function_.of.op === 'self')
    walker.constructs(function_.of.declaration, callee.start, made);
  made.typeArguments.push(...walker.visitAll(node.typeArguments?.params));
  const title = titleOf(walker, node);
  for (const argument of node.arguments) {
    const expected = nextExpected(made);
    if (title && isFunction(argument)) {
      const place = walker.placeOf(node, node, argument);
      const signature = `${rootOf(callee) ?? ''}('${title}')`;
      const test = walker.declare(
        'function',
        title,
        { ...place, signature },
        Flag.test | Flag.hidden,
      );
      addArgument(made, readFunction(walker, test, argument, { expected }));
    } else
      addArgument(
        made,
        walker.visit(argument, expected),
        argument.type === 'SpreadElement' ? SPREAD : '',
      );
  }
  const list = callee.type === 'MemberExpression' ? nameOf(callee.object) : undefined;
  if (list && !walker.isTyped && isSite(function_) && /^(?:push|unshift)$/.test(function_.name))
    walker.addItem(list, either(made.arguments));
  if (isSite(function_) && MOCKING.has(function_.name))
    namedMember(walker, made.arguments[0], node.arguments[1]);
  if (!isIndirect || !isSite(function_) || function_.op !== 'member')
    return injectedBy(walker, node, made);
  // `run.call(…)` gives what `run` does, and `run.bind(…)` is still `run`.
  return {
    op: 'first',
    terms: [
      made,
      function_.name === 'bind'
        ? function_.of
        : { ...made, of: function_.of, arguments: [], labels: [] },
    ],
  };
}

function array(walker: Walker, { elements }: NodeOf<'ArrayExpression'>, expected?: Term): Term {
  const items = elements.map((one, at) =>
    one?.type === 'SpreadElement'
      ? itemOf(walker.visit(one.argument))
      : walker.visit(one, expected && itemOf(expected, at)),
  );
  return walker.builtin('Array', [items.length > 0 ? either(items.slice(0, MOST_ITEMS)) : UNKNOWN]);
}

function asserted(
  walker: Walker,
  node: NodeOf<'TSAsExpression' | 'TSTypeAssertion'>,
  expected?: Term,
): Term {
  if (bare(node) !== node) return walker.visit(node.expression, expected);
  const type = walker.visit(node.typeAnnotation);
  walker.visit(node.expression, type);
  return type;
}

export const EXPRESSIONS: Handlers = {
  Identifier: (walker, node) => access(walker, node, 'read'),
  MemberExpression: (walker, node) => access(walker, node, 'read'),
  CallExpression: call,
  NewExpression: call,
  TaggedTemplateExpression(walker, { tag, quasi, typeArguments }): Term {
    const made = callOf(access(walker, tag, 'call'));
    made.typeArguments.push(...walker.visitAll(typeArguments?.params));
    addArgument(made, walker.visit(quasi), SPREAD);
    return made;
  },
  ThisExpression: (walker) => walker.frame.this,
  Super(walker): Term {
    const self = walker.frame.this.op === 'class' ? walker.frame.this.of : walker.frame.this;
    return self.op === 'self' ? { op: 'super', declaration: self.declaration } : UNKNOWN;
  },
  Literal(walker, node): Term {
    if ('regex' in node) return walker.builtin('RegExp');
    if (node.value === null) return NOTHING;
    return walker.builtin(typeof node.value === 'string' ? 'String' : 'Number');
  },
  TemplateLiteral(walker, { expressions }): Term {
    walker.visitAll(expressions);
    return walker.builtin('String');
  },
  ArrayExpression: array,
  AwaitExpression: (walker, { argument }, expected) => awaited(walker.visit(argument, expected)),
  BinaryExpression(walker, node): Term {
    walker.visitAll(operandsOf(node));
    return walker.builtin(node.operator === '+' ? 'String' : 'Number');
  },
  UnaryExpression(walker, { argument, operator }): Term {
    walker.visit(argument);
    if (operator === 'delete') noteDeleted(walker, argument);
    return operator === 'void' ? NOTHING : walker.builtin('Number');
  },
  LogicalExpression: (walker, node, expected) => readCondition(walker, node, expected).value,
  ConditionalExpression(walker, { test, consequent, alternate }, expected): Term {
    const { ifTrue, ifFalse } = readCondition(walker, test);
    return either([
      where(walker, ifTrue, () => walker.visit(consequent, expected)),
      where(walker, ifFalse, () => walker.visit(alternate, expected)),
    ]);
  },
  SequenceExpression: (walker, { expressions }) => walker.visitAll(expressions).at(-1),
  ChainExpression: (walker, { expression }) => walker.visit(expression),
  TSNonNullExpression: (walker, { expression }, expected) => walker.visit(expression, expected),
  TSSatisfiesExpression: (walker, node) => walker.visit(node.expression, walker.satisfiedBy(node)),
  TSInstantiationExpression: (walker, node) =>
    walker.visitAll([node.expression, node.typeArguments])[0],
  TSAsExpression: asserted,
  TSTypeAssertion: asserted,
};
