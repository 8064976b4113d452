// Namespaces, and the `using` directives that open them.
import { Flag, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { ignore, placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { identifierOf, lastOf, textOf, typeIn } from './types';

function dotted(node: SyntaxNode | undefined): string {
  return node?.text.replace(/^global::|<.*>|[\s@]/gs, '') ?? '';
}

function inNamespace(
  walker: Walker,
  node: SyntaxNode,
  members: SyntaxNode[],
  end: number,
): undefined {
  const name = node.get('name');
  const namespace = walker.declare('namespace', dotted(name), { ...placeOf(node, name), end });
  walker.members(namespace, () => walker.visitAll(members));
}

const usingDirective: Handler = (walker, node) => {
  const alias = node.get('name');
  const target = node.children.at(-1);
  if (!target) return undefined;
  const flags = /^global\b/.test(node.text) ? Flag.shared | Flag.global : 0;
  const place = placeOf(node, alias);
  if (alias && lastOf(target).type !== 'identifier') {
    const aliasFlags = flags | Flag.alias | Flag.implicit;
    walker.declare('type', textOf(alias), place, aliasFlags).type = typeIn(walker, target);
    return undefined;
  }
  const last = identifierOf(target);
  const qualifier: Term = { op: 'path', name: dotted(target.get('qualifier')) };
  walker.visit(lastOf(target).ofType('type_argument_list'));
  const named = walker.member(qualifier, textOf(last), last.start, 'import');
  walker.declare('import', alias ? textOf(alias) : '*', place, flags).type = named;
  return undefined;
};

export const NAMESPACES: Handlers = {
  compilation_unit(walker, { children, end }): undefined {
    const at = children.findIndex(({ type }) => type === 'file_scoped_namespace_declaration');
    const namespace = children[at];
    walker.visitAll(namespace ? children.slice(0, at) : children);
    if (namespace) inNamespace(walker, namespace, children.slice(at + 1), end);
  },
  // A second one is from another arm of an `#if`.
  file_scoped_namespace_declaration: ignore,
  namespace_declaration: (walker, node) =>
    inNamespace(walker, node, node.get('body')?.children ?? [], node.end),
  using_directive: usingDirective,
  extern_alias_directive: ignore,
  preproc_pragma: ignore,
};
