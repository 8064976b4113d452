// Members that are added to a type from elsewhere, and how they rank beside its own.
import { Flag, has, type Declaration } from '../model/declaration';
import { Fit, fitOf } from './conversions';
import { typeOf } from './evaluate';
import { infer } from './generics';
import { ancestorsOf } from './hierarchy';
import { declared, isDeclared, suited, type Declared, type Meaning, type Wanted } from './meaning';
import { overrides } from './overriding';
import { ownMembers } from './own-members';
import { isInReach } from './stand-ins';
import { childrenNamed, isInLibrary, unitOf, type Unit } from './unit';
import { isTypeParameter, type Bindings, type Value } from './value';

/** The name of an extension of every type. */
export const ANY_TYPE = '*';

/** What extends a type from outside the repository, or all types. */
export function inExtensions(
  unit: Unit,
  receiver: Value,
  type: string,
  name: string,
  wanted: Wanted,
): readonly Meaning[] | undefined {
  const blocks = unit.program.namespaces(unit.rules).extensions(unit, type);
  if (blocks.length === 0) return undefined;
  // A type parameter can have a bound.
  const isFor = (extended: Value): boolean =>
    type === ANY_TYPE
      ? !isTypeParameter(extended) || fitOf(receiver, extended) !== Fit.no
      : extended.kind !== 'instance';
  const members = suited(
    blocks.flatMap((block) => childrenNamed(block, name)).filter((one) => isInReach(unit, one)),
    wanted,
  ).filter(({ parent }) => parent && isFor(typeOf(parent)));
  if (members.length === 0) return undefined;
  const bindings = new Map<Declaration | 'self', Value>();
  for (const { parent } of members) if (parent) infer(typeOf(parent), receiver, bindings);
  // A type from outside may have a member of its own by this name.
  const isSure = type !== ANY_TYPE || receiver.kind !== 'outside' || members.every(isInLibrary);
  return declared(members, wanted, { bindings, receiver, isSure });
}

/** Whether it is a property that is not known to hold something that can be called. */
function holdsPlainValue(member: Declaration): boolean {
  const { callsValues, invoker = '' } = unitOf(member).rules;
  const held = callsValues && member.kind === 'field' ? typeOf(member) : undefined;
  const isCalled = (one: Value): boolean =>
    one.kind === 'function' ||
    (one.kind === 'instance' && ownMembers(one.declaration, invoker).length > 0);
  return held?.kind === 'instance' && !ancestorsOf(held).some(isCalled);
}

/** An extension can hide only another extension. */
export function hides(near: Declaration, far: Declaration, bindings: Bindings): boolean {
  return (!has(near, Flag.standIn) || has(far, Flag.standIn)) && overrides(near, far, bindings);
}

/** In a call, a plain property does not hide a method or an extension of its name. */
export function isOutranked(found: readonly Declaration[], wanted: Wanted): boolean {
  return wanted === 'callable' && found.every(holdsPlainValue);
}

/** The extensions of every type compete with whatever is no real method. */
export function rivalsOfAnyType(
  unit: Unit,
  receiver: Value,
  found: readonly Declaration[],
  name: string,
  wanted: Wanted,
): Declared | undefined {
  const mayCompete = isOutranked(found, wanted) || found.every((one) => has(one, Flag.standIn));
  return mayCompete
    ? inExtensions(unit, receiver, ANY_TYPE, name, wanted)?.find(isDeclared)
    : undefined;
}
