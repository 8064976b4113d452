import type { Node } from 'oxc-parser';

/** The value of a string, or of a template without substitutions. Null for anything computed. */
export function literalOf(node: Node): string | null {
  if (node.type === 'TSAsExpression' || node.type === 'TSSatisfiesExpression')
    return node.expression.type === 'Literal' ? literalOf(node.expression) : null;
  if (node.type === 'TemplateLiteral')
    return node.expressions.length === 0 ? (node.quasis[0]?.value.cooked ?? null) : null;
  return node.type === 'Literal' && typeof node.value === 'string' ? node.value : null;
}

/** The name in `a.name`, `a['name']` or `{ name: … }`. */
export function keyOf(key: Node, isComputed: boolean): string | null {
  return key.type === 'Identifier' && !isComputed ? key.name : literalOf(key);
}

export function isNamed(node: Node, name: string): boolean {
  return node.type === 'Identifier' && node.name === name;
}

export function isMember(node: Node, object: string, property: string): boolean {
  return (
    node.type === 'MemberExpression' &&
    isNamed(node.object, object) &&
    keyOf(node.property, node.computed) === property
  );
}

/** The argument of `require(…)`. */
export function requiredBy(node: Node): Node | undefined {
  return node.type === 'CallExpression' && isNamed(node.callee, 'require')
    ? node.arguments[0]
    : undefined;
}
