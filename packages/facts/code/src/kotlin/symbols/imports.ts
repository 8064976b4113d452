import { importPath } from '../../java/symbols/import-path';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handlers } from '../../syntax/walker';
import { textOf } from './types';

function dotted(parts: readonly SyntaxNode[]): string {
  return parts.map(textOf).join('.');
}

export const IMPORTS: Handlers = {
  package_header(walker, node): undefined {
    walker.file.name = dotted(node.children[0]?.children ?? []);
  },
  import(walker, node): undefined {
    const [path, alias] = node.children;
    const last = path?.children.at(-1);
    if (!path || !last) return;
    const name = node.ownText.includes('*') ? '*' : textOf(alias ?? last);
    const declaration = walker.declare('import', name, placeOf(node, last));
    declaration.type = importPath(walker, path.children.map(textOf), last.start, name === '*');
  },
};
