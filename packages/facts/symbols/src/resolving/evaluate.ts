// The value of a term. With `names.ts`, `members.ts` and `inherited.ts`, which it calls and which
// call it, this is the resolver's core.
import type { Declaration } from '../model/declaration';
import { isCall, NO_ARGUMENTS, UNKNOWN, type Term } from '../model/term';
import { expectedBy, resultOf } from './calls';
import { Fit, fitOf } from './conversions';
import type { Settling } from './evaluation';
import { asFunction, bindingsFor, instantiate, takenBy } from './generics';
import { supertypesOf } from './hierarchy';
import { isDeclared, valueOf, valueOfDeclaration } from './meaning';
import { memberOf } from './members';
import { moduleOf, pathFrom } from './modules';
import { meaningsOf } from './names';
import { specialized } from './specializations';
import { unitOf, type Unit } from './unit';
import {
  alternativesOf,
  anyOf,
  instanceOf,
  isSameType,
  NO_VALUE,
  NOT_KNOWN,
  type Value,
} from './value';

/** The library's fields for what a loop gives, and for what an index does if that differs. */
const ITEM = '__item__';
const ENTRY = '__entry__';
/** The library's field for the type that a guard vouches for. */
const GUARDED = '__guarded__';

/** What a variable holds or a function returns. */
export function typeOf(declaration: Declaration): Value {
  return declaration.type ? evaluate(unitOf(declaration), declaration.type) : NOT_KNOWN;
}

export function parameterTypes(declaration: Declaration): Value[] {
  const unit = unitOf(declaration);
  return declaration.parameters.map(({ type }) => (type ? evaluate(unit, type) : NOT_KNOWN));
}

export function selfOf(declaration: Declaration): Value {
  const value = declaration.kind === 'extension' ? typeOf(declaration) : instanceOf(declaration);
  return value.kind === 'instance' ? { ...value, isSelf: true } : value;
}

function fieldOf(unit: Unit, value: Value, name: string | undefined): Value | undefined {
  if (name === undefined || !('declaration' in value || value.kind === 'both')) return undefined;
  const found = memberOf(unit, value, name, 'any').filter(isDeclared);
  return found.length > 0 ? anyOf(found.map(valueOf)) : undefined;
}

/** What a method of this value gives, whatever its arguments. */
export function called(unit: Unit, value: Value, name: string | undefined): Value | undefined {
  const method = fieldOf(unit, value, name);
  if (method?.kind !== 'function') return undefined;
  return resultOf(unit, { ...NO_ARGUMENTS, arguments: [UNKNOWN], labels: ['...'] }, method);
}

function itemIn(unit: Unit, value: Value, isIndexed: boolean, position: number): Value {
  if (value.kind === 'tuple') return value.values[position] ?? anyOf(value.values);
  // To index a function, as in Go's `New[item]`, is to give it a type argument.
  if (value.kind === 'nothing' || (value.kind === 'function' && isIndexed && !unit.rules.isDynamic))
    return value;
  const { indexer, iterators = [] } = unit.rules;
  const entry = isIndexed
    ? (called(unit, value, indexer) ?? fieldOf(unit, value, ENTRY))
    : undefined;
  if (entry) return entry;
  const iterator = iterators
    .map((name) => called(unit, value, name))
    .find((one) => one !== undefined);
  return fieldOf(unit, iterator ?? value, ITEM) ?? NOT_KNOWN;
}

function widest(unit: Unit, values: readonly Value[]): Value {
  const text = values.find(
    (one) => one.kind === 'instance' && one.declaration.name === unit.rules.text,
  );
  const takesAll = (type: Value): boolean => values.every((one) => fitOf(one, type) >= Fit.boxed);
  return text ?? values.find((one) => one.kind === 'instance' && takesAll(one)) ?? NOT_KNOWN;
}

function firstKnown(unit: Unit, terms: readonly Term[]): Value {
  let fallback = NOT_KNOWN;
  for (const term of terms) {
    const value = evaluate(unit, term);
    if (value.kind !== 'unknown' && value.kind !== 'outside') return value;
    if (fallback.kind === 'unknown') fallback = value;
  }
  return fallback;
}

function typeOfValue(value: Value): Value {
  if (value.kind === 'outside')
    return { ...value, reach: value.reach === 'typed' ? 'named' : 'opaque' };
  if (value.kind !== 'instance') return NOT_KNOWN;
  const { declaration, bindings, isSelf } = value;
  return { kind: 'type', declaration, bindings, isSelf };
}

