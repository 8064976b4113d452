// The path of an import, in Java and in Kotlin.
import type { Term } from '@codegenie/symbols/building';
import type { Walker } from '../../syntax/walker';

/** Each use copies the path before it. */
const MOST_NESTED = 8;

/** The last of these names. Those before it that name a class, as in `shop.Cart.total`, are uses too. */
export function importPath(walker: Walker, names: readonly string[], at: number): Term {
  const useOf = (index: number): Term => {
    const qualifier: Term = { op: 'path', name: names.slice(0, index).join('.') };
    return walker.member(qualifier, names[index] ?? '', at, 'import');
  };
  const last = names.length - 1;
  for (let index = Math.max(0, last - MOST_NESTED); index < last; index += 1)
    if (/^\p{Lu}/u.test(names[index] ?? '')) useOf(index);
  return useOf(last);
}
