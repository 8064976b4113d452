// Whether an argument can be passed for a parameter, as far as the types are known.
import { Flag, has } from '../model/declaration';
import { typeOf } from './evaluate';
import { asFunction } from './generics';
import { ancestorsOf, asAncestor, isPartlyKnown, supertypesOf } from './hierarchy';
import { isArray, isRoot } from './overriding';
import { isInLibrary, unitOf } from './unit';
import {
  isSameType,
  isTypeParameter,
  lastPartOf,
  type Callable,
  type Instance,
  type Outside,
  type Value,
} from './value';

/** `boxed` fits, but a candidate that needs no boxing wins over it. */
export const Fit = { no: 0, maybe: 1, boxed: 2, yes: 3 } as const;

export function worstOf(fits: readonly number[]): number {
  return Math.min(Fit.yes, ...fits);
}

function isPrimitive(value: Value): boolean {
  return value.kind === 'instance' && has(value.declaration, Flag.primitive);
}

/** Whether a type from outside the repository could extend it. */
function isExtensibleOutside(type: Value): boolean {
  if (type.kind !== 'instance') return true;
  return isInLibrary(type.declaration) && !has(type.declaration, Flag.final | Flag.primitive);
}

function fitOfFunction({ declarations: [given] }: Callable, parameter: Value): number {
  if (parameter.kind === 'outside') return Fit.maybe;
  const expected = asFunction(parameter)?.declarations[0];
  if (!expected) return Fit.no;
  if (expected.parent?.kind === 'interface' && unitOf(expected).rules.hasDelegates) return Fit.no;
  // A method that is passed by name may take its receiver as an argument.
  if (given?.name !== '' || has(given, Flag.implicit)) return Fit.maybe;
  return given.parameters.length === expected.parameters.length ? Fit.yes : Fit.no;
}

/** For a type of the library. Kotlin has its own names for some of Java's, such as `Appendable`. */
function mayHaveSupertype({ declaration }: Instance, { name }: Outside): boolean {
  if (has(declaration, Flag.final)) return false;
  return !unitOf(declaration).rules.listsSupertypes || lastPartOf(name).endsWith(declaration.name);
}

function fitOfInstance(argument: Instance, parameter: Value): number {
  const seen = parameter.kind === 'instance' && asAncestor(argument, parameter.declaration);
  if (seen) {
    // Of all type arguments, only an array's is checked.
    const items = isArray(seen) ? [...parameter.bindings] : [];
    const fit = worstOf(
      items.map(([key, item]) => {
        const given = seen.bindings.get(key) ?? item;
        return isPrimitive(given) && !isSameType(given, item) ? Fit.no : fitOf(given, item);
      }),
    );
    return fit === Fit.boxed ? Fit.no : fit;
  }
  if (isPrimitive(argument)) {
    const boxed = isPrimitive(parameter) ? undefined : typeOf(argument.declaration);
    return boxed?.kind === 'instance'
      ? Math.min(Fit.boxed, fitOfInstance(boxed, parameter))
      : Fit.no;
  }
  if (isPrimitive(parameter)) {
    const plain = isInLibrary(argument.declaration) ? typeOf(argument.declaration) : undefined;
    if (plain?.kind === 'instance' && isPrimitive(plain))
      return Math.min(Fit.boxed, fitOfInstance(plain, parameter));
    return isTypeParameter(argument) ? Fit.maybe : Fit.no;
  }
  const unread = ancestorsOf(argument).filter(isPartlyKnown);
  const fits = unread.map((one) => {
    if (one.kind !== 'instance') return fitOf(one, parameter);
    return parameter.kind === 'outside' && mayHaveSupertype(one, parameter) ? Fit.maybe : Fit.no;
  });
  // It may be an argument that could not be inferred.
  return Math.max(isTypeParameter(argument) ? Fit.maybe : Fit.no, ...fits);
}

export function fitOf(argument: Value, parameter: Value): number {
  if (argument.kind === 'either') {
    const fits = argument.values.map((one) => fitOf(one, parameter));
    return Math.max(...fits) === Fit.no ? Fit.no : Math.max(Fit.maybe, worstOf(fits));
  }
  if (parameter.kind === 'either')
    return Math.max(...parameter.values.map((one) => fitOf(argument, one)));
  if (parameter.kind === 'unknown') return Fit.maybe;
  if (isTypeParameter(parameter) || isRoot(parameter)) {
    if (argument.kind === 'function' && isRoot(parameter)) return Fit.no;
    if (
      argument.kind === 'instance' &&
      parameter.kind === 'instance' &&
      argument.declaration === parameter.declaration
    )
      return Fit.yes;
    const bounds = parameter.kind === 'instance' ? supertypesOf(parameter.declaration) : [];
    const fits = bounds
      .filter((bound) => !isTypeParameter(bound))
      .map((bound) => fitOf(argument, bound));
    return worstOf([isPrimitive(argument) ? Fit.boxed : Fit.yes, ...fits]);
  }
  switch (argument.kind) {
    case 'nothing':
      return isPrimitive(parameter) ? Fit.no : Fit.yes;
    case 'function':
      return fitOfFunction(argument, parameter);
    case 'instance':
      return fitOfInstance(argument, parameter);
    case 'outside': {
      const isOurs = parameter.kind === 'instance' && !isInLibrary(parameter.declaration);
      if (argument.reach !== 'typed')
        return argument.reach === 'named' && isOurs ? Fit.no : Fit.maybe;
      const isSame =
        parameter.kind === 'outside' && lastPartOf(parameter.name) === lastPartOf(argument.name);
      return isSame ? Fit.yes : isExtensibleOutside(parameter) ? Fit.maybe : Fit.no;
    }
    default:
      return Fit.maybe;
  }
}
