// Two languages of one family can know a definition by different names: Kotlin's `size` is Java's
// `getSize()`, and its top-level functions are static methods of a class that it never declares.
import { Flag, has, isCallable, type Declaration } from '../model/declaration';
import type { Resolution } from './resolution';
import { unitOf } from './unit';

const ACCESSOR = /^[gs]et(\p{Lu})(.*)/u;

/** What the family's other language calls it. */
export function foreignNamesOf(target: Declaration): string[] {
  const { name } = target;
  const { rules } = unitOf(target);
  if (rules.compilesToClasses) {
    const capital = name.charAt(0).toUpperCase() + name.slice(1);
    return has(target, Flag.accessor) ? [`get${capital}`, `set${capital}`] : [];
  }
  const [, first, rest = ''] = (isCallable(target) && ACCESSOR.exec(name)) || [];
  return first === undefined ? [] : [first.toLowerCase() + rest];
}

export function mayMeanForeign(resolution: Resolution, target: Declaration): boolean {
  const { unit, site, targets, outside } = resolution;
  const home = unitOf(target);
  if (home.rules.compilesToClasses === unit.rules.compilesToClasses) return false;
  if ([...targets.keys()].some((one) => unitOf(one).language === unit.language)) return false;
  if (target.parent === home.root) {
    const path = outside?.name.split('.').slice(0, -2).join('.');
    const isNear = path === home.root.name || (path === '' && unit.root.name === home.root.name);
    return site.op === 'member' && isCallable(target) === (site.name === target.name) && isNear;
  }
  if (home.rules.compilesToClasses) return site.name !== target.name && site.use === 'call';
  const isAccess = site.use === (target.name.startsWith('set') ? 'write' : 'read');
  return isAccess && /^(?:[gs]et|is)\p{Lu}/u.test(target.name);
}
