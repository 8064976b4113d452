import {
  addArgument,
  callOf,
  either,
  entryOf,
  Flag,
  has,
  isSite,
  itemOf,
  nextExpected,
  NOTHING,
  SPREAD,
  unchecked,
  UNKNOWN,
} from '@codegenie/symbols/building';
import type { Declaration, Term, Use } from '@codegenie/symbols/building';
import { IN_PYTHON, withNamedUses } from '../../syntax/named-in-strings';
import type { SyntaxNode } from '../../syntax/node';
import { literal, operandsOf, transparent } from '../../syntax/walker';
import type { Handler, Handlers, Walker } from '../../syntax/walker';
import { annotation } from './annotations';
import { assignTo } from './assignments';
import { plainStringIn, readKey, readKeyword } from './field-names';

/** A literal's items say what it holds. Past this many, they say nothing new. */
const MOST_ITEMS = 8;
/** As in `getattr(cart, 'total')` and `patch.object(Cart, 'total')`. */
const TAKES_ATTRIBUTE = /^(?:(?:get|set|has|del)attr|object|spy)$/;
/** Flask and its like export these, which stand for objects of the application's own. */
const PROXY = /^(?:g|current_\w+)$/;

/** That object, which is also a fixture of pytest's, has the constants of a module that is chosen at run time. */
function isDjangoSettings(walker: Walker, node: SyntaxNode | undefined): boolean {
  if (node?.type !== 'identifier') return false;
  if (node.text === 'settings' && walker.peek(node.text) === 'local') return true;
  const imported = walker.importedAs(node.text);
  return imported?.module === 'django.conf' && imported.name === 'settings';
}

export function access(walker: Walker, node: SyntaxNode | undefined, use: Use): Term {
  if (node?.type === 'identifier') return walker.name(node.text, node.start, use);
  const name = node?.type === 'attribute' ? node.get('attribute') : undefined;
  if (!name) return walker.visit(node);
  const object = node?.get('object');
  if (/^[A-Z]/.test(name.text) && isDjangoSettings(walker, object))
    walker.loose(name.text, name.start, use);
  const receiver = walker.visit(object);
  const isProxy = isSite(receiver) && PROXY.test(receiver.name);
  return walker.member(isProxy ? unchecked(receiver) : receiver, name.text, name.start, use);
}

function namedAttribute(walker: Walker, of: Term | undefined, node: SyntaxNode | undefined): void {
  const name = plainStringIn(node);
  if (of && node && name !== undefined) walker.member(of, name, node.start, 'read');
}

/** `super(Other, self)` skips `Other`, and what comes after it depends on the class of `self`. */
function superCall(walker: Walker, given: readonly SyntaxNode[]): Term {
  const skipped = given[0]?.text;
  walker.visitAll(given);
  if (skipped === undefined || /^(?:self\.)?__class__$/.test(skipped)) return walker.super;
  return walker.superOf(skipped) ?? UNKNOWN;
}

/** The class around this place, if that is what this callee stands for. */
function ownClassIn({ owner, type }: Walker, callee: string): Declaration | undefined {
  const isOfClass =
    has(owner, Flag.static) &&
    has(owner, Flag.takesReceiver) &&
    owner.parameters[0]?.name === callee;
  return isOfClass || callee === 'type(self)' || callee === 'self.__class__' ? type : undefined;
}

const call: Handler = (walker, node) => {
  const callee = node.get('function');
  const list = node.get('arguments');
  const given = list?.type === 'argument_list' ? list.children : list ? [list] : [];
  const name = callee && callee.end - callee.start < 20 ? callee.text : '';
  if (name === 'super') return superCall(walker, given);
  if (name === 'type' && given.length === 1) return { op: 'class', of: walker.visit(given[0]) };
  if (/^(?:(?:typing|t)\.)?cast$/.test(name) && given.length === 2) {
    walker.visit(given[1]);
    return annotation(walker, given[0]);
  }
  const called = access(walker, callee, 'call');
  const made = callOf(called);
  const own = ownClassIn(walker, name);
  if (own) walker.constructs(own, node.start, made);
  for (const argument of given) {
    const keyword = argument.type === 'keyword_argument' ? argument.get('name') : undefined;
    if (keyword) readKeyword(walker, made, keyword, own !== undefined);
    const value = walker.visit(
      keyword === undefined ? argument : argument.get('value'),
      nextExpected(made),
    );
    addArgument(made, value, keyword?.text ?? (argument.type.endsWith('splat') ? SPREAD : ''));
  }
  if (isSite(called) && TAKES_ATTRIBUTE.test(called.name))
    namedAttribute(walker, made.arguments[0], given[1]);
  const holder = callee?.get('object');
  if (holder?.type === 'identifier' && isSite(called) && /^(?:append|add)$/.test(called.name))
    walker.addItem(holder.text, either(made.arguments));
  if (called.op === 'member' && called.name === 'get') readKey(walker, called.of, given[0], 'read');
  return made;
};

