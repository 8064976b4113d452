// The ways in which a site can mean a definition of its name, though it did not resolve to it.
import { Flag, has, isCallable, isType, type Declaration } from '../model/declaration';
import type { Rules } from '../model/rules';
import { isSite, type Term } from '../model/term';
import { isBesideArgument } from './beside-arguments';
import { descendantsOf } from './descendants';
import { evaluate, typeOf } from './evaluate';
import { ancestorsOf, asAncestor, ownerOf } from './hierarchy';
import { isDeclared, type Meaning } from './meaning';
import { positionsOf } from './overloads';
import { isInSpecialization, mayReceive, overriddenBy, overrides } from './overriding';
import type { Resolution } from './resolution';
import { isInReach, standInFor } from './stand-ins';
import { meansTwinOf } from './twins';
import { isInLibrary, unitOf, type Unit } from './unit';
import { instanceOf, type Value } from './value';

/** A namespace, or the start of a path: a macro or a `#[cfg]` can hide where that leads. */
function mayHoldFunctions(unit: Unit, qualifier: Term): boolean {
  const { kind } = evaluate(unit, qualifier);
  const named = qualifier.op === 'first' ? qualifier.terms.at(-1) : qualifier;
  const isPath = named !== undefined && isSite(named) && named.use === 'type';
  return kind === 'namespace' || (isPath && (kind === 'unknown' || kind === 'module'));
}

/** Whether a site of which nothing is known could mean this definition. */
function couldMean({ unit, site }: Resolution, target: Declaration): boolean {
  const home = unitOf(target);
  if (home.rules.family !== unit.rules.family) return false;
  if (site.op === 'loose') return !has(target, Flag.local) || home === unit;
  if (has(target, Flag.local)) return false;
  const { isDynamic, separatesMethods, hasImplicitReceiver } = home.rules;
  if ((site.use === 'type' || site.use === 'import_from') && !isType(target)) return false;
  if (
    separatesMethods &&
    unit.rules.separatesMethods &&
    target.kind !== 'constructor' &&
    !isType(target) &&
    site.use !== 'import'
  ) {
    const { callsValues, readsMethods } = unit.rules;
    const mayCross = isCallable(target) ? readsMethods && site.use === 'read' : callsValues;
    if (isCallable(target) !== (site.use === 'call') && !mayCross) return false;
  }
  if (
    !isDynamic &&
    !home.rules.hasPrototypes &&
    site.call &&
    isCallable(target) &&
    !has(target, Flag.takesReceiver) &&
    !positionsOf(site.call, target)
  )
    return false;
  // A name that is not found is mostly a function of the system's, and no field of a C struct.
  if (
    home.rules.hasPrototypes &&
    site.op === 'name' &&
    site.use === 'call' &&
    target.kind === 'field'
  )
    return false;
  if (ownerOf(target)) return site.op === 'member' || hasImplicitReceiver;
  if (site.op === 'member' && mayHoldFunctions(unit, site.of)) return true;
  if (site.op === 'name') return true;
  // Where modules are values, an unknown receiver may be one. But nearly all of them have a `default`.
  if (isDynamic && !separatesMethods)
    return has(target, Flag.shared | Flag.exported) && target.name !== 'default';
  return site.use === 'import' && has(target, Flag.shared);
}

/** With several bases, `super` goes on to whatever comes next among those of a subclass. */
function mayComeAfter(type: Declaration, target: Declaration): boolean {
  const owner = ownerOf(target);
  if (!owner || !unitOf(type).rules.hasManyBases || asAncestor(instanceOf(type), owner))
    return false;
  return descendantsOf(type).some((heir) => {
    const order = ancestorsOf(instanceOf(heir)).map(
      (one) => one.kind === 'instance' && one.declaration,
    );
    return order.indexOf(owner) > order.indexOf(type);
  });
}

function delegates(receiver: Value): boolean {
  const types = receiver.kind === 'instance' ? ancestorsOf(receiver) : [];
  return types.some((one) => one.kind === 'instance' && has(one.declaration, Flag.delegates));
}

/** The member of an interface that a struct embeds, or that a class delegates, is dispatched on another value. */
function receiversOf(meaning: Meaning, { isStructural, isDynamic }: Rules): Value[] {
  if (!('receiver' in meaning) || !meaning.receiver) return [];
  const embeds = isStructural && !isDynamic;
  if (!embeds && !delegates(meaning.receiver)) return [meaning.receiver];
  const embedded = isDeclared(meaning)
    ? meaning.declarations.flatMap(({ parent }) =>
        parent?.kind === 'interface' ? instanceOf(parent) : [],
      )
    : [meaning.value];
  return [meaning.receiver, ...embedded];
}

function mayDispatchTo(
  { unit, site, meanings, targets }: Resolution,
  target: Declaration,
): boolean {
  if (site.use === 'import') return false;
  if (site.op === 'member' && site.of.op === 'super')
    return mayComeAfter(site.of.declaration, target);
  return meanings.some((meaning) => {
    if (!receiversOf(meaning, unit.rules).some((one) => mayReceive(one, target))) return false;
    if (!unitOf(target).rules.hasOverloads || isInSpecialization(target)) return true;
    const standsIn = (above: Declaration): boolean =>
      isDeclared(meaning) &&
      (above.parent !== target.parent || !unitOf(target).rules.keepsTypeArguments) &&
      overrides(target, above, meaning.bindings);
    if (
      overriddenBy(target).some((above) => targets.has(above)) ||
      [...targets.keys()].some(standsIn)
    )
      return true;
    const isUnread = !isDeclared(meaning) || meaning.declarations.every(isInLibrary);
    return isUnread && (!site.call || positionsOf(site.call, target) !== undefined);
  });
}

