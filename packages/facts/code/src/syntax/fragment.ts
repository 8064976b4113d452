import { SyntaxNode } from './node';

/** A tree that was parsed from a part of `source`, with the positions that it has in all of it. */
export function moved(node: SyntaxNode, source: string, by: number): SyntaxNode {
  const copy = new SyntaxNode(source, node.type, node.field, node.start + by, node.end + by);
  copy.comment = node.comment;
  for (const child of node.children) copy.children.push(moved(child, source, by));
  return copy;
}
