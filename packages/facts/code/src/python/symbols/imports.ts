import { Flag, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { ignore, placeOf, type Handlers, type Walker } from '../../syntax/walker';

function dotted(node: SyntaxNode | undefined): string {
  return node?.text.replace(/[\s\\]/g, '') ?? '';
}

/** Whatever a module imports, others can import from it. */
function bind(walker: Walker, node: SyntaxNode, name: string, source: Term, flags = 0): void {
  walker.declare('import', name, placeOf(node, undefined), Flag.shared | flags).type = source;
}

export const IMPORTS: Handlers = {
  future_import_statement: ignore,
  import_statement(walker, node): undefined {
    for (const one of node.all('name')) {
      const alias = one.get('alias')?.text;
      const path = dotted(alias === undefined ? one : one.get('name'));
      const [top = ''] = path.split('.', 1);
      const module = walker.module(path);
      bind(walker, one, alias ?? top, alias === undefined ? walker.module(top) : module);
    }
  },
  import_from_statement(walker, node): undefined {
    const path = dotted(node.get('module_name'));
    const module = walker.module(path);
    if (node.ofType('wildcard_import')) bind(walker, node, '*', module, Flag.rebinds);
    for (const one of node.all('name')) {
      const name = one.get('name') ?? one;
      // It may be a submodule, which is all that shows a package without `__init__.py`.
      walker.module(`${path.replace(/(?<!\.)$/, '.')}${name.text}`);
      bind(
        walker,
        one,
        one.get('alias')?.text ?? name.text,
        walker.member(module, name.text, name.start, 'import'),
      );
    }
  },
};
