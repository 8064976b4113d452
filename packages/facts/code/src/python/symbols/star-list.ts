// `__all__`, which says what `from module import *` takes.
import { Flag, STAR_LIST, type Declaration } from '@codegenie/symbols/building';
import type { SyntaxNode } from '../../syntax/node';
import { placeOf, type Walker } from '../../syntax/walker';
import { plainStringIn } from './field-names';

const SEQUENCES = new Set(['list', 'tuple', 'expression_list']);

/** A mention of the module's own list that does something other than add to it. */
const MAY_REMOVE = /(?<![.\w])__all__\b(?!\s*(?:\+=|\.(?:append|extend|insert)\b))/;

const lists = new WeakMap<Walker, Declaration>();

/** Call it for each statement that assigns to a module's variable. */
export function noteStarList(walker: Walker, name: SyntaxNode, statement: SyntaxNode): void {
  if (name.text !== '__all__' || walker.owner !== walker.file) return;
  const place = placeOf(name, name);
  const list =
    lists.get(walker) ?? walker.declareIn(walker.file, 'object', STAR_LIST, place, Flag.implicit);
  const value = statement.get('right');
  const items =
    value && SEQUENCES.has(value.type) ? value.children.map(plainStringIn) : [undefined];
  // It is changed later, as by `+=` or `extend`.
  const isChanged = walker.text.includes(name.text, statement.end);
  if (isChanged || walker.isInBranch || items.includes(undefined)) list.flags |= Flag.uncertain;
  lists.set(walker, list);
  const mayBeLost = walker.isInBranch || MAY_REMOVE.test(walker.text.slice(statement.end));
  const flags = Flag.implicit | (mayBeLost ? Flag.uncertain : 0);
  for (const item of items)
    if (item !== undefined) walker.declareIn(list, 'field', item, place, flags);
}