function itemsOf(terms: readonly Term[]): Term {
  return terms.length === 0 ? UNKNOWN : either(terms.slice(0, MOST_ITEMS));
}

function collection(type: string): Handler {
  return (walker, node) => walker.builtin(type, [itemsOf(walker.visitAll(node.children))]);
}

const tuple: Handler = (walker, node) => {
  const terms = walker.visitAll(node.children);
  return terms.length > MOST_ITEMS
    ? walker.builtin('list', [itemsOf(terms)])
    : { op: 'tuple', terms };
};

function comprehension(type: string): Handler {
  return (walker, node) =>
    walker.block(() => {
      const body = node.get('body');
      for (const clause of node.children.filter((one) => one !== body)) {
        const left = clause.get('left');
        if (left)
          assignTo(
            walker,
            left,
            itemOf(walker.visitAll(clause.all('right'))[0] ?? UNKNOWN),
            clause,
          );
        else walker.visit(clause);
      }
      return walker.builtin(
        type,
        body?.type === 'pair' ? walker.visitAll(body.children) : [walker.visit(body)],
      );
    });
}

const subscript: Handler = (walker, node) => {
  const [value = UNKNOWN] = walker.visitAll(node.children);
  const index = node.get('subscript');
  if (index?.type === 'slice') return value;
  readKey(walker, value, index, 'read');
  const entry = entryOf(value, index?.type === 'integer' ? Number(index.text) || 0 : -1);
  // `Box[int]()` constructs a `Box`.
  return /(?:^|\.)[A-Z]\w*[a-z]\w*$/.test(node.get('value')?.text.slice(-80) ?? '') ? value : entry;
};

export const EXPRESSIONS: Handlers = {
  identifier: (walker, node) => access(walker, node, 'read'),
  attribute: (walker, node) =>
    node.get('attribute') ? access(walker, node, 'read') : walker.visit(node.get('object')),
  call,
  subscript,
  await: transparent,
  parenthesized_expression: transparent,
  boolean_operator: (walker, node) => either(walker.visitAll(operandsOf(node))),
  conditional_expression: (walker, node) =>
    either(walker.visitAll(node.children).filter((_, at) => at !== 1)),
  binary_operator(walker, node): Term {
    const terms = walker.visitAll(operandsOf(node));
    const builtin = terms.find(({ op }) => op === 'builtin');
    // The other operand may overload the operator, so the result is not as sure as a literal.
    return builtin ? unchecked(builtin) : UNKNOWN;
  },
  list: collection('list'),
  set: collection('set'),
  tuple,
  expression_list: tuple,
  dictionary(walker, node, expected): Term {
    for (const pair of node.children) readKey(walker, expected, pair.get('key'), 'write');
    const values = node.children.map((pair) => walker.visitAll(pair.children)[1] ?? UNKNOWN);
    return walker.builtin('dict', [UNKNOWN, itemsOf(values)]);
  },
  list_comprehension: comprehension('list'),
  set_comprehension: comprehension('set'),
  dictionary_comprehension: comprehension('dict'),
  generator_expression: comprehension('_Iterator'),
  none: () => NOTHING,
  string: withNamedUses(literal('str'), IN_PYTHON),
  concatenated_string: literal('str'),
  integer: literal('int'),
  float: literal('float'),
  true: literal('bool'),
  false: literal('bool'),
};
