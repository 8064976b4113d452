// Modules and `use` trees.
import { Flag, UNKNOWN, type Term, type Use } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { attributesOf, passAttributes } from './attributes';
import { lastNameOf, modulesAround, prefixOf, textOf } from './paths';

const TEST = /^#\[(?:\w+::)*(?:test|rstest|test_case)\b/;

/** Privacy is not modelled, since code that compiles does not depend on it. */
export function flagsOf(node: SyntaxNode): number {
  return (
    Flag.shared |
    (node.ofType('visibility_modifier')?.text === 'pub' ? Flag.exported : 0) |
    (attributesOf(node).some(({ text }) => TEST.test(text)) ? Flag.test : 0)
  );
}

/** Gives the last value. */
export function readItems(walker: Walker, parent: SyntaxNode | undefined, expected?: Term): Term {
  const nodes = parent?.children ?? [];
  let value = UNKNOWN;
  nodes.forEach((node, at) => {
    const next = nodes[at + 1];
    if (next && node.type === 'attribute_item') passAttributes(node, next);
    value = walker.visit(node, next ? undefined : expected);
  });
  return value;
}

/** One path of a `use` tree, below the prefix of the list that it is in. */
function usedPath(
  walker: Walker,
  node: SyntaxNode,
  prefix: Term | undefined,
  use: Use = 'type',
): Term {
  if (node.type === 'self' && prefix) return prefix;
  const path = node.get('path');
  const name = node.get('name') ?? node;
  if (!prefix && (!path || name.type === 'super')) return prefixOf(walker, node);
  const of = path ? usedPath(walker, path, prefix) : prefix;
  return walker.member(of ?? UNKNOWN, textOf(name), name.start, use);
}

function readUse(walker: Walker, node: SyntaxNode, prefix?: Term, prefixName = ''): void {
  const place = placeOf(node, undefined);
  const path = node.type === 'use_wildcard' ? node.children[0] : node.get('path');
  if (node.type === 'use_list' || node.type === 'scoped_use_list') {
    const inner = path ? usedPath(walker, path, prefix) : prefix;
    for (const child of (node.get('list') ?? node).children)
      readUse(walker, child, inner, path ? lastNameOf(path) : prefixName);
  } else if (node.type === 'use_wildcard') {
    // One in a function opens its names to the whole module.
    const [module = walker.file] = modulesAround(walker);
    const flags = walker.isAmongMembers ? Flag.shared : 0;
    const glob = walker.declareIn(module, 'import', '*', place, flags);
    glob.type = path ? usedPath(walker, path, prefix) : prefix;
  } else {
    const alias = node.get('alias');
    const type = usedPath(walker, alias && path ? path : node, prefix, 'import');
    const name = node.type === 'self' ? prefixName : lastNameOf(alias ?? node);
    walker.declare('import', name, place, Flag.shared).type = type;
  }
}

const moduleItem: Handler = (walker, node) => {
  const name = node.get('name');
  const body = node.get('body');
  const place = placeOf(node, name, body);
  if (body) {
    const declaration = walker.declare('module', textOf(name), place, flagsOf(node));
    return void walker.members(declaration, () => readItems(walker, body));
  }
  const inline = modulesAround(walker).slice(0, -1).reverse();
  const path = ['self', ...inline.map((one) => one.name), textOf(name)].join('::');
  walker.declare('import', textOf(name), place, Flag.shared).type = walker.module(path);
  return undefined;
};

export const MODULES: Handlers = {
  source_file: (walker, node) => readItems(walker, node),
  declaration_list: (walker, node) => readItems(walker, node),
  mod_item: moduleItem,
  use_declaration: (walker, node) => void node.all('argument').map((one) => readUse(walker, one)),
  extern_crate_declaration(walker, node): undefined {
    const crate = textOf(node.get('name'));
    const name = textOf(node.get('alias')) || crate;
    walker.declare('import', name, placeOf(node, undefined), Flag.shared).type =
      walker.module(crate);
  },
};
