// The path of an import, in Java and in Kotlin.
import type { Term } from '@codegenie/symbols/building';
import type { Walker } from '../../syntax/walker';

/** The last of these names. Those before it that name a class, as in `shop.Cart.total`, are uses too. */
export function importPath(walker: Walker, names: readonly string[], at: number): Term {
  const useOf = (index: number): Term => {
    const qualifier: Term = { op: 'path', name: names.slice(0, index).join('.') };
    return walker.member(qualifier, names[index] ?? '', at, 'import');
  };
  names.slice(0, -1).forEach((name, index) => /^\p{Lu}/u.test(name) && useOf(index));
  return useOf(names.length - 1);
}
