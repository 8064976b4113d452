// What the reader keeps while it walks a C or C++ file.
import { Flag, isType, type Declaration } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { perFile } from '../../syntax/per-file';
import type { Walker } from '../../syntax/walker';

interface State {
  isHeader: boolean;
  /** Inside a namespace with no name. */
  isInternal: boolean;
  /** Among a class's members. */
  isPublic: boolean;
  /** The `template <…>` that the next declaration belongs to. */
  template: SyntaxNode | undefined;
}

export const stateOf: (walker: Walker) => State = perFile(() => ({
  isHeader: false,
  isInternal: false,
  isPublic: true,
  template: undefined,
}));

/** The parser's text spells some names otherwise. */
export function textOf(walker: Walker, node: SyntaxNode | undefined): string {
  const text = node ? walker.text.slice(node.start, node.end) : '';
  return node?.type.startsWith('operator')
    ? text.replace(/\(\).+|\s+(?=\W)/g, (all) => (all.startsWith('(') ? '()' : ''))
    : text;
}

export function isInClass({ owner, isAmongMembers }: Walker): boolean {
  return isAmongMembers && (isType(owner) || owner.kind === 'extension');
}

/** A header's `static` is seen wherever the header is included. */
export function visibilityOf(walker: Walker, isStatic = false): number {
  const { isHeader, isInternal, isPublic } = stateOf(walker);
  if (isInClass(walker)) return (isPublic ? Flag.exported : 0) | (isStatic ? Flag.static : 0);
  return isHeader || !(isStatic || isInternal) ? Flag.shared | Flag.exported : 0;
}

/** Takes the template that waits for a declaration. Call what it gives inside that declaration. */
export function takeTemplate(walker: Walker): (owner: Declaration) => void {
  const state = stateOf(walker);
  const parameters = state.template?.get('parameters')?.children ?? [];
  state.template = undefined;
  return (owner) => {
    for (const node of parameters) {
      const inner = node.type.startsWith('template_') ? (node.children.at(-1) ?? node) : node;
      const name = inner.type.includes('type_parameter')
        ? inner.children.find(({ field }) => field !== 'default_type')
        : undefined;
      const { start, end } = node;
      const declaration = walker.declare(
        'type_parameter',
        textOf(walker, name ?? inner.get('declarator')),
        { at: start, start, end },
      );
      owner.typeParameters.push({ op: 'declared', declaration });
      for (const field of ['type', 'default_type', 'default_value']) walker.visit(inner.get(field));
    }
  };
}
