// The path of an import, in Java and in Kotlin.
import type { Term, Use } from '@codegenie/symbols/building';
import type { Walker } from '../../syntax/walker';

/** Each use copies the path before it. */
const MOST_NESTED = 8;

/** The last of these names. Those that name a class to look into, as in `shop.Cart.total` and `shop.Cart.*`, are uses too. */
export function importPath(
  walker: Walker,
  names: readonly string[],
  at: number,
  isWildcard: boolean,
): Term {
  const isClass = (index: number): boolean => /^\p{Lu}/u.test(names[index] ?? '');
  const useOf = (index: number, use: Use): Term => {
    const qualifier: Term = { op: 'path', name: names.slice(0, index).join('.') };
    return walker.member(qualifier, names[index] ?? '', at, use);
  };
  const last = names.length - 1;
  for (let index = Math.max(0, last - MOST_NESTED); index < last; index += 1)
    if (isClass(index)) useOf(index, 'import_from');
  return useOf(last, isWildcard && isClass(last) ? 'import_from' : 'import');
}
