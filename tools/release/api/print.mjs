import ts from 'typescript';

const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
const NOISE = [
  ts.SyntaxKind.ExportKeyword,
  ts.SyntaxKind.DefaultKeyword,
  ts.SyntaxKind.DeclareKeyword,
];

/** A declaration's text, without what depends on the layout of the files or on the compiler's mood. */
export function print(declaration) {
  const file = declaration.getSourceFile();
  const text = (node) => printer.printNode(ts.EmitHint.Unspecified, node, file);
  const sorted = (nodes) =>
    nodes
      .map((node) => ({ node, key: text(node) }))
      .sort((a, b) => (a.key < b.key ? -1 : 1))
      .map(({ node }) => node);
  // Only a variable's type may be inferred, and then its order follows unrelated files.
  const isVariable = ts.isVariableDeclaration(declaration);

  function tidy(original) {
    if (NOISE.includes(original.kind)) return undefined;
    if (original.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.PrivateKeyword))
      return ts.isConstructorDeclaration(original) ? original : undefined;
    const node = ts.visitEachChild(original, tidy, undefined);
    if (ts.isImportTypeNode(node) && node.qualifier && node.argument.literal.text.startsWith('.'))
      return node.isTypeOf
        ? ts.factory.createTypeQueryNode(node.qualifier, node.typeArguments)
        : ts.factory.createTypeReferenceNode(node.qualifier, node.typeArguments);
    if (isVariable && ts.isUnionTypeNode(node))
      return ts.factory.createUnionTypeNode(sorted(node.types));
    if (isVariable && ts.isTypeLiteralNode(node) && node.members.every(ts.isPropertySignature))
      return ts.factory.createTypeLiteralNode(sorted(node.members));
    return node;
  }

  const printed = text(tidy(declaration)).replace(/^(?: {4})+/gm, (indent) =>
    indent.slice(indent.length / 2),
  );
  return isVariable ? `const ${printed};` : printed;
}
