// Which members stand in for which, when a call is dispatched at run time.
import { Flag, has, isCallable, type Declaration } from '../model/declaration';
import { descendantsOf } from './descendants';
import { parameterTypes } from './evaluate';
import { ancestorsOf, asAncestor, containersOf, ownerOf } from './hierarchy';
import { ownMembers } from './own-members';
import { childrenOf, isInLibrary, unitOf } from './unit';
import {
  alternativesOf,
  instanceOf,
  isSameType,
  isTypeParameter,
  lastPartOf,
  substitute,
  UNBOUND,
} from './value';
import type { Bindings, Value } from './value';

/** What every library calls the type of an array. */
export const ARRAY = 'Array';

export function isSameParameter(a: Value, b: Value): boolean {
  if (isTypeParameter(a) || isTypeParameter(b))
    return isTypeParameter(a) === isTypeParameter(b) || isRoot(a) || isRoot(b);
  if (a.kind === 'function' && b.kind === 'function') return true;
  // An alias that each arm of an `#if` defines.
  if (a.kind === 'either' && b.kind === 'either')
    return a.values.every((one) => b.values.some((other) => isSameType(one, other)));
  if (!isSameType(a, b)) return false;
  // One may be named with its package and the other without.
  if (a.kind === 'outside' && b.kind === 'outside')
    return `.${a.name}`.endsWith(`.${b.name}`) || b.name.endsWith(`.${a.name}`);
  // An array's items are part of its type.
  if (a.kind !== 'instance' || b.kind !== 'instance' || !isArray(a)) return true;
  return [...a.bindings].every(([key, value]) =>
    isSameParameter(value, b.bindings.get(key) ?? value),
  );
}

export function isArray(value: Value): boolean {
  return (
    value.kind === 'instance' && value.declaration.name === ARRAY && isInLibrary(value.declaration)
  );
}

/** A rest parameter has the type of its items, and is overridden by an array of them. */
function isArrayOf(array: Value, item: Value): boolean {
  if (array.kind !== 'instance' || !isArray(array)) return false;
  return [...array.bindings.values()].every((held) => isSameParameter(held, item));
}

export function isRoot(value: Value): boolean {
  if (value.kind !== 'instance') return false;
  const { declaration } = value;
  return declaration.name === unitOf(declaration).rules.root && isInLibrary(declaration);
}

/** For two members of one name. `bindings` says what the type parameters around either stand for. */
export function overrides(
  member: Declaration,
  above: Declaration,
  bindings: Bindings = UNBOUND,
): boolean {
  if (!unitOf(member).rules.hasOverloads) return true;
  if (!isCallable(member) || !isCallable(above)) return isCallable(member) === isCallable(above);
  if (member.parameters.length !== above.parameters.length) return false;
  const isAsGeneric = member.typeParameters.length === above.typeParameters.length;
  if (!isAsGeneric && unitOf(member).rules.countsTypeArguments) return false;
  const theirs = parameterTypes(above);
  return parameterTypes(member).every((type, at) => {
    const own = substitute(type, bindings);
    const other = substitute(theirs[at] ?? type, bindings);
    const isRest = member.parameters[at]?.arity === 'rest';
    if (isRest === (above.parameters[at]?.arity === 'rest')) return isSameParameter(own, other);
    return isRest ? isArrayOf(other, own) : isArrayOf(own, other);
  });
}

/** C++ chooses among those by a template's arguments, for a static member too. */
export function isInSpecialization(member: Declaration): boolean {
  const { parent } = member;
  return (
    unitOf(member).rules.hasPrototypes === true &&
    !!parent &&
    has(parent, Flag.hidden) &&
    isCallable(member)
  );
}

export function canOverride(member: Declaration): boolean {
  const { isDynamic } = unitOf(member).rules;
  if (member.kind === 'constructor' || ownerOf(member) === undefined) return false;
  if (isInSpecialization(member)) return true;
  const isDispatched = isCallable(member) || has(member, Flag.accessor);
  return isDynamic || (isDispatched ? !has(member, Flag.static) : has(member, Flag.override));
}

