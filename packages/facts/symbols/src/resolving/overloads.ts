// Chooses among functions of one name, in the order that Java does: first without boxing, then with
// it, then with a variable number of arguments. Where the known types do not decide, it says so.
import { Flag, has, isCallable, type Declaration } from '../model/declaration';
import { SPREAD, TRAILING, type Call, type Site } from '../model/term';
import { Fit, fitOf, worstOf } from './conversions';
import { evaluate, parameterTypes, typeOf } from './evaluate';
import { isDeclared, type Declared, type Meaning } from './meaning';
import { isArray, isSameParameter, overriddenBy, overrides } from './overriding';
import { chooseFunction } from './prototypes';
import { differsInside, isAlike } from './reified';
import { areVariants } from './stand-ins';
import { isInLibrary, unitOf, type Unit } from './unit';
import { isBesideInherited, mayHaveUnreadOverloads } from './unread-overloads';
import {
  isSameType,
  isTypeParameter,
  NOT_KNOWN,
  substitute,
  type Callable,
  type Value,
} from './value';

export interface Choice {
  /** Empty if none can take these arguments. */
  readonly declarations: readonly Declaration[];
  readonly isSure: boolean;
}

interface Candidate {
  readonly declaration: Declaration;
  /** For each argument. */
  readonly types: readonly Value[];
  readonly fit: number;
  readonly phase: number;
  /** For each argument, whether it is of the very type of its parameter. */
  readonly areSame: readonly boolean[];
  /** Whether all of them are. */
  readonly isExact: boolean;
}

/** For each argument, the position of its parameter. Undefined if they cannot be matched. */
export function positionsOf(
  call: Call,
  declaration: Declaration,
  skipped = 0,
): number[] | undefined {
  const { parameters } = declaration;
  const rest = parameters.findIndex(({ arity }) => arity === 'rest');
  // Kotlin can give a rest parameter all its arguments by name, and go on to the next.
  const isRestNamed = rest >= 0 && call.labels[rest - skipped] === parameters[rest]?.name;
  const positions = call.arguments.map((_, at) => {
    const label = call.labels[at] ?? '';
    if (label === TRAILING) return parameters.length - 1;
    const named = parameters.findIndex(({ name }) => name === label);
    if (label !== '' && label !== SPREAD) return named >= 0 ? named : rest;
    return rest >= 0 && !isRestNamed ? Math.min(at + skipped, rest) : at + skipped;
  });
  if (call.labels.includes(SPREAD)) return positions;
  const isGiven = (at: number): boolean =>
    at < skipped || parameters[at]?.arity !== 'required' || positions.includes(at);
  const fits = positions.every((at) => parameters[at]) && parameters.every((_, at) => isGiven(at));
  return fits ? positions : undefined;
}

/** An array can be passed in place of all the arguments of a rest parameter. */
function fitAsArray({ rules }: Unit, argument: Value, item: Value): number {
  if (rules.keepsTypeArguments && argument.kind === 'unknown') return Fit.maybe;
  if (argument.kind !== 'instance' || !isArray(argument)) return Fit.no;
  const [given = NOT_KNOWN] = argument.bindings.values();
  const fit = fitOf(given, item);
  if (rules.keepsTypeArguments && !isAlike(given, item)) return Math.min(fit, Fit.maybe);
  return fit === Fit.boxed ? Fit.no : fit;
}

