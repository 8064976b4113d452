// What type parameters stand for: by stated type arguments, or as the arguments of a call suggest.
import { Flag, has, isCallable, type Declaration } from '../model/declaration';
import { evaluate, parameterTypes, typeOf } from './evaluate';
import { ancestorsOf, asAncestor } from './hierarchy';
import { isRoot } from './overriding';
import { childrenOf, unitOf } from './unit';
import { alternativesOf, anyOf, instanceOf, isTypeParameter, NOT_KNOWN, substitute } from './value';
import type { Bindings, Callable, Value } from './value';

const DEEPEST = 5;

export function bindingsFor(
  generic: Declaration,
  given: readonly Value[],
): Map<Declaration | 'self', Value> {
  const bindings = new Map<Declaration | 'self', Value>();
  const unit = unitOf(generic);
  generic.typeParameters.slice(0, given.length).forEach((term, at) => {
    const parameter = evaluate(unit, term);
    if ('declaration' in parameter) bindings.set(parameter.declaration, given[at] ?? NOT_KNOWN);
  });
  return bindings;
}

/** A value of the type that this value names. */
export function instantiate(type: Value, given: readonly Value[] = []): Value {
  switch (type.kind) {
    case 'type': {
      const { declaration } = type;
      const bindings = given.length > 0 ? bindingsFor(declaration, given) : type.bindings;
      if (has(declaration, Flag.alias)) return substitute(typeOf(declaration), bindings);
      const made = instanceOf(declaration, bindings);
      return type.isSelf && given.length === 0 ? { ...made, isSelf: true } : made;
    }
    case 'function':
      // A function that JavaScript constructs.
      return type.declarations[0] ? instanceOf(type.declarations[0]) : NOT_KNOWN;
    case 'outside':
      return type.reach === 'named' ? { ...type, reach: 'typed' } : NOT_KNOWN;
    case 'either':
      return anyOf(type.values.map((one) => instantiate(one, given)));
    default:
      return NOT_KNOWN;
  }
}

/** A function type; or the one abstract method of an interface, which a lambda implements. */
export function asFunction(value: Value): Callable | undefined {
  if (value.kind === 'function') return value;
  if (value.kind === 'either' || value.kind === 'both')
    return value.values.map(asFunction).find((one) => one !== undefined);
  if (value.kind !== 'instance') return undefined;
  const { invoker, isDynamic } = unitOf(value.declaration).rules;
  const isClass = value.declaration.kind === 'class';
  const isIt = (one: Declaration): boolean =>
    isCallable(one) &&
    (one.name === invoker ||
      (!isDynamic && !isClass && has(one, Flag.abstract) && one.parent?.kind === 'interface'));
  for (const ancestor of ancestorsOf(value)) {
    if (ancestor.kind === 'function') return ancestor;
    if (ancestor.kind !== 'instance' || isRoot(ancestor)) continue;
    const declarations = childrenOf(ancestor.declaration)
      .filter(isIt)
      .slice(0, isDynamic ? undefined : 1);
    if (declarations.length > 0)
      return { kind: 'function', declarations, bindings: ancestor.bindings };
  }
  return undefined;
}

export function takenBy({ declarations: [first], bindings }: Callable, position: number): Value {
  const types = first ? parameterTypes(first) : [];
  const isRest = first?.parameters.at(-1)?.arity === 'rest';
  return substitute(types[position] ?? (isRest ? types.at(-1) : undefined) ?? NOT_KNOWN, bindings);
}

function givenBy({ declarations: [first], bindings }: Callable): Value {
  return first ? substitute(typeOf(first), bindings) : NOT_KNOWN;
}

export function mentionsParameters(value: Value, bound: Bindings, depth = 0): boolean {
  if (depth > DEEPEST) return false;
  if (isTypeParameter(value)) return !bound.has(value.declaration);
  if (value.kind === 'function') return true;
  if (value.kind === 'type') return value.declaration.kind === 'type_parameter';
  if (value.kind === 'instance' && value.declaration.kind === 'object') return true;
  const parts =
    'values' in value ? value.values : 'bindings' in value ? [...value.bindings.values()] : [];
  return parts.some((part) => mentionsParameters(part, bound, depth + 1));
}

/** Adds to `bindings` what makes `stated` fit `actual`. */
export function infer(
  stated: Value,
  actual: Value,
  bindings: Map<Declaration | 'self', Value>,
  depth = 0,
): void {
  if (depth > DEEPEST || actual.kind === 'unknown' || actual.kind === 'nothing') return;
  const inner = (a: Value, b: Value): void => infer(a, b, bindings, depth + 1);
  if (isTypeParameter(stated)) {
    const isItself = actual.kind === 'instance' && actual.declaration === stated.declaration;
    if (!bindings.has(stated.declaration) && !isItself) bindings.set(stated.declaration, actual);
  } else if (stated.kind === 'either' || stated.kind === 'both') {
    // In `T | Promise<T>`, a promise is not the T.
    for (const one of stated.values.toSorted(
      (a, b) => Number(isTypeParameter(a)) - Number(isTypeParameter(b)),
    ))
      inner(one, actual);
  } else if (stated.kind === 'tuple' && actual.kind === 'tuple') {
    stated.values.forEach((one, at) => inner(one, actual.values[at] ?? NOT_KNOWN));
  } else if (stated.kind === 'type') {
    inner(instanceOf(stated.declaration), instantiate(actual));
  } else if (actual.kind === 'function' || stated.kind === 'function') {
    const expected = asFunction(stated);
    const given = actual.kind === 'type' ? undefined : asFunction(actual);
    if (expected && mentionsParameters(givenBy(expected), bindings))
      inner(givenBy(expected), given ? givenBy(given) : instantiate(actual));
  } else if (stated.kind === 'instance' && stated.bindings.size > 0) {
    for (const one of alternativesOf(actual)) {
      const seen = one.kind === 'instance' ? asAncestor(one, stated.declaration) : undefined;
      for (const [key, value] of stated.bindings)
        inner(value, seen?.bindings.get(key) ?? NOT_KNOWN);
    }
  }
}

/** After `infer`: a type parameter for which only null was given, or returned, stands for nothing. */
export function inferNothing(
  stated: Value,
  actual: Value,
  bindings: Map<Declaration | 'self', Value>,
): void {
  const areFunctions = stated.kind === 'function' && actual.kind === 'function';
  const given = areFunctions ? givenBy(actual) : actual;
  if (given.kind !== 'nothing') return;
  for (const one of alternativesOf(areFunctions ? givenBy(stated) : stated))
    if (isTypeParameter(one) && !bindings.has(one.declaration))
      bindings.set(one.declaration, given);
}
