// Statements that bind names, or that decide which assignments reach a use.
import { callOf, either, instance, itemOf, UNKNOWN, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import type { Handler, Handlers, Walker } from '../../syntax/walker';
import { assignTo } from './assignments';
import { access } from './expressions';

function instanceOfAny(walker: Walker, node: SyntaxNode | undefined): Term {
  const types = node?.type === 'tuple' || node?.type === 'binary_operator' ? node.children : [node];
  return either(types.map((one) => instance(access(walker, one, 'type'))));
}

/** Reads a condition, and gives the locals whose type it settles if it holds. */
function narrowedBy(walker: Walker, node: SyntaxNode | undefined): [string, Term][] {
  if (node?.type === 'boolean_operator' && node.ownText.includes('and')) {
    const narrowed = narrowedBy(walker, node.get('left'));
    whereTrue(walker, narrowed, () => narrowed.push(...narrowedBy(walker, node.get('right'))));
    return narrowed;
  }
  const [subject, type] =
    node?.get('function')?.text === 'isinstance' ? (node.get('arguments')?.children ?? []) : [];
  if (subject?.type === 'identifier' && walker.peek(subject.text) === 'local')
    return [[subject.text, instanceOfAny(walker, type)]];
  walker.visit(node);
  return [];
}

function whereTrue(walker: Walker, narrowed: readonly [string, Term][], read: () => void): void {
  walker.branch(() => {
    for (const [name, type] of narrowed) walker.narrow(name, type);
    read();
  });
}

const conditional: Handler = (walker, node) => {
  whereTrue(walker, narrowedBy(walker, node.get('condition')), () =>
    walker.visit(node.get('consequence')),
  );
  walker.visitAll(node.all('alternative'));
  return undefined;
};

const branch: Handler = (walker, node): undefined => {
  walker.branch(() => walker.visitAll(node.children));
};

const loop: Handler = (walker, node) => {
  const items = walker.visit(node.get('right'));
  walker.branch(() => {
    walker.visit(node.get('condition'));
    assignTo(walker, node.get('left'), itemOf(items), node);
    walker.visit(node.get('body'));
  }, true);
  return walker.visit(node.get('alternative'));
};

const withItem: Handler = (walker, node) => {
  const value = node.get('value');
  const target = value?.get('alias');
  const manager = walker.visit(target ? value?.children[0] : value);
  const entered = ['__enter__', '__aenter__'].map((name) => callOf(walker.implied(manager, name)));
  assignTo(walker, target, manager === UNKNOWN ? manager : { op: 'first', terms: entered }, node);
  return undefined;
};

const exceptClause: Handler = (walker, node) => {
  walker.branch(() => {
    const value = node.get('value');
    const target = value?.get('alias');
    const caught = value && instanceOfAny(walker, target ? value.children[0] : value);
    if (caught) assignTo(walker, target, caught, value);
    walker.visit(node.ofType('block'));
  });
  return undefined;
};

/** An exception that is caught can skip any of the body's assignments. */
const attempt: Handler = (walker, node): undefined => {
  const [body, ...clauses] = node.children;
  if (node.ofType('except_clause')) walker.branch(() => walker.visit(body));
  else walker.visit(body);
  walker.visitAll(clauses);
};

export const STATEMENTS: Handlers = {
  try_statement: attempt,
  if_statement: conditional,
  elif_clause: conditional,
  else_clause: branch,
  case_clause: branch,
  for_statement: loop,
  while_statement: loop,
  with_item: withItem,
  except_clause: exceptClause,
  expression_statement(walker, node): undefined {
    for (const child of node.children) child.comment = node.comment;
    walker.visitAll(node.children);
  },
  assert_statement(walker, { children: [condition, message] }): undefined {
    for (const [name, type] of narrowedBy(walker, condition)) walker.narrow(name, type);
    walker.visit(message);
  },
  return_statement(walker, { children: [value] }): undefined {
    if (value) walker.function.returned.push(walker.visit(value, walker.function.expected));
  },
  yield(walker, node): undefined {
    const value = walker.visit(node.children[0]);
    walker.function.yielded.push(node.ownText.includes('from') ? itemOf(value) : value);
  },
};
