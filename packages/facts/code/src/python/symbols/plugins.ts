import { importFile } from '../../syntax/file-imports';
import type { SyntaxNode } from '../../syntax/node';
import type { Walker } from '../../syntax/walker';

/** pytest imports the modules that a file names in `pytest_plugins`. Call it for each assignment to a module's variable. */
export function notePlugins(walker: Walker, name: SyntaxNode, statement: SyntaxNode): void {
  const value = statement.get('right');
  if (name.text !== 'pytest_plugins' || walker.owner !== walker.file || !value) return;
  for (const item of value.type === 'string' ? [value] : value.children) {
    const module = /^["']([\w.]+)["']$/.exec(item.text)?.[1];
    if (module) importFile(walker, module, item.start);
  }
}
