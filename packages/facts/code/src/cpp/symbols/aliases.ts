import { Flag, type Term } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Handler, type Handlers, type Walker } from '../../syntax/walker';
import { takeTemplate, textOf, visibilityOf } from './context';
import { unwrap } from './declarators';
import { typeIn } from './types';

function declareAlias(
  walker: Walker,
  node: SyntaxNode,
  name: SyntaxNode | undefined,
  read: () => Term | undefined,
): undefined {
  const declareTemplate = takeTemplate(walker);
  const place = placeOf(node, name, node.get('type')?.get('body'));
  const alias = walker.declare(
    'type',
    textOf(walker, name),
    place,
    visibilityOf(walker) | Flag.alias,
  );
  walker.body(alias, () => {
    declareTemplate(alias);
    alias.type = read();
  });
}

const typedef: Handler = (walker, node) => {
  const stated = node.get('type');
  if (stated) stated.comment ??= node.comment;
  const type = typeIn(walker, node);
  for (const declarator of node.all('declarator')) {
    const { name, function: own, rest } = unwrap(declarator);
    // `typedef struct list list` adds no name.
    if (name?.text === stated?.get('name')?.text) continue;
    declareAlias(walker, node, name, () => {
      walker.visitAll(rest);
      walker.visit(own?.get('parameters'));
      return declarator.type === 'function_declarator'
        ? walker.builtin(textOf(walker, name))
        : type;
    });
  }
  return undefined;
};

export const ALIASES: Handlers = {
  type_definition: typedef,
  alias_declaration: (walker, node) =>
    declareAlias(walker, node, node.get('name'), () => walker.visit(node.get('type'))),
  concept_definition: (walker, node) =>
    declareAlias(
      walker,
      node,
      node.get('name'),
      () => void walker.visitAll(node.children.slice(1)),
    ),
};
