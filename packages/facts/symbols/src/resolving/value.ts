// What is known of an expression's value, without running it.
import type { Declaration } from '../model/declaration';

/** What each type parameter stands for. `self` is the type of the receiver. */
export type Bindings = ReadonlyMap<Declaration | 'self', Value>;

export interface Instance {
  readonly kind: 'instance';
  readonly declaration: Declaration;
  readonly bindings: Bindings;
  /** It is whatever the receiver turns out to be. */
  readonly isSelf?: boolean;
  /** It is assigned to a field of this name, which may be another. */
  readonly isGuess?: boolean;
  /** It is the `Cart` of Go's `type Copy Cart`, and so lacks the methods that are declared on it. */
  readonly isUnderlying?: boolean;
  /** The specializations of its template that it may turn out to be. */
  readonly rivals?: readonly Declaration[];
}

export interface Type {
  readonly kind: 'type';
  readonly declaration: Declaration;
  readonly bindings: Bindings;
  /** It is the type of whatever the receiver turns out to be, as Python's `cls` is. */
  readonly isSelf?: boolean;
}

export interface Callable {
  readonly kind: 'function';
  /** Its overloads. */
  readonly declarations: readonly Declaration[];
  readonly bindings: Bindings;
}

/** Something that is not in the repository. */
export interface Outside {
  readonly kind: 'outside';
  readonly name: string;
  /** As the code map calls it, where an import says so. */
  readonly package: string | null;
  /**
   * It was reached by its name; or it is a value of a stated type; or it came from one of those,
   * and may be anything, even a value of the repository's own.
   */
  readonly reach: 'named' | 'typed' | 'opaque';
  /** What it is made from, where it may have the members of that too, as `Mocked<Cart>` does. */
  readonly wraps?: Value;
}

export type Value =
  | Instance
  | Callable
  | Outside
  | { readonly kind: 'unknown' | 'nothing' }
  | Type
  /** A file, or a folder of submodules. */
  | { readonly kind: 'module'; readonly path: string }
  | { readonly kind: 'namespace'; readonly key: string }
  | { readonly kind: 'either' | 'both' | 'tuple'; readonly values: readonly Value[] };

export const NOT_KNOWN: Value = { kind: 'unknown' };
export const NO_VALUE: Value = { kind: 'nothing' };
export const UNBOUND: Bindings = new Map();

/** With more, a value is as good as unknown. */
const MOST_ALTERNATIVES = 24;

export function instanceOf(declaration: Declaration, bindings: Bindings = UNBOUND): Instance {
  return { kind: 'instance', declaration, bindings };
}

type TypeParameter = Instance & { readonly declaration: { readonly kind: 'type_parameter' } };

export function isTypeParameter(value: Value): value is TypeParameter {
  return value.kind === 'instance' && value.declaration.kind === 'type_parameter';
}

/** It may be of any type, one of the repository's too. */
export function isVague(value: Value): boolean {
  return value.kind === 'unknown' || (value.kind === 'outside' && value.reach === 'opaque');
}

export function lastPartOf(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

/** It ignores type arguments, as overloading does. */
export function isSameType(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.kind === 'function' && b.kind === 'function')
    return a.declarations[0] === b.declarations[0];
  if (a.kind === 'outside' && b.kind === 'outside')
    return a.reach === b.reach && lastPartOf(a.name) === lastPartOf(b.name);
  return a.kind === b.kind && 'declaration' in a && 'declaration' in b
    ? a.declaration === b.declaration
    : false;
}

export function alternativesOf(value: Value): readonly Value[] {
  return value.kind === 'either' ? value.values : [value];
}

function isEmpty({ kind }: Value): boolean {
  return kind === 'nothing' || kind === 'unknown';
}

/** For two of one type. A list of A or a list of B is a list of either, and an empty list adds nothing. */
function merged(a: Value, b: Value): Value {
  if (a.kind !== 'instance' || b.kind !== 'instance' || a.bindings === b.bindings) return a;
  if (a.bindings.size === 0 || b.bindings.size === 0) return b.bindings.size > 0 ? b : a;
  const bindings = new Map(a.bindings);
  for (const [key, value] of b.bindings) {
    const known = bindings.get(key);
    if (!known || isEmpty(known)) bindings.set(key, value);
    else if (!isEmpty(value) && known !== value) bindings.set(key, anyOf([known, value]));
  }
  return { ...a, bindings };
}

export function anyOf(values: readonly Value[]): Value {
  const first = values[0];
  if (values.length === 1 && first && first.kind !== 'either' && first.kind !== 'nothing')
    return first;
  const distinct: Value[] = [];
  for (const value of values.flatMap(alternativesOf)) {
    if (value.kind === 'nothing') continue;
    const at = distinct.findIndex((other) => isSameType(value, other));
    const same = distinct[at];
    if (same) distinct[at] = merged(same, value);
    else distinct.push(value);
    if (distinct.length > MOST_ALTERNATIVES) return NOT_KNOWN;
  }
  return distinct.length > 1 ? { kind: 'either', values: distinct } : (distinct[0] ?? NO_VALUE);
}

/** Types can be defined in terms of ever larger ones. */
const DEEPEST = 6;

function substituteIn(own: Bindings, bindings: Bindings, depth: number): Bindings {
  return new Map(Array.from(own, ([key, value]) => [key, substitute(value, bindings, depth + 1)]));
}

/** What a member of an inherited type sees: that type's own arguments, in terms of the receiver's. */
export function compose(own: Bindings, outer: Bindings, depth = 0): Bindings {
  if (outer.size === 0 || own === outer) return own;
  return own.size === 0 ? outer : new Map([...outer, ...substituteIn(own, outer, depth)]);
}

export function substitute(value: Value, bindings: Bindings, depth = 0): Value {
  if (bindings.size === 0) return value;
  if (depth > DEEPEST) return NOT_KNOWN;
  switch (value.kind) {
    case 'instance':
      if (value.isSelf) return bindings.get('self') ?? value;
      if (isTypeParameter(value)) return bindings.get(value.declaration) ?? value;
      // A literal's members can mention the type parameters around it.
      if (value.declaration.kind === 'object')
        return { ...value, bindings: compose(value.bindings, bindings, depth) };
      return value.bindings.size === 0
        ? value
        : { ...value, bindings: substituteIn(value.bindings, bindings, depth) };
    case 'function':
      return { ...value, bindings: compose(value.bindings, bindings, depth) };
    case 'either':
      return anyOf(value.values.map((one) => substitute(one, bindings, depth + 1)));
    case 'both':
    case 'tuple':
      return { ...value, values: value.values.map((one) => substitute(one, bindings, depth + 1)) };
    default:
      return value;
  }
}