function isValue(receiver: Value | undefined): boolean {
  return receiver !== undefined && (receiver.kind !== 'outside' || receiver.reach !== 'named');
}

/** On some platform, Kotlin's `expect class` can be another name for a type from outside. */
function isOnlyOurs(type: Declaration): boolean {
  if (isInLibrary(type)) return false;
  const isItsAlias = (one: Declaration): boolean =>
    one.name === type.name && has(one, Flag.alias) && has(one, Flag.open);
  const homes = has(type, Flag.open) ? unitOf(type).program.defining(type.name) : [];
  return !homes.some((home) => home.load().declarations.some(isItsAlias));
}

/** Nothing was found, but a receiver from outside may have supertypes that the target extends. */
function mayExtend(resolution: Resolution, target: Declaration): boolean {
  const { unit, meanings, targets } = resolution;
  const { parent } = target;
  if (targets.size > 0 || !parent || (!isCallable(target) && !has(target, Flag.standIn)))
    return false;
  const extended = parent.kind === 'extension' ? typeOf(parent) : undefined;
  const isOurs = (): boolean => extended?.kind === 'instance' && isOnlyOurs(extended.declaration);
  const isAdded =
    has(target, Flag.standIn) ||
    (unit.rules.implementsOutside === true &&
      (parent.kind === 'interface' || (extended !== undefined && extended.kind !== 'instance')));
  const mayReach = (meaning: Meaning): boolean =>
    meaning.kind === 'other' && (has(target, Flag.standIn) || isValue(meaning.receiver));
  return isAdded && meanings.some(mayReach) && !isOurs() && couldMean(resolution, target);
}

/** A C# project's settings can open a class for all of its files, so a name that was not found may be a static member. */
function mayBeOpened(resolution: Resolution, target: Declaration): boolean {
  const { unit, site, targets } = resolution;
  const { hasGlobals, bindsAllNames } = unit.rules;
  const isOffered = has(target, Flag.static) && has(target, Flag.exported);
  const isUnbound = site.op === 'name' && targets.size === 0;
  return (
    Boolean(hasGlobals && bindsAllNames) && isOffered && isUnbound && couldMean(resolution, target)
  );
}

/** A macro can stand in for a function on one platform only. */
function isHiddenByMacro(resolution: Resolution, target: Declaration): boolean {
  const { unit, targets } = resolution;
  if (!unit.rules.hasPrototypes || target.kind !== 'function' || targets.size === 0) return false;
  return [...targets.keys()].every(({ kind }) => kind === 'macro') && couldMean(resolution, target);
}

/** As with `{ run }`, and a call of `.run()` on that. */
function isHeldBy({ targets }: Resolution, target: Declaration): boolean {
  return [...targets.keys()].some((holder) => {
    const value = holder.kind === 'field' && isCallable(target) ? typeOf(holder) : undefined;
    return value?.kind === 'function' && value.declarations.includes(target);
  });
}

/** It names the target, but no overload takes its arguments: as when a parameter has just been added. */
function isOutdatedCall({ site, meanings, targets }: Resolution, target: Declaration): boolean {
  if (!site.call || !isCallable(target) || [...targets.keys()].some(isCallable)) return false;
  const named = target.kind === 'constructor' ? ownerOf(target) : target;
  return meanings.some((one) => isDeclared(one) && one.declarations.some((it) => it === named));
}

/** What looks like text or a list may be more, as when a subclass returns something else from the same method. */
function isMisread({ unit, site, meanings }: Resolution): boolean {
  const { builtinMethods } = unit.rules;
  if (!builtinMethods || site.use !== 'call' || builtinMethods.includes(site.name)) return false;
  // A literal, or a type that is stated, leaves no doubt.
  if (site.op !== 'member' || site.of.op === 'builtin' || site.name.startsWith('__')) return false;
  const isOnBuiltin = (one: Meaning): boolean =>
    one.kind === 'other' &&
    one.receiver?.kind === 'instance' &&
    isInLibrary(one.receiver.declaration);
  return meanings.some(isOnBuiltin);
}

/** What `declare module 'a'` holds describes a package, or is merged with a type that the module has. */
function isInModuleDeclaration(
  { site, targets, outside }: Resolution,
  target: Declaration,
): boolean {
  const isMerged = target.kind === 'interface' && [...targets.keys()].some(isType);
  const isOfPackage = outside !== undefined && outside.package !== null;
  if ((!isMerged && !isOfPackage) || has(target, Flag.local)) return false;
  let block = target.parent;
  while (block && (block.kind !== 'module' || block.name !== '')) block = block.parent;
  return block !== undefined && (target.parent === block || site.op === 'member');
}

export function isPossible(resolution: Resolution, target: Declaration): boolean {
  const standIn = standInFor(target);
  const forms = standIn && isInReach(resolution.unit, standIn) ? [target, standIn] : [target];
  const isOpen = resolution.isOpen || isMisread(resolution);
  return (
    forms.some((one) => (isOpen && couldMean(resolution, one)) || mayExtend(resolution, one)) ||
    isOutdatedCall(resolution, target) ||
    mayBeOpened(resolution, target) ||
    isHiddenByMacro(resolution, target) ||
    isInModuleDeclaration(resolution, target) ||
    meansTwinOf(resolution, target) ||
    isBesideArgument(resolution.unit, resolution.site, target) ||
    mayDispatchTo(resolution, target) ||
    isHeldBy(resolution, target)
  );
}
