import { Flag, UNKNOWN, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { isInClass, stateOf, textOf } from './context';
import { lastNameOf, nameIn } from './types';

/** What an inline or a nameless namespace holds is seen in the one around it. */
const namespace: Handler = (walker, node) => {
  const state = stateOf(walker);
  const { isInternal } = state;
  const name = node.get('name');
  const read = (): unknown => walker.visitAll(node.get('body')?.children);
  state.isInternal ||= !name;
  if (!name || node.ownText.includes('inline')) read();
  else
    walker.members(
      walker.declare('namespace', name.text.replace(/\s*::\s*/g, '.'), placeOf(node, name)),
      read,
    );
  state.isInternal = isInternal;
  return undefined;
};

const using: Handler = (walker, node) => {
  const [path] = node.children;
  if (!path) return undefined;
  const type = nameIn(walker, path, 'import');
  const name = textOf(walker, lastNameOf(path));
  // A member is inherited anyway.
  if (isInClass(walker)) return undefined;
  let { owner } = walker;
  while (owner.kind !== 'namespace' && owner.parent) owner = owner.parent;
  const place = placeOf(node, path);
  const opensAll = /\b(?:namespace|enum)\b/.test(node.ownText);
  (opensAll
    ? walker.declareIn(owner, 'import', '*', place)
    : walker.declare(
        'import',
        name,
        place,
        stateOf(walker).isHeader ? Flag.shared | Flag.global : 0,
      )
  ).type = type;
  return undefined;
};

function namespaceNamed(walker: Walker, node: SyntaxNode | undefined): Term {
  const [first, ...rest] = node?.text.match(/\w+/g) ?? [];
  if (!node || first === undefined) return UNKNOWN;
  return rest.reduce<Term>(
    (of, name) => walker.implied(of, name),
    walker.freeName(first, node.start, 'none'),
  );
}

export const NAMESPACES: Handlers = {
  namespace_definition: namespace,
  using_declaration: using,
  namespace_alias_definition(walker, node): undefined {
    const [name, target] = node.children;
    walker.declare('import', textOf(walker, name), placeOf(node, name)).type = namespaceNamed(
      walker,
      target,
    );
  },
};