/** The members that it overrides or implements, nearest first. */
export function overriddenBy(member: Declaration): Declaration[] {
  const owner = ownerOf(member);
  if (!owner || !canOverride(member)) return [];
  return ancestorsOf(instanceOf(owner))
    .slice(1)
    .flatMap((ancestor) =>
      ancestor.kind === 'instance'
        ? ownMembers(ancestor.declaration, member.name).filter((above) =>
            overrides(member, above, ancestor.bindings),
          )
        : [],
    );
}

function requiredBy(type: Declaration): Declaration[] {
  return ancestorsOf(instanceOf(type))
    .flatMap((one) => (one.kind === 'instance' ? containersOf(one.declaration) : []))
    .flatMap(childrenOf)
    .filter((one) => isCallable(one) && !isInLibrary(one));
}

/** Whether a type has what an interface asks for, where a language needs no more than that. */
export function conformsTo(type: Declaration, contract: Declaration): boolean {
  if (!unitOf(type).rules.isStructural) return false;
  if (has(contract, Flag.ambient)) return type.name === contract.name && !isInLibrary(contract);
  if (contract.kind !== 'interface' && !has(contract, Flag.abstract)) return false;
  // Optional members are not told apart in such a language, so one shared member has to do.
  if (unitOf(type).rules.isDynamic) return !isInLibrary(contract);
  const own = ancestorsOf(instanceOf(type));
  const offers = ({ name, parameters }: Declaration): boolean =>
    own.some(
      (one) =>
        one.kind !== 'instance' ||
        ownMembers(one.declaration, name).some(
          (its) => its.parameters.length === parameters.length,
        ),
    );
  return requiredBy(contract).every(offers);
}

function mayExtendOutside(member: Declaration, owner: Declaration, name: string): boolean {
  const { isDynamic, isStructural } = unitOf(member).rules;
  if (isStructural && !isDynamic) return isCallable(member);
  const outside = ancestorsOf(instanceOf(owner)).filter((one) => one.kind === 'outside');
  if (outside.some((one) => lastPartOf(one.name) === lastPartOf(name))) return true;
  // What one type from outside has to do with another is not known.
  return (
    outside.length > 0 &&
    (isDynamic || has(member, Flag.override)) &&
    overriddenBy(member).length === 0
  );
}

/** Whether a receiver of this stated type can turn out to be of the member's own type. */
export function mayReceive(receiver: Value, member: Declaration): boolean {
  const owner = ownerOf(member);
  if (!owner || !canOverride(member)) return false;
  return alternativesOf(receiver).some((value) => {
    if (value.kind === 'outside') return mayExtendOutside(member, owner, value.name);
    if (!('declaration' in value)) return false;
    const stated = value.declaration;
    if (stated.kind === 'type_parameter')
      return ancestorsOf(instanceOf(stated))
        .slice(1, 2)
        .every((bound) => mayReceive(bound, member));
    // A class itself can still pass for an interface.
    const isOneSided = unitOf(member).rules.separatesStatics && stated.kind === 'class';
    if (isOneSided && has(member, Flag.static) && value.kind !== 'type') return false;
    if (unitOf(member).rules.hasSingletons) {
      if (has(member, Flag.static) !== (value.kind === 'type')) return false;
      // A mixin that is prepended comes before the class itself.
      if (owner.kind === 'mixin' && asAncestor(instanceOf(stated), owner)) return true;
    }
    const isOne = (type: Declaration): boolean =>
      asAncestor(instanceOf(type), stated) !== undefined || conformsTo(type, stated);
    // A subtype can implement an interface with what it inherits from a type that does not.
    const inheritsIt = (heir: Declaration): boolean =>
      isOne(heir) && ownMembers(heir, member.name).every((own) => !overrides(own, member));
    const mayBeMixedIn =
      unitOf(member).rules.hasManyBases === true ||
      owner.kind === 'trait' ||
      owner.kind === 'mixin' ||
      (stated.kind === 'interface' && owner.kind !== 'interface');
    return isOne(owner) || (mayBeMixedIn && descendantsOf(owner).some(inheritsIt));
  });
}
