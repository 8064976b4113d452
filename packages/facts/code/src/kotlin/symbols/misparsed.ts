// Valid declarations that the grammar gets wrong.
import { moved } from '../../syntax/fragment';
import type { SyntaxNode } from '../../syntax/node';
import type { Handler, Walker } from '../../syntax/walker';

const DECLARATION = /^(?:[a-z]+ ){0,8}(?:fun|class|interface|object|val|var)\b/m;

function visitBefore(walker: Walker, node: SyntaxNode, end: number): void {
  if (node.end <= end) walker.visit(node);
  else if (node.start < end) for (const child of node.children) visitBefore(walker, child, end);
}

/** An annotated declaration can come out as an expression, so it is parsed again without its annotations. */
function readAnnotated(walker: Walker, node: SyntaxNode): void {
  const at = node.text.search(DECLARATION);
  const parsed = at < 0 ? undefined : walker.parse(`${node.text.slice(at)}\n`);
  if (!parsed || parsed.errors.length > 0) return void walker.visit(node);
  const { children } = moved(parsed.root, node.source, node.start + at);
  if (children[0]) children[0].comment = node.comment;
  visitBefore(walker, node, node.start + at);
  walker.visitAll(children);
}

export const sourceFile: Handler = (walker, { children }) => {
  children.forEach((node, at) => {
    const next = children[at + 1];
    if (node.type !== 'annotated_expression') return void walker.visit(node);
    if (next && !DECLARATION.test(node.text)) next.comment ??= node.comment;
    readAnnotated(walker, node);
  });
  return undefined;
};
