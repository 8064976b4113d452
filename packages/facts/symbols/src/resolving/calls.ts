// What a call gives, and what it expects of its arguments.
import { Flag, has, type Declaration } from '../model/declaration';
import { NO_ARGUMENTS, SPREAD, UNKNOWN, type Call } from '../model/term';
import { evaluate, parameterTypes, typeOf } from './evaluate';
import {
  asFunction,
  bindingsFor,
  infer,
  inferNothing,
  instantiate,
  mentionsParameters,
} from './generics';
import { ancestorsOf } from './hierarchy';
import { wholeOf } from './modules';
import { positionsOf, signaturesFor } from './overloads';
import { isArray } from './overriding';
import { constructorsOf } from './own-members';
import { unitOf, type Unit } from './unit';
import { alternativesOf, anyOf, isSameType, isTypeParameter, NOT_KNOWN, substitute } from './value';
import type { Bindings, Callable, Instance, Outside, Value } from './value';

function takesReceiver({ declarations: [first], bindings }: Callable): boolean {
  return (
    first !== undefined &&
    has(first, Flag.takesReceiver) &&
    (bindings.has('self') || first.kind === 'constructor')
  );
}

/** With `before`, that argument and all lambdas are left out, since their types wait for the result. */
function bindingsAt(
  unit: Unit,
  call: Call,
  callable: Callable,
  declaration: Declaration,
  needed: Value,
  before?: number,
): Bindings {
  if (!mentionsParameters(needed, callable.bindings)) return callable.bindings;
  const stated = call.typeArguments.map((term) => evaluate(unit, term));
  const bindings = new Map([...callable.bindings, ...bindingsFor(declaration, stated)]);
  const types = parameterTypes(declaration);
  const skipped = Number(takesReceiver(callable));
  if (skipped > 0) infer(types[0] ?? NOT_KNOWN, bindings.get('self') ?? NOT_KNOWN, bindings);
  const pending = (positionsOf(call, declaration, skipped) ?? []).flatMap((position, at) => {
    const type = types[position];
    const term = call.arguments[at];
    if (!type || !term || at === before || !mentionsParameters(type, bindings)) return [];
    const value = evaluate(unit, term);
    // In Go, the results of one call can be the arguments of another.
    const isSpread = value.kind === 'tuple' && call.labels[at + 1] === SPREAD;
    // In Java, an array can be all the arguments of a rest parameter.
    const isAll =
      declaration.parameters[position]?.arity === 'rest' &&
      unit.rules.hasOverloads &&
      isArray(value) &&
      call.arguments.length === types.length;
    const [first = NOT_KNOWN] = isSpread
      ? value.values
      : isAll && 'bindings' in value
        ? value.bindings.values()
        : [value];
    return { type, value: first };
  });
  const values = pending.filter(({ value }) => value.kind !== 'function');
  for (const { type } of values) {
    // In `pick(a, b)`, one type parameter stands for both.
    const alike = values.filter(
      (one) => one.type === type || (isTypeParameter(type) && isSameType(one.type, type)),
    );
    infer(type, anyOf(alike.map(({ value }) => value)), bindings);
  }
  if (before !== undefined) return bindings;
  for (const { type, value } of pending)
    if (value.kind === 'function') infer(type, value, bindings);
  for (const { type, value } of pending) inferNothing(type, value, bindings);
  return bindings;
}

function returnedBy(unit: Unit, call: Call, callable: Callable): Value {
  const signatures = signaturesFor(unit, call, callable, Number(takesReceiver(callable)));
  if (signatures.length === 0) return NOT_KNOWN;
  return anyOf(
    signatures.map((one) => {
      const returned = typeOf(one);
      return substitute(returned, bindingsAt(unit, call, callable, one, returned));
    }),
  );
}

export function constructorFor(type: Value): Callable | undefined {
  const made = instantiate(type);
  if (made.kind !== 'instance') return undefined;
  return { kind: 'function', ...constructorsOf(made.declaration, made.bindings) };
}

