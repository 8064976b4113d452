// What a name can stand for. A name has several meanings where its receiver has several types.
import { Flag, has, isAlias, isCallable, isType, type Declaration } from '../model/declaration';
import { isSite, type Site } from '../model/term';
import { readThrough } from './descriptors';
import { evaluate, typeOf } from './evaluate';
import { meaningsOf } from './names';
import { withReassigned } from './reassignment';
import { childrenOf, unitOf } from './unit';
import { anyOf, instanceOf, NOT_KNOWN, substitute, UNBOUND } from './value';
import type { Bindings, Value } from './value';

export interface Declared {
  readonly kind: 'declared';
  /** Overloads, or the parts and variants of one definition. None is an import. */
  readonly declarations: readonly Declaration[];
  readonly bindings: Bindings;
  readonly receiver?: Value;
  readonly isSure: boolean;
}

export type Meaning =
  | Declared
  /** It is no definition of the repository, though the receiver may turn out to be of a subtype that has one. */
  | { readonly kind: 'other'; readonly value: Value; readonly receiver?: Value }
  /** It may be any definition of its name. The receiver is not known, or has no such member. */
  | { readonly kind: 'open' | 'missing'; readonly value: Value };

export const OPEN: readonly Meaning[] = [{ kind: 'open', value: NOT_KNOWN }];
export const MISSING: readonly Meaning[] = [{ kind: 'missing', value: NOT_KNOWN }];

/** Which of the declarations of one name a use is after. A number asks for a type with that many type parameters. */
export type Wanted = 'type' | 'callable' | 'value' | 'any' | number;

export function wantedBy({ use, typeArity }: Site): Wanted {
  if (typeArity) return typeArity;
  if (use === 'type' || use === 'extend' || use === 'construct' || use === 'import_from')
    return 'type';
  if (use === 'call') return 'callable';
  return use === 'import' || use === 'none' ? 'any' : 'value';
}

function suits(declaration: Declaration, wanted: Wanted): boolean {
  if (wanted === 'any' || isAlias(declaration)) return true;
  const { separatesMethods, countsTypeArguments } = unitOf(declaration).rules;
  const arity = countsTypeArguments && isType(declaration) ? declaration.typeParameters.length : 0;
  if (typeof wanted === 'number') return arity === wanted;
  if (arity > 0) return false;
  if (wanted === 'type') return isType(declaration) || declaration.kind === 'module';
  if (separatesMethods) return isCallable(declaration) === (wanted === 'callable');
  return declaration.kind !== 'interface' && declaration.kind !== 'type';
}

/** Where methods have names of their own, the others are out of the question. Elsewhere they only lose. */
export function suited(named: readonly Declaration[], wanted: Wanted): readonly Declaration[] {
  const [first] = named;
  if (!first || (named.length === 1 && !unitOf(first).rules.separatesMethods)) return named;
  const suiting = named.filter((one) => suits(one, wanted));
  if (suiting.length > 0 || !unitOf(first).rules.separatesMethods)
    return suiting.length > 0 ? suiting : named;
  const { callsValues, readsMethods } = unitOf(first).rules;
  if (wanted === 'value' && readsMethods) return named.filter(isCallable);
  // Kotlin and others construct by calling the type.
  return wanted === 'callable' ? named.filter((one) => callsValues === true || isType(one)) : [];
}

export function isDeclared(meaning: Meaning): meaning is Declared {
  return meaning.kind === 'declared';
}

export function other(value: Value, receiver?: Value): readonly Meaning[] {
  return value.kind === 'unknown' ? OPEN : [{ kind: 'other', value, receiver }];
}

function meaningsOfAlias(alias: Declaration, wanted: Wanted): readonly Meaning[] {
  const { type } = alias;
  const unit = unitOf(alias);
  if (!type) return OPEN;
  if (type.op === 'declared') return declared([type.declaration], wanted);
  const follow = (): readonly Meaning[] => {
    if (isSite(type)) return meaningsOf(unit, type, wanted);
    const value = evaluate(unit, type);
    // A module and a function can have one name.
    const isModule = value.kind === 'module' && unit.rules.separatesMethods;
    return isModule && wanted === 'callable' ? MISSING : meaningsOfValue(value);
  };
  return unit.program.evaluation.once(`alias ${wanted}`, alias, follow, MISSING, OPEN);
}

