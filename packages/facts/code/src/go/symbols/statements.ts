// Whatever declares a local, or ends its scope.
import { itemOf, UNKNOWN, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { block, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { access } from './expressions';

/** One value for each of `count` names. A call gives them all, and anything else a value and whether there was one. */
export function valuesFor(
  walker: Walker,
  count: number,
  list: SyntaxNode | undefined,
  expected?: Term,
): Term[] {
  const nodes = list?.type === 'expression_list' ? list.children : list ? [list] : [];
  const values = walker.visitAll(nodes, expected);
  const [only = UNKNOWN] = values;
  if (values.length === count) return values;
  return Array.from({ length: count }, (_, at) => {
    if (nodes[0]?.type === 'call_expression') return itemOf(only, at);
    return at === 0 ? only : UNKNOWN;
  });
}

function bindOrAssign(walker: Walker, node: SyntaxNode, values: readonly Term[]): undefined {
  const isNew = node.ownText.includes(':=');
  node.get('left')?.children.forEach((name, at) => {
    const value = values[at] ?? UNKNOWN;
    // `:=` only assigns to a name that its block has already, which keeps its type.
    if (isNew && !walker.hasLocal(name.text)) walker.local(name.text, value);
    else access(walker, name, 'write');
  });
}

const assignment: Handler = (walker, node) =>
  bindOrAssign(
    walker,
    node,
    valuesFor(walker, node.get('left')?.children.length ?? 0, node.get('right')),
  );

const typeSwitch: Handler = (walker, node) => {
  walker.visit(node.get('initializer'));
  const subject = walker.visit(node.get('value'));
  const alias = node.get('alias')?.text;
  for (const clause of node.children.filter(({ type }) => type.endsWith('_case'))) {
    const [only, second] = walker.visitAll(clause.all('type'));
    walker.block(() => {
      if (alias !== undefined) walker.local(alias, only && !second ? only : subject);
      walker.visitAll(clause.all(''));
    });
  }
  return undefined;
};

export const STATEMENTS: Handlers = {
  block,
  if_statement: block,
  for_statement: block,
  expression_switch_statement: block,
  expression_case: block,
  default_case: block,
  communication_case: block,
  type_switch_statement: (walker, node) => walker.block(() => typeSwitch(walker, node)),
  short_var_declaration: assignment,
  assignment_statement: assignment,
  receive_statement: assignment,
  inc_statement: (walker, node) => access(walker, node.children[0], 'write'),
  dec_statement: (walker, node) => access(walker, node.children[0], 'write'),
  range_clause(walker, node): undefined {
    const ranged = walker.visit(node.get('right'));
    bindOrAssign(walker, node, [walker.implied(ranged, '__key__'), itemOf(ranged)]);
  },
};
