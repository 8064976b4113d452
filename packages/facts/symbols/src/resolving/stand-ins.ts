// An extension function is declared twice: as the static function that it is, and as a member of the
// type that it extends. That member is its stand-in, and a use of either is a use of the function.
import { Flag, has, madeFor, type Declaration } from '../model/declaration';
import { containersOf } from './hierarchy';
import { unitOf, type Unit } from './unit';

/** Itself, unless it is a stand-in. */
export function originalOf(declaration: Declaration): Declaration {
  return madeFor(declaration, Flag.standIn) ?? declaration;
}

export function standInFor(original: Declaration): Declaration | undefined {
  if (!has(original, Flag.static)) return undefined;
  return unitOf(original).declarations.find(
    (one) => one !== original && originalOf(one) === original,
  );
}

/** An extension function is no member to other languages. A private one is a member only in the files of its class. */
export function isInReach(unit: Unit, member: Declaration): boolean {
  if (!has(member, Flag.standIn)) return true;
  const home = unitOf(member);
  if (has(member, Flag.exported)) return home.language === unit.language;
  const { parent = home.root } = originalOf(member);
  const parts = has(parent, Flag.open) ? containersOf(parent) : [parent];
  return parts.some((part) => unitOf(part) === unit);
}

/** For two of one signature: whether they are one function, written once for each platform. */
export function areVariants(a: Declaration, b: Declaration): boolean {
  if (!has(a, Flag.standIn) && !has(b, Flag.standIn)) return true;
  return unitOf(a) !== unitOf(b) && originalOf(a).parent?.name === originalOf(b).parent?.name;
}