function compute(unit: Unit, term: Term): Value {
  const all = (terms: readonly Term[]): Value[] => terms.map((one) => evaluate(unit, one));
  const each = (of: Term, change: (value: Value) => Value): Value =>
    anyOf(alternativesOf(evaluate(unit, of)).map(change));
  switch (term.op) {
    case 'unknown':
    case 'loose':
      return NOT_KNOWN;
    case 'nothing':
      return NO_VALUE;
    case 'name':
    case 'member': {
      const meanings = meaningsOf(unit, term);
      // A macro can declare a variable.
      if (
        unit.rules.hasPrototypes &&
        term.use === 'read' &&
        meanings.every(({ kind }) => kind === 'open')
      )
        return NOT_KNOWN;
      const isGuess = meanings.some((one) => isDeclared(one) && !one.isSure);
      return anyOf([...meanings.map(valueOf), ...(isGuess ? [NOT_KNOWN] : [])]);
    }
    case 'injected':
      return anyOf(meaningsOf(unit, term).map((one) => resultOf(unit, NO_ARGUMENTS, valueOf(one))));
    case 'call':
    case 'new':
      return resultOf(unit, term, evaluate(unit, term.of));
    case 'declared':
      return valueOfDeclaration(term.declaration);
    case 'self':
      return selfOf(term.declaration);
    case 'super': {
      const self = selfOf(term.declaration);
      return self.kind === 'instance'
        ? { kind: 'both', values: supertypesOf(self.declaration) }
        : NOT_KNOWN;
    }
    case 'instance': {
      const given = all(term.arguments);
      const made = instantiate(evaluate(unit, term.of), given);
      const mayWrap = made.kind === 'outside' && unit.rules.isDynamic && given.length > 0;
      return mayWrap ? { ...made, wraps: anyOf(given) } : made;
    }
    case 'builtin': {
      const type = unit.program.builtin(unit, term.name);
      if (!type) return { kind: 'outside', name: term.name, package: null, reach: 'typed' };
      return instanceOf(type, bindingsFor(type, all(term.arguments)));
    }
    case 'class':
      return each(term.of, typeOfValue);
    case 'module':
      return moduleOf(unit, term.name);
    case 'path':
      return pathFrom(unit, term.name);
    case 'either':
      return anyOf(all(term.terms));
    case 'both':
    case 'tuple':
      return { kind: term.op, values: all(term.terms) };
    case 'first':
      return firstKnown(unit, term.terms);
    case 'widest':
      return widest(unit, all(term.terms));
    case 'item':
    case 'entry':
      return each(term.of, (value) => itemIn(unit, value, term.op === 'entry', term.position));
    case 'unwrap':
      return each(term.of, (value) => {
        if (value.kind === 'outside') return { ...value, reach: 'opaque' };
        return fieldOf(unit, value, term.name) ?? value;
      });
    case 'specialized':
      return each(term.of, (value) => specialized(unit, value, term));
    case 'guarded': {
      const value = evaluate(unit, term.of);
      const type = fieldOf(unit, evaluate(unit, term.by), GUARDED);
      return type && type.kind !== 'unknown' ? { kind: 'both', values: [type, value] } : value;
    }
    case 'expected':
      return isCall(term.of) ? expectedBy(unit, term.of, term.position) : NOT_KNOWN;
    case 'parameter': {
      const functions = alternativesOf(evaluate(unit, term.of)).flatMap(
        (one) => asFunction(one) ?? [],
      );
      return functions.length > 0
        ? anyOf(functions.map((one) => takenBy(one, term.position)))
        : NOT_KNOWN;
    }
  }
}

/** After `node = node.next`, a variable has only its first types if that member gives those again. */
const SETTLING: Settling<Value> = {
  guess(first) {
    const all = alternativesOf(first);
    const known = all.filter(({ kind }) => kind !== 'unknown');
    const arePlain = known.every((one) => one.kind === 'instance' && one.bindings.size === 0);
    return known.length > 0 && known.length < all.length && arePlain ? anyOf(known) : undefined;
  },
  confirms: (assumed, second) =>
    alternativesOf(second).every((one) =>
      alternativesOf(assumed).some((it) => isSameType(one, it)),
    ),
};

export function evaluate(unit: Unit, term: Term): Value {
  // A term that depends on itself, as in `node = node.next`, adds nothing to its other sources.
  return unit.program.evaluation.once(
    'value',
    term,
    () => compute(unit, term),
    NO_VALUE,
    NOT_KNOWN,
    SETTLING,
  );
}
