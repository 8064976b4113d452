// Where type arguments tell overloads apart, as in C#, two types are compared through and through.
import { parameterTypes, typeOf } from './evaluate';
import { isSameType, isTypeParameter, NOT_KNOWN, substitute } from './value';
import type { Callable, Value } from './value';

const DEEPEST = 4;

/** What it returns, and then what it takes. */
function signatureOf({ declarations: [first], bindings }: Callable): Value[] {
  const stated = first ? [typeOf(first), ...parameterTypes(first)] : [];
  return stated.map((one) => substitute(one, bindings));
}

function partsOf(value: Value): readonly Value[] {
  if (value.kind === 'function') return signatureOf(value);
  if ('values' in value) return value.values;
  return 'bindings' in value ? [...value.bindings.values()] : [];
}

/** Any type parameter is like any other. */
export function isAlike(a: Value, b: Value, depth = 0): boolean {
  if (isTypeParameter(a) || isTypeParameter(b)) return isTypeParameter(a) === isTypeParameter(b);
  if (a.kind !== b.kind) return false;
  if ((a.kind === 'instance' || a.kind === 'outside') && !isSameType(a, b)) return false;
  const ours = partsOf(a);
  const theirs = partsOf(b);
  return (
    depth >= DEEPEST ||
    (ours.length === theirs.length &&
      ours.every((part, at) => isAlike(part, theirs[at] ?? NOT_KNOWN, depth + 1)))
  );
}

/** As with `List<A>` and `List<B>`, or two function types, which a comparison of the outer types takes for one. */
export function differsInside(a: Value, b: Value): boolean {
  const isOneOutside = isSameType(a, b) || (a.kind === 'function' && b.kind === 'function');
  return isOneOutside && !isAlike(a, b);
}
