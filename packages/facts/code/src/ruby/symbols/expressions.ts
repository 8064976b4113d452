// Literals, operators and control flow. In Ruby all of them have a value.
import { callOf, either, NOTHING, UNKNOWN, type Term } from '@codegenie/symbols/building';
import { IN_RUBY, withNamedUses } from '../../syntax/named-in-strings';
import type { SyntaxNode } from '../../syntax/node';
import { literal, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { callOnSelf } from './calls';
import { contextOf, selfIn } from './context';
import { readMacro } from './macros';
import { readRoute } from './routes';

const statements: Handler = (walker, node) => {
  const [first] = node.children;
  // The comment above a body's first statement was given to the body.
  if (first) first.comment ??= node.comment;
  let last = UNKNOWN;
  for (const child of node.children) {
    const value = walker.visit(child);
    if (child.type === 'rescue') last = either([last, value]);
    else if (child.type !== 'ensure' && child.type !== 'heredoc_body') last = value;
  }
  return last;
};

function inBranch(walker: Walker, node: SyntaxNode, isLoop = false): Term {
  let value = UNKNOWN;
  walker.branch(() => (value = walker.visit(node)), isLoop);
  return value;
}

const choice: Handler = (walker, node) => {
  const isSubject = ({ field }: SyntaxNode): boolean =>
    ['condition', 'value', 'pattern'].includes(field);
  walker.visitAll(node.children.filter(isSubject));
  return either(node.children.filter((one) => !isSubject(one)).map((one) => inBranch(walker, one)));
};

const loop: Handler = (walker, node) => {
  walker.branch(() => walker.visitAll(node.children), true);
  return NOTHING;
};

/** A long chain nests as deeply as it is long, so it is read without recursion. */
const binary: Handler = (walker, node) => {
  const chain: SyntaxNode[] = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === 'binary'; left = left.get('left')) chain.push(left);
  let value = walker.visit(left);
  for (const link of chain.reverse()) {
    const right = link.get('right');
    const at = link.get('left')?.end ?? link.start;
    const operator = /[^\s\\]+/.exec(link.source.slice(at, right?.start))?.[0] ?? '';
    const other = right ? inBranch(walker, right) : UNKNOWN;
    if (operator === '||' || operator === 'or') value = either([value, other]);
    else if (operator === '&&' || operator === 'and') value = other;
    else value = callOf(walker.member(value, operator === '!=' ? '==' : operator, at, 'call'));
  }
  return value;
};

function word(walker: Walker, node: SyntaxNode): Term {
  const { text, start } = node;
  const { locals, described } = contextOf(walker);
  if (locals.has(text))
    return walker.peek(text) === 'local' ? walker.name(text, start, 'none') : UNKNOWN;
  if (readMacro(walker, node, text)) return UNKNOWN;
  return text === 'described_class' && described ? described : callOnSelf(walker, text, start);
}

const string: Handler = (walker, node) => {
  readRoute(walker, node);
  return literal('String')(walker, node);
};

export const EXPRESSIONS: Handlers = {
  identifier: word,
  self: (walker) => selfIn(walker),
  binary,
  ...Object.fromEntries(
    ['body_statement', 'block_body', 'then', 'else', 'begin', 'parenthesized_statements'].map(
      (type) => [type, statements],
    ),
  ),
  ...Object.fromEntries(
    [
      'if',
      'unless',
      'elsif',
      'if_modifier',
      'unless_modifier',
      'conditional',
      'case',
      'case_match',
      'when',
    ].map((type) => [type, choice]),
  ),
  while: loop,
  until: loop,
  while_modifier: loop,
  until_modifier: loop,
  return(walker, node): Term {
    const terms = walker.visitAll(node.children[0]?.children);
    walker.function.returned.push(
      terms.length > 1 ? { op: 'tuple', terms } : (terms[0] ?? NOTHING),
    );
    return NOTHING;
  },
  element_reference(walker, node): Term {
    const [object = UNKNOWN] = walker.visitAll(node.children);
    return callOf(walker.member(object, '[]', node.children[0]?.end ?? node.start, 'call'));
  },
  pair(walker, node): undefined {
    const [key, value] = node.children;
    // `{ name: }` is short for `{ name: name }`.
    if (key && !value) word(walker, key);
    walker.visitAll(node.children);
  },
  nil: () => NOTHING,
  true: () => NOTHING,
  false: () => NOTHING,
  string: withNamedUses(string, IN_RUBY),
  heredoc_beginning: literal('String'),
  simple_symbol: literal('Symbol'),
  integer: literal('Integer'),
  float: literal('Float'),
  regex: literal('Regexp'),
  range: literal('Range'),
  array: literal('Array'),
  string_array: literal('Array'),
  symbol_array: literal('Array'),
  hash: literal('Hash'),
};
