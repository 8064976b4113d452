// What `receiver.name` means.
import { Flag, has, isCallable, isType, type Declaration } from '../model/declaration';
import { unreadAbove } from './embedding';
import { evaluate, typeOf } from './evaluate';
import { ANY_TYPE, hides, inExtensions, isOutranked, rivalsOfAnyType } from './extensions';
import { bindingsFor, infer } from './generics';
import { ancestorsOf, containersOf, isPartlyKnown } from './hierarchy';
import { declared, isDeclared, MISSING, OPEN, other, suited } from './meaning';
import type { Meaning, Wanted } from './meaning';
import { inModule, inNamespace } from './modules';
import { ARRAY } from './overriding';
import { rebound } from './rebinding';
import { onOneSide } from './singletons';
import { isInReach } from './stand-ins';
import { childrenNamed, childrenOf, isInLibrary, unitOf, type Unit } from './unit';
import {
  alternativesOf,
  anyOf,
  instanceOf,
  isTypeParameter,
  isVague,
  lastPartOf,
  UNBOUND,
} from './value';
import type { Bindings, Instance, Outside, Value } from './value';

/** A Ruby module can be opened in thousands of files, so the members of a type with more parts are kept. */
const FEW_PARTS = 8;
const kept = new WeakMap<readonly Declaration[], Map<string, Declaration[]>>();

export function ownMembers(type: Declaration, name: string): Declaration[] {
  const containers = containersOf(type);
  // Most types that are asked are of one part, and lack the member.
  if (containers.length === 1 && containers[0] === type && childrenNamed(type, name).length === 0)
    return [];
  const find = (): Declaration[] =>
    containers.flatMap((container) =>
      childrenNamed(container, name).filter(({ kind }) => kind !== 'type_parameter'),
    );
  if (containers.length <= FEW_PARTS) return find();
  const byName = kept.get(containers) ?? new Map<string, Declaration[]>();
  const members = byName.get(name) ?? find();
  kept.set(containers, byName.set(name, members));
  return members;
}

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

function notInherited(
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

function inherited(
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
  if (unread.length === 0) return meanings;
  return [...meanings, ...unread.flatMap((one) => other(outsideMember(one, name), receiver))];
}

function isOurs(meaning: Meaning): boolean {
  return isDeclared(meaning) && !meaning.declarations.every(isInLibrary);
}

/** Code narrows a value before it uses a member that only some of its types have. */
function inEither(meanings: readonly Meaning[]): readonly Meaning[] {
  const lacks = (one: Meaning): boolean =>
    one.kind === 'missing' || (one.kind === 'other' && one.receiver?.kind !== 'outside');
  if (meanings.some(isOurs)) return meanings.filter((one) => !lacks(one));
  return meanings.some(isDeclared) ? meanings.filter(({ kind }) => kind !== 'missing') : meanings;
}

/** What the repository may have put on the global object: a script's own names, and what it adds to that object's type. */
function amongGlobals(unit: Unit, name: string, wanted: Wanted): readonly Meaning[] {
  const namespaces = unit.program.namespaces(unit.rules);
  const types = namespaces.shared('', unit.rules.globalType ?? '');
  const own = namespaces.shared('', name).filter((one) => has(one, Flag.global));
  const found = [...own, ...types.flatMap((one) => ownMembers(one, name))];
  return found
    .filter((one) => !isInLibrary(one))
    .flatMap((one) => declared([one], wanted, { isSure: false }));
}

/** As in `T extends Cart | Box`, which makes a value one of those and not both. */
function unionBounding({ declaration }: Instance): Value | undefined {
  const [bound] = declaration.kind === 'type_parameter' ? declaration.supertypes : [];
  const value = bound && evaluate(unitOf(declaration), bound);
  return value?.kind === 'either' && !value.values.some(isTypeParameter) ? value : undefined;
}

/** `Unwrap<Cart[]>` may be a cart too. */
function partsOf(value: Value): Value[] {
  const isContainer = value.kind === 'instance' && isInLibrary(value.declaration);
  return isContainer ? [...value.bindings.values()] : [value];
}

function inWrapped(unit: Unit, { wraps }: Outside, name: string, wanted: Wanted): Meaning[] {
  const parts = wraps ? alternativesOf(wraps).flatMap(partsOf) : [];
  return parts.flatMap((part) => memberOf(unit, part, name, wanted).filter(isOurs));
}

export function memberOf(
  unit: Unit,
  receiver: Value,
  name: string,
  wanted: Wanted,
): readonly Meaning[] {
  switch (receiver.kind) {
    case 'instance': {
      const union = unionBounding(receiver);
      if (union) return memberOf(unit, union, name, wanted);
      const meanings = inherited(unit, receiver, receiver, name, wanted);
      if (!receiver.isGuess) return meanings;
      // A guess that lacks the member was wrong, and one that has it makes nothing sure.
      return meanings.some(isOurs) ? [...meanings, ...OPEN] : MISSING;
    }
    case 'type':
      return inherited(unit, receiver, { ...receiver, kind: 'instance' }, name, wanted);
    case 'function': {
      const members = receiver.declarations.flatMap((one) => ownMembers(one, name));
      return members.length > 0 ? declared(members, wanted, { receiver }) : MISSING;
    }
    case 'module':
      return inModule(unit, receiver.path, name, wanted);
    case 'namespace':
      return inNamespace(unit, receiver.key, name, wanted);
    case 'outside': {
      const value = outsideMember(receiver, name);
      if (receiver.reach === 'opaque') return [{ kind: 'open', value }];
      if (receiver.package === null && unit.rules.globalObjects?.includes(receiver.name))
        return [...amongGlobals(unit, name, wanted), ...other({ ...value, reach: 'opaque' })];
      if (receiver.reach === 'named')
        return (
          inExtensions(unit, receiver, lastPartOf(receiver.name), name, wanted) ??
          other(
            name === 'default' || name === '=' ? receiver : value,
            // `Display::fmt(value)` is dispatched on its argument.
            unit.rules.implementsOutside ? receiver : undefined,
          )
        );
      return [
        ...inWrapped(unit, receiver, name, wanted),
        ...notInherited(unit, receiver, [receiver], name, wanted),
      ];
    }
    case 'either':
      return inEither(receiver.values.flatMap((one) => memberOf(unit, one, name, wanted)));
    case 'both': {
      const all = receiver.values.map((one) => memberOf(unit, one, name, wanted));
      return (
        all.find((some) => some.some(isDeclared)) ?? all.find((some) => some !== MISSING) ?? MISSING
      );
    }
    case 'tuple': {
      const array = unit.program.builtin(unit, ARRAY);
      const bindings = array && bindingsFor(array, [anyOf(receiver.values)]);
      return array ? memberOf(unit, instanceOf(array, bindings), name, wanted) : MISSING;
    }
    default:
      return OPEN;
  }
}

/** A type's own constructors, or else those that it inherits. */
export function constructorsOf(
  type: Declaration,
  given: Bindings = UNBOUND,
): { declarations: Declaration[]; bindings: Bindings } {
  const inherits = !unitOf(type).rules.hasOverloads;
  if (!isType(type)) return { declarations: [], bindings: given };
  for (const ancestor of inherits
    ? ancestorsOf(instanceOf(type, given))
    : [instanceOf(type, given)]) {
    if (ancestor.kind !== 'instance') break;
    const declarations = containersOf(ancestor.declaration)
      .flatMap(childrenOf)
      .filter(({ kind }) => kind === 'constructor');
    if (declarations.length > 0) return { declarations, bindings: ancestor.bindings };
  }
  return { declarations: [], bindings: given };
}
