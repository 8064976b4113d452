// C#'s "Color Color" rule. Where a property has the name of its own type, the member after that name
// says which is meant: `Color.Red` is the type, and `Color.ToHex()` is the property.
import { Flag, has, isType, type Declaration } from '../model/declaration';
import type { Member } from '../model/term';
import { ancestorsOf, asAncestor } from './hierarchy';
import { isDeclared, valueOf, wantedBy, type Meaning } from './meaning';
import { memberOf } from './members';
import { choose } from './overloads';
import { isInLibrary, type Unit } from './unit';
import { anyOf, lastPartOf, type Value } from './value';

function isNamed(value: Value, name: string): boolean {
  if (value.kind === 'outside') return lastPartOf(value.name) === name;
  return value.kind === 'instance' && value.declaration.name === name;
}

function isOfType(value: Value, type: Value): boolean {
  if (value.kind !== 'instance') return type.kind === 'outside';
  return type.kind === 'type' && asAncestor(value, type.declaration) !== undefined;
}

function needsType(member: Declaration): boolean {
  return isType(member) || (has(member, Flag.static) && !has(member, Flag.standIn));
}

function membersMeant(unit: Unit, receiver: Value, site: Member): Declaration[] {
  return memberOf(unit, receiver, site.name, wantedBy(site))
    .filter(isDeclared)
    .flatMap((meaning) => {
      const { declarations } = meaning;
      const isMixed = declarations.some(needsType) && !declarations.every(needsType);
      const value = isMixed ? valueOf(meaning) : undefined;
      return site.call && value?.kind === 'function'
        ? choose(unit, site.call, value).declarations
        : declarations;
    });
}

function mayHaveUnreadStatics(value: Value): boolean {
  if (value.kind !== 'instance' || isInLibrary(value.declaration)) return true;
  return ancestorsOf(value).some(({ kind }) => kind === 'outside');
}

/** Gives both where the member does not tell, so that neither is exact. */
export function valueOrType(
  unit: Unit,
  name: string,
  member: Member,
  asValue: readonly Meaning[],
  lookUpType: () => readonly Meaning[],
): readonly Meaning[] {
  if (!asValue.every(isDeclared)) return asValue;
  const value = anyOf(asValue.map(valueOf));
  if (!isNamed(value, name)) return asValue;
  const asType = lookUpType();
  if (!asType.some((type) => isOfType(value, valueOf(type)))) return asValue;
  const members = membersMeant(unit, value, member);
  if (members.length > 0 && members.every(needsType)) return asType;
  const mayBeType = members.length > 0 ? members.some(needsType) : mayHaveUnreadStatics(value);
  return mayBeType ? [...asValue, ...asType] : asValue;
}