/** `ForeignKey(Cart)`, `Lazy(make_cart)` and `Proxy(cart)` may each stand for a cart. */
function wrappedBy(unit: Unit, call: Call): Value {
  const given = evaluate(unit, call.arguments[0] ?? UNKNOWN);
  const isMaker = given.kind === 'type' || given.kind === 'function';
  return isMaker ? resultOf(unit, NO_ARGUMENTS, given) : given;
}

function isFactory({ rules: { factoryPackages } }: Unit, made: Instance): boolean {
  if (!factoryPackages) return false;
  return ancestorsOf(made).some(
    (one) =>
      one.kind === 'outside' &&
      one.name.endsWith('Factory') &&
      factoryPackages.includes(one.package ?? ''),
  );
}

function constructed(unit: Unit, call: Call, type: Value): Value {
  const made = instantiate(
    type,
    call.typeArguments.map((term) => evaluate(unit, term)),
  );
  if (made.kind === 'outside' && unit.rules.isDynamic)
    return { ...made, wraps: wrappedBy(unit, call) };
  if (made.kind === 'instance' && isFactory(unit, made)) return NOT_KNOWN;
  if (made.kind !== 'instance' || made.bindings.size > 0) return made;
  const { typeParameters } = made.declaration;
  const callable = typeParameters.length > 0 ? constructorFor(type) : undefined;
  const [chosen] = callable
    ? signaturesFor(unit, call, callable, Number(takesReceiver(callable)))
    : [];
  if (!callable || !chosen) return made;
  const own = typeParameters.map((term) => instantiate(evaluate(unitOf(made.declaration), term)));
  return {
    ...made,
    bindings: bindingsAt(unit, call, callable, chosen, { kind: 'tuple', values: own }),
  };
}

function resultFromOutside(unit: Unit, call: Call, callee: Outside): Value {
  // Where a class is called like a function, only its capital tells.
  const isClass =
    callee.reach === 'named' &&
    unit.rules.callsClasses &&
    /(?:^|\.)[A-Z]\w*[a-z]\w*$/.test(callee.name);
  if (!isClass) return { ...callee, name: `${callee.name}()`, reach: 'opaque' };
  return constructed(unit, call, callee);
}

export function resultOf(unit: Unit, call: Call, callee: Value): Value {
  if (callee.kind === 'either') return anyOf(callee.values.map((one) => resultOf(unit, call, one)));
  if (callee.kind === 'module') {
    const whole = wholeOf(unit, callee.path);
    return whole.kind === 'module' ? NOT_KNOWN : resultOf(unit, call, whole);
  }
  if (call.op === 'new' || callee.kind === 'type') return constructed(unit, call, callee);
  if (callee.kind === 'outside') return resultFromOutside(unit, call, callee);
  const callable = asFunction(callee);
  return callable ? returnedBy(unit, call, callable) : NOT_KNOWN;
}

export function expectedBy(unit: Unit, call: Call, position: number): Value {
  const callee = evaluate(unit, call.of);
  const callable = callee.kind === 'type' ? constructorFor(callee) : asFunction(callee);
  if (!callable) return NOT_KNOWN;
  const skipped = Number(takesReceiver(callable));
  const types = signaturesFor(unit, call, callable, skipped).map((one) => {
    // JavaScript lets a call have more arguments than parameters.
    const at = positionsOf(call, one, skipped)?.[position] ?? position + skipped;
    const type = parameterTypes(one)[at] ?? NOT_KNOWN;
    return substitute(type, bindingsAt(unit, call, callable, one, type, position));
  });
  // Of many signatures, those that take a function are the ones that a lambda can be for.
  const functions = types.length > 1 ? types.flatMap(alternativesOf).filter(asFunction) : [];
  const argument = call.arguments[position];
  const isLambda =
    argument?.op === 'declared' && argument.declaration.kind === 'function' && functions.length > 0;
  // `anyOf` would take `Action<A>` and `Action<B>` for one type.
  if (isLambda && unit.rules.keepsTypeArguments) return { kind: 'either', values: functions };
  return types.length > 0 ? anyOf(isLambda ? functions : types) : NOT_KNOWN;
}
