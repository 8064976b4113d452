import type { Node, Program } from 'oxc-parser';

const KINDS = new Map([
  ['FunctionDeclaration', 'function'],
  ['TSDeclareFunction', 'function'],
  ['ClassDeclaration', 'class'],
  ['TSInterfaceDeclaration', 'interface'],
  ['TSTypeAliasDeclaration', 'type'],
  ['TypeAlias', 'type'],
  ['OpaqueType', 'type'],
  ['InterfaceDeclaration', 'interface'],
  ['EnumDeclaration', 'enum'],
  ['TSEnumDeclaration', 'enum'],
  ['TSModuleDeclaration', 'namespace'],
  ['TSImportEqualsDeclaration', 're-export'],
]);

function namesBoundBy(pattern: Node): string[] {
  const names: string[] = [];
  const pending: (Node | null)[] = [pattern];
  for (const node of pending) {
    if (node?.type === 'Identifier') names.push(node.name);
    else if (node?.type === 'Property') pending.push(node.value);
    else if (node?.type === 'AssignmentPattern') pending.push(node.left);
    else if (node?.type === 'RestElement') pending.push(node.argument);
    else if (node?.type === 'ObjectPattern') for (const one of node.properties) pending.push(one);
    else if (node?.type === 'ArrayPattern') for (const one of node.elements) pending.push(one);
  }
  return names;
}

export function declaredBy(node: Node): [name: string, kind: string][] {
  if (node.type === 'ImportDeclaration')
    return node.specifiers.map(({ local }) => [local.name, 're-export']);
  if (node.type === 'VariableDeclaration')
    return node.declarations.flatMap(({ id }) => namesBoundBy(id)).map((name) => [name, node.kind]);
  const kind = KINDS.get(node.type);
  return kind && 'id' in node && node.id?.type === 'Identifier' ? [[node.id.name, kind]] : [];
}

/** What each top-level name is first declared as. */
export function declaredKinds({ body }: Program): Map<string, string> {
  const declarations = body.flatMap((node) =>
    declaredBy(('declaration' in node ? node.declaration : null) ?? node),
  );
  return new Map(declarations.reverse());
}