/** For what is imported or exported without a name of its own. */
function meaningsOfValue(value: Value): readonly Meaning[] {
  if (value.kind === 'function') return declared(value.declarations, 'any');
  return value.kind === 'type' ? declared([value.declaration], 'any') : other(value);
}

/** What several imports of one name bring, as overloads. Two types of that name cannot both be meant. */
export function asOne(first: Declared, all: readonly Declared[]): Declared {
  const declarations = [...new Set(all.flatMap((one) => one.declarations))];
  const hasRivals = declarations.some((one) => isType(one) && !first.declarations.includes(one));
  return { ...first, declarations, isSure: first.isSure && !hasRivals };
}

/** Follows those of them that are imports. */
export function declared(
  named: readonly Declaration[],
  wanted: Wanted,
  { bindings = UNBOUND, receiver, isSure = true }: Partial<Declared> = {},
): readonly Meaning[] {
  const own = named.some(isAlias) ? named.filter((one) => !isAlias(one)) : named;
  const meanings: Meaning[] =
    own.length > 0 ? [{ kind: 'declared', declarations: own, bindings, receiver, isSure }] : [];
  if (own === named) return meanings;
  // In `mod a; use a::a;` the path starts with the module, and must not wait for the second import.
  const modules = named.filter(
    (one) =>
      wanted === 'type' &&
      isAlias(one) &&
      one.type?.op === 'module' &&
      unitOf(one).rules.separatesMethods,
  );
  const followed = (modules.length > 0 ? modules : named.filter(isAlias)).flatMap((alias) =>
    meaningsOfAlias(alias, wanted),
  );
  const all = [...meanings, ...followed];
  // Two imports of one name bring overloads, where a language has those.
  const found = all.filter(isDeclared);
  const [first] = found;
  if (first && found.length > 1 && named[0] && unitOf(named[0]).rules.hasOverloads)
    return [asOne(first, found)];
  const isFound = all.some(({ kind }) => kind !== 'missing');
  const kept = isFound ? all.filter(({ kind }) => kind !== 'missing') : all;
  return isSure ? kept : kept.map((one) => (isDeclared(one) ? { ...one, isSure } : one));
}

export function valueOfDeclaration(declaration: Declaration, bindings = UNBOUND): Value {
  const { kind } = declaration;
  if (kind === 'file') return { kind: 'module', path: unitOf(declaration).file };
  if (isType(declaration) || kind === 'module')
    return { kind: 'type', declaration, bindings: UNBOUND };
  if (isCallable(declaration) && !has(declaration, Flag.accessor))
    return { kind: 'function', declarations: [declaration], bindings };
  // The supertype of a generated member is only a link to its origin.
  const hasMembers =
    !isCallable(declaration) &&
    !(has(declaration, Flag.generated) && declaration.type) &&
    (childrenOf(declaration).length > 0 || declaration.supertypes.length > 0);
  if (kind === 'object' || hasMembers) return instanceOf(declaration, bindings);
  return substitute(typeOf(declaration), bindings);
}

export function valueOf(meaning: Meaning): Value {
  if (!isDeclared(meaning)) return meaning.value;
  const { declarations, bindings } = meaning;
  const functions = declarations.filter((one) => isCallable(one) && !has(one, Flag.accessor));
  if (functions.length > 0) return { kind: 'function', declarations: functions, bindings };
  // A setter says nothing of the value, nor does one more part of a type.
  const telling = declarations.filter((one) => !isCallable(one) || one.type?.op !== 'nothing');
  // Kotlin's `expect class` says more than the alias that stands for it on one platform.
  const type = telling.find((one) => isType(one) && !has(one, Flag.alias));
  // Aliases of one name are arms of an `#if`, and any of them may hold.
  const aliases = telling.filter(isType);
  return anyOf(
    (type ? [type] : aliases.length > 0 ? aliases : telling).map((one) => {
      const value = valueOfDeclaration(one, bindings);
      const held = has(one, Flag.inferred) ? withReassigned(one, value, meaning) : value;
      return meaning.receiver?.kind === 'instance' ? readThrough(one, held) : held;
    }),
  );
}
