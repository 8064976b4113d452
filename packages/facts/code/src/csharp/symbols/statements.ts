// Whatever declares a local, or ends its scope.
import { itemOf, UNKNOWN, type Term } from '@codegenie/symbols/building';
import { block, type Handler, type Handlers } from '../../syntax/walker';
import { allOfType } from './heads';
import { bindPattern } from './patterns';
import { statedType, textOf } from './types';

/** `from` and `join` name a variable, and then what it ranges over. */
const range: Handler = (walker, node) => {
  const [name, source, ...rest] = node.children.filter(({ field }) => field !== 'type');
  const item = itemOf(walker.visit(source));
  walker.local(textOf(name), statedType(walker, node) ?? item);
  walker.visitAll(rest);
  return undefined;
};

const query: Handler = (walker, node) =>
  walker.block(() => {
    let item = UNKNOWN;
    for (const clause of node.children) {
      // The name after `into`.
      if (clause.type === 'identifier') walker.local(textOf(clause), item);
      else item = walker.visit(clause);
    }
    return walker.builtin('IEnumerable', [item]);
  });

export const STATEMENTS: Handlers = {
  block,
  for_statement: block,
  using_statement: block,
  catch_clause: block,
  query_expression: query,
  from_clause: range,
  join_clause: range,
  join_into_clause: (walker, node) => bindPattern(walker, node.children[0], UNKNOWN),
  let_clause: (walker, { children: [name, value] }) =>
    bindPattern(walker, name, walker.visit(value)),
  select_clause: (walker, node) => walker.visit(node.children[0]),
  labeled_statement: (walker, node) => walker.visit(node.children[1]),
  catch_declaration: (walker, node) =>
    bindPattern(walker, node.get('name'), statedType(walker, node) ?? UNKNOWN),
  return_statement(walker, node): undefined {
    const { returned, expected } = walker.function;
    returned.push(walker.visit(node.children[0], expected));
  },
  variable_declaration(walker, node): undefined {
    const type = statedType(walker, node);
    for (const { children } of allOfType(node, 'variable_declarator')) {
      const value: Term = walker.visit(children[1], type);
      bindPattern(walker, children[0], type ?? value);
    }
  },
  foreach_statement(walker, node): undefined {
    const item = itemOf(walker.visit(node.get('right')));
    walker.block(() => {
      bindPattern(walker, node.get('left'), statedType(walker, node) ?? item);
      walker.visit(node.get('body'));
    });
  },
};
