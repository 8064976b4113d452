// The grammar often reads `find<Item>(1).price()` as two comparisons. This puts the call back together.
import { SyntaxNode } from '../../syntax/node';

function nodeOf(type: string, like: SyntaxNode, children: readonly SyntaxNode[]): SyntaxNode {
  const node = new SyntaxNode(like.source, type, '', like.start, like.end);
  node.children.push(...children);
  return node;
}

function namesIn(node: SyntaxNode): SyntaxNode[] {
  return node.children.length === 0 ? [node] : node.children.flatMap(namesIn);
}

/** The nodes down one edge of a tree, until one fits. */
function pathTo(top: SyntaxNode, side: 0 | -1, isEnd: (node: SyntaxNode) => boolean): SyntaxNode[] {
  const path: SyntaxNode[] = [];
  for (let at: SyntaxNode | undefined = top; at; at = at.children.at(side)) {
    path.push(at);
    if (isEnd(at)) return path;
  }
  return [];
}

/** The operands that it really has, or none if it is no generic call. The call is in the last. */
export function regrouped(node: SyntaxNode): SyntaxNode[] {
  const [left, right] = node.children;
  const [before, type] = left?.type === 'binary_expression' ? left.children : [];
  if (!right || !before || !type) return [];
  if (node.source.slice(before.end, type.start) !== '<' || node.source[type.end] !== '>') return [];
  const callees = pathTo(before, -1, (one) => one.type !== 'binary_expression');
  const lists = pathTo(right, 0, (one) =>
    /^(?:parenthesized_expression|lambda_literal)$/.test(one.type),
  );
  const callee = callees.pop();
  const list = lists.pop();
  if (!callee || !list) return [];
  const given =
    list.type === 'lambda_literal'
      ? nodeOf('annotated_lambda', list, [list])
      : nodeOf('value_arguments', list, [nodeOf('value_argument', list, list.children)]);
  const types = nodeOf('type_arguments', type, [nodeOf('user_type', type, namesIn(type))]);
  const call = nodeOf('call_expression', list, [callee, types, given]);
  const whole = lists.reduceRight(
    (inner, outer) => nodeOf(outer.type, outer, [inner, ...outer.children.slice(1)]),
    call,
  );
  return [...callees.flatMap(({ children }) => children.slice(0, -1)), whole];
}