function candidateOf(
  unit: Unit,
  call: Call,
  callable: Callable,
  declaration: Declaration,
): Candidate[] {
  const positions = positionsOf(call, declaration);
  if (!positions) return [];
  const stated = parameterTypes(declaration);
  const types = positions.map((at) => substitute(stated[at] ?? NOT_KNOWN, callable.bindings));
  const given = call.arguments.map((term) => evaluate(unit, term));
  const fits = given.map((value, at) =>
    call.labels[at] === SPREAD ? Fit.maybe : fitOf(value, types[at] ?? NOT_KNOWN),
  );
  const isVariable = declaration.parameters.at(-1)?.arity === 'rest';
  const whole =
    isVariable && given.length === stated.length
      ? fitAsArray(unit, given.at(-1) ?? NOT_KNOWN, types.at(-1) ?? NOT_KNOWN)
      : Fit.no;
  if (whole !== Fit.no) fits[fits.length - 1] = whole;
  const fit = worstOf(fits);
  if (fit === Fit.no) return [];
  const isExpanded = isVariable && whole === Fit.no;
  const usesDefaults = !isVariable && given.length < stated.length;
  const phase = isExpanded ? 3 : fits.includes(Fit.boxed) ? 2 : usesDefaults ? 1 : 0;
  const isSame = (type: Value, at: number): boolean =>
    !isTypeParameter(type) &&
    isSameType(type, given[at] ?? NOT_KNOWN) &&
    (unit.rules.keepsTypeArguments ? isAlike : isSameParameter)(type, given[at] ?? NOT_KNOWN);
  const areSame = types.map(isSame);
  const isExact = fit === Fit.yes && areSame.every(Boolean);
  return [{ declaration, types, fit, phase, areSame, isExact }];
}

function takesAt({ types }: Candidate, at: number, type: Value): boolean {
  return fitOf(type, types[at] ?? NOT_KNOWN) === Fit.yes;
}

function isAsSpecific(a: Candidate, b: Candidate): boolean {
  return a.types.every((type, at) => takesAt(b, at, type));
}

/** No parameter suits an argument better than one of its own type, however little is known of the other. */
function isAtLeastAsNear(a: Candidate, b: Candidate): boolean {
  return a.types.every((type, at) => a.areSame[at] === true || takesAt(b, at, type));
}

/** Whether `a` wins over `b` whenever both can take the arguments. */
function beats(a: Candidate, b: Candidate): boolean {
  const isExtension = has(b.declaration, Flag.standIn);
  const { keepsTypeArguments, overloadsExtensions } = unitOf(a.declaration).rules;
  // The library of C# gives LINQ's extensions as members, and a repository's own may win over them.
  if (has(a.declaration, Flag.standIn) !== isExtension)
    return isExtension && !(overloadsExtensions && isInLibrary(a.declaration));
  if (keepsTypeArguments && a.types.some((type, at) => differsInside(type, b.types[at] ?? type)))
    return a.isExact && !b.isExact;
  if (a.phase !== b.phase) return a.phase < b.phase;
  if (b.fit === Fit.maybe && (keepsTypeArguments ? a.isExact : isAtLeastAsNear(a, b))) return true;
  if (!isAsSpecific(a, b)) return false;
  // Of two extensions, the generic one may have the nearer receiver.
  const isPlainer =
    !isExtension && a.declaration.typeParameters.length < b.declaration.typeParameters.length;
  return !isAsSpecific(b, a) || (isPlainer && a.declaration.typeParameters.length === 0);
}

function byArguments(unit: Unit, call: Call, callable: Callable): Choice {
  const candidates = callable.declarations.flatMap((one) => candidateOf(unit, call, callable, one));
  const certain = candidates.filter(({ fit }) => fit !== Fit.maybe);
  const left = candidates.filter((one) => !certain.some((rival) => beats(rival, one)));
  const declarations = left.map(({ declaration }) => declaration);
  const [first] = declarations;
  // A prototype and its definition are one function. C# has no such pairs, but overloads that differ in a `?`.
  const isVariant = (one: Declaration): boolean =>
    !unit.rules.keepsTypeArguments &&
    first !== undefined &&
    overrides(one, first) &&
    areVariants(one, first);
  const mayBeInherited = left.some(
    (one) => one.fit === Fit.maybe && isBesideInherited(one.declaration),
  );
  const isOne = declarations.every((one) => one === first || isVariant(one));
  return { declarations, isSure: isOne && !mayBeInherited };
}

/** A type's own method wins over those of the interfaces that are implemented for it from outside. */
function amongImplementations(declarations: readonly Declaration[]): Choice {
  const own = declarations.filter(
    ({ parent }) => parent?.kind !== 'extension' || parent.supertypes.length === 0,
  );
  return own.length > 0
    ? { declarations: own, isSure: true }
    : { declarations, isSure: declarations.length < 2 && declarations.every(hasNoOutsideRival) };
}

