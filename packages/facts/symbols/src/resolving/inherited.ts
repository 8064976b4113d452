// Looks for a member in a type, and then in all that it extends.
import { Flag, has, isCallable, isType, type Declaration } from '../model/declaration';
import { unreadAbove } from './embedding';
import { typeOf } from './evaluate';
import { ANY_TYPE, hides, inExtensions, isOutranked, rivalsOfAnyType } from './extensions';
import { infer } from './generics';
import { ancestorsOf, isPartlyKnown } from './hierarchy';
import { declared, isDeclared, MISSING, OPEN, other, suited } from './meaning';
import type { Meaning, Wanted } from './meaning';
import { inModule } from './modules';
import { ownMembers } from './own-members';
import { rebound } from './rebinding';
import { onOneSide } from './singletons';
import { isInReach } from './stand-ins';
import { unitOf, type Unit } from './unit';
import { isTypeParameter, isVague, lastPartOf } from './value';
import type { Instance, Outside, Value } from './value';

/** A class can have a static and an instance member of one name. */
function onSide(members: readonly Declaration[], isStatic: boolean): readonly Declaration[] {
  const [first] = members;
  if (!first || members.length === 1 || unitOf(first).rules.hasOverloads) return members;
  const same = members.filter((one) => has(one, Flag.static) === isStatic);
  return same.length > 0 ? same : members;
}

/** Where a static member hides none of an instance's, the ancestors before the first that has one on this side. */
function countOnOtherSide(ancestors: readonly Value[], name: string, isStatic: boolean): number {
  const hasIt = (one: Value): boolean =>
    one.kind === 'instance' &&
    ownMembers(one.declaration, name).some((member) => has(member, Flag.static) === isStatic);
  return Math.max(0, ancestors.findIndex(hasIt));
}

/** Whether a specialization may stand in for this type, with a member of its own. */
function hasRival({ rivals, isSelf }: Instance, name: string): boolean {
  return !isSelf && rivals?.some((one) => ownMembers(one, name).length > 0) === true;
}

function isAbstract(member: Declaration): boolean {
  return has(member, Flag.abstract);
}

/** Java's interfaces keep their static methods, and what a Go type is defined as keeps all of its own. */
function isPassedOn(member: Declaration, from: Instance): boolean {
  const { kind, parent } = member;
  if (from.isUnderlying) return parent?.kind !== 'extension';
  const isOfInterface =
    kind === 'method' && has(member, Flag.static) && parent?.kind === 'interface';
  return !(isOfInterface && unitOf(member).rules.namesStatics);
}

function addBindings(
  all: Map<Declaration | 'self', Value>,
  ancestor: Instance,
  members: readonly Declaration[],
): void {
  for (const [key, value] of ancestor.bindings) if (!all.has(key)) all.set(key, value);
  for (const { parent } of members)
    if (parent?.kind === 'extension' && parent.typeParameters.length > 0)
      infer(typeOf(parent), ancestor, all);
}

export function outsideMember(from: Value, name: string): Outside {
  if (from.kind === 'outside') {
    const reach = from.reach === 'named' ? 'named' : 'opaque';
    return { kind: 'outside', name: `${from.name}.${name}`, package: from.package, reach };
  }
  const type = 'declaration' in from ? from.declaration : undefined;
  const path = type ? [unitOf(type).root.name, type.name, name] : [name];
  return { kind: 'outside', name: path.filter(Boolean).join('.'), package: null, reach: 'opaque' };
}

export function notInherited(
  unit: Unit,
  receiver: Value,
  ancestors: readonly Value[],
  name: string,
  wanted: Wanted,
): readonly Meaning[] {
  const unread = ancestors.filter(isPartlyKnown);
  const types = [
    ...unread.flatMap((one) => (one.kind === 'outside' ? lastPartOf(one.name) : [])),
    ANY_TYPE,
  ];
  for (const type of types) {
    const extended = inExtensions(unit, receiver, type, name, wanted);
    if (extended) return extended;
  }
  const [from] = unread;
  if (unread.some(isVague) || isTypeParameter(receiver) || ancestors.some(isTypeParameter))
    return OPEN;
  return from ? other(outsideMember(from, name), receiver) : MISSING;
}

export function inherited(
  unit: Unit,
  receiver: Value,
  self: Instance,
  name: string,
  wanted: Wanted,
): readonly Meaning[] {
  const { hasOverloads, isDynamic, hasSingletons, separatesStatics, sharing } = unitOf(
    self.declaration,
  ).rules;
  if (hasSingletons) return onOneSide(receiver, self, name, wanted);
  const ancestors = ancestorsOf(self);
  const bindings = new Map<Declaration | 'self', Value>([['self', self]]);
  let found: Declaration[] = [];
  let isSure = true;
  let isLaidOver = false;
  let unread: readonly Value[] = [];
  const passed = separatesStatics ? countOnOtherSide(ancestors, name, receiver.kind === 'type') : 0;
  for (const [at, ancestor] of ancestors.entries()) {
    // As with `{ ...module }`.
    if (ancestor.kind === 'module') {
      const spread = inModule(unit, ancestor.path, name, wanted);
      if (spread.some(isDeclared)) return spread;
      continue;
    }
    if (ancestor.kind !== 'instance') {
      // A base class that was not read comes first, and may have such a member too.
      isSure &&= !isDynamic || found.length > 0;
      // In `{ ...defaults, ...given }`, the member may be that of anything.
      isLaidOver ||= isDynamic && found.length === 0 && !isType(self.declaration);
      continue;
    }
    const all = at < passed ? [] : ownMembers(ancestor.declaration, name);
    if (all.length === 0) continue;
    const own = all.filter(
      (one) => isInReach(unit, one) && (at === 0 || isPassedOn(one, ancestor)),
    );
    const named = suited(own, wanted);
    const members = onSide(named, receiver.kind === 'type');
    if (members.length === 0) continue;
    // As with `{ run() {}, ...other }`. A field there already has the types of both.
    const replaced =
      isDynamic && members.some(isCallable) && rebound(ancestor.declaration, members, name, wanted);
    if (replaced) return replaced;
    addBindings(bindings, ancestor, members);
    isSure &&= !hasRival(ancestor, name);
    if (sharing === 'folder') unread = unreadAbove(self.declaration, ancestor.declaration, name);
    const nearer = isOutranked(found, wanted) && members.some(isCallable) ? [] : found;
    const isNew = (one: Declaration): boolean =>
      nearer.length === 0 ||
      !hasOverloads ||
      (isCallable(one) && !nearer.some((near) => hides(near, one, bindings)));
    found = [...found, ...members.filter(isNew)];
    // A trait's abstract method only asks for one that the class has or inherits.
    if (ancestor.declaration.kind === 'trait' && members.every(isAbstract)) continue;
    if (!hasOverloads || !(found.some(isCallable) || isOutranked(found, wanted))) break;
  }
  if (found.length === 0) return notInherited(unit, receiver, ancestors, name, wanted);
  const rivals = rivalsOfAnyType(unit, receiver, found, name, wanted);
  for (const [key, value] of rivals?.bindings ?? []) bindings.set(key, value);
  if (rivals) found = [...(isOutranked(found, wanted) ? [] : found), ...rivals.declarations];
  const meanings = declared(found, wanted, { bindings, receiver, isSure });
  if (isLaidOver) return [...meanings, ...OPEN];
  if (unread.length === 0) return meanings;
  return [...meanings, ...unread.flatMap((one) => other(outsideMember(one, name), receiver))];
}