/** Where both the type and the interface are from outside, so may other implementations be. */
function hasNoOutsideRival({ parent }: Declaration): boolean {
  if (!parent) return true;
  const types = [typeOf(parent), ...parent.supertypes.map((one) => evaluate(unitOf(parent), one))];
  return types.some((one) => one.kind === 'instance' && !isInLibrary(one.declaration));
}

/** Adds those that can take the call only with the defaults of what they override or implement. */
function withHeirs(call: Call, all: readonly Declaration[], choice: Choice): Choice {
  const isHeir = (one: Declaration): boolean =>
    choice.declarations.length > 0
      ? choice.declarations.some((chosen) => overrides(one, chosen) && areVariants(one, chosen))
      : overriddenBy(one).some((above) => positionsOf(call, above));
  const heirs = all.filter((one) => !positionsOf(call, one) && isHeir(one));
  return { ...choice, declarations: [...choice.declarations, ...heirs] };
}

/** A reference, as in `::pad`, has no arguments to go by. */
function lacksReceiver({ rules }: Unit, { labels }: Call, { parameters }: Declaration): boolean {
  return (
    rules.needsReceivers === true && parameters[0]?.name === 'this' && !labels.includes(SPREAD)
  );
}

/** Without overloading, several are one function: its signatures, or its variants. */
function chooseByStated(unit: Unit, call: Call, callable: Callable): Choice {
  const { declarations } = callable;
  const [first] = declarations;
  if (!first || !unitOf(first).rules.hasOverloads) return amongImplementations(declarations);
  if (unitOf(first).rules.hasPrototypes) return chooseFunction(unit, call, declarations);
  const stated = unit.rules.countsTypeArguments ? call.typeArguments.length : 0;
  const fitting = declarations.filter(
    (one) =>
      positionsOf(call, one) &&
      !lacksReceiver(unit, call, one) &&
      (stated === 0 || one.typeParameters.length === stated),
  );
  const visible = fitting.filter((one) => !has(one, Flag.private) || unitOf(one) === unit);
  const counted = visible.length > 0 ? visible : fitting;
  // An extension that cannot take the arguments gives way to a member that was not read.
  const mayGiveWay =
    unit.rules.overloadsExtensions && counted.some((one) => has(one, Flag.standIn));
  if (counted.length < 2 && !mayGiveWay && !counted.some(mayHaveUnreadOverloads))
    return { declarations: counted, isSure: true };
  const choice = byArguments(unit, call, { ...callable, declarations: counted });
  // The code compiles, so it is our reading of a type that is wrong.
  return choice.declarations.length > 0 ? choice : { declarations: counted, isSure: false };
}

/** Whether all that a name was found to mean is sure to refuse its call. A property cannot be called in its own value. */
export function cannotTake(
  unit: Unit,
  { call, scope }: Site,
  meanings: readonly Meaning[],
): boolean {
  const refuses = (one: Declaration, { bindings }: Declared): boolean => {
    if (!call || !isCallable(one)) return one === scope;
    const callable = { kind: 'function', declarations: [one], bindings } as const;
    return !has(one, Flag.override) && candidateOf(unit, call, callable, one).length === 0;
  };
  return meanings.every(
    (meaning) => isDeclared(meaning) && meaning.declarations.every((one) => refuses(one, meaning)),
  );
}

/** Of one function's several signatures, those that say what this call gives. */
export function signaturesFor(
  unit: Unit,
  call: Call,
  callable: Callable,
  skipped: number,
): readonly Declaration[] {
  const { declarations } = choose(unit, call, callable);
  const signatures = declarations.filter((one) => has(one, Flag.abstract));
  const [first] = signatures;
  if (!first || declarations.length < 2 || unitOf(first).rules.hasOverloads) return declarations;
  const counted = signatures.filter((one) => positionsOf(call, one, skipped));
  return counted.length > 0 ? counted : signatures;
}

export function choose(unit: Unit, call: Call, callable: Callable): Choice {
  const choice = chooseByStated(unit, call, callable);
  return unit.rules.inheritsDefaults ? withHeirs(call, callable.declarations, choice) : choice;
}
