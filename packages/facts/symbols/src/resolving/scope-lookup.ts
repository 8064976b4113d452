// What a name means in one scope: among a type's members, in a file or a namespace, or in what that opens.
import { Flag, has, isCallable, isType, type Declaration } from '../model/declaration';
import { namespaceOf } from '../stored/pack';
import { selfOf, typeOf } from './evaluate';
import { ancestorsOf } from './hierarchy';
import { asOne, declared, isDeclared, suited, type Meaning, type Wanted } from './meaning';
import { memberOf } from './members';
import { inNamespace } from './modules';
import { keyOf } from './namespaces';
import { ownsItsName } from './prototypes';
import { isImportedAs, nameBehind } from './stand-ins';
import { childrenNamed, type Unit } from './unit';
import type { Value } from './value';

export type Found = readonly Meaning[] | undefined;

interface Lookups {
  readonly namespaces: readonly string[];
  /** What each name that was looked for from this scope means. */
  readonly meanings: Map<Wanted, Map<string, readonly Meaning[]>>;
}

export function ifFound(meanings: readonly Meaning[]): Found {
  const isFound = (one: Meaning): boolean =>
    isDeclared(one) || one.value.kind === 'namespace' || one.value.kind === 'module';
  return meanings.some(isFound) ? meanings : undefined;
}

export function firstFound<Item>(items: Iterable<Item>, look: (item: Item) => Found): Found {
  for (const item of items) {
    const found = look(item);
    if (found) return found;
  }
  return undefined;
}

/** As `inNamespace`, if that finds something. Most names are looked for in many that lack them. */
export function foundIn(
  unit: Unit,
  key: string,
  name: string,
  wanted: Wanted,
  isFlat = false,
): Found {
  const { program, rules } = unit;
  // A macro can move a name to another namespace.
  const mayHold = rules.hasPrototypes === true || program.namespaces(rules).mayHold(key, name);
  return mayHold ? ifFound(inNamespace(unit, key, name, wanted, isFlat)) : undefined;
}

function namespacesAround(unit: Unit, scope: Declaration): string[] {
  const namespace = unit.rules.sharing === 'module' ? undefined : namespaceOf(scope);
  if (namespace === undefined) return [];
  const parts = unit.rules.nestsNamespaces ? namespace.split('.') : [namespace];
  const outer = scope.parent ? (namespaceOf(scope.parent) ?? '') : '';
  const names = parts.map((_, cut) => parts.slice(0, parts.length - cut).join('.'));
  return names
    .filter((name) => !scope.parent || name.length > outer.length)
    .map((name) => keyOf(unit, name));
}

export function opened(
  unit: Unit,
  imports: readonly Declaration[],
  name: string,
  wanted: Wanted,
): Found {
  const found: Meaning[] = [];
  for (const one of imports) {
    if (one.kind !== 'import' || !one.type) continue;
    const source = typeOf(one);
    const offered =
      source.kind === 'namespace'
        ? foundIn(unit, source.key, name, wanted)
        : ifFound(memberOf(unit, source, name, wanted));
    if (offered) found.push(...offered);
  }
  const first = found.find(isDeclared) ?? found[0];
  if (!first || !isDeclared(first) || !unit.rules.hasOverloads) return first && found;
  return [asOne(first, found.filter(isDeclared))];
}

export function lookupsIn(unit: Unit, scope: Declaration): Lookups {
  const lookups = unit.program.evaluation.table<Lookups>('lookups');
  let known = lookups.get(scope);
  if (!known) {
    known = { namespaces: namespacesAround(unit, scope), meanings: new Map() };
    lookups.set(scope, known);
  }
  return known;
}

export function isLexical({ kind }: Declaration): boolean {
  return kind === 'file' || kind === 'module' || kind === 'namespace';
}

/** In C++ a base class goes by its own name, whatever namespace it is in. */
function baseNamed({ rules }: Unit, self: Value, name: string): Found {
  const bases = rules.hasPrototypes && self.kind === 'instance' ? ancestorsOf(self).slice(1) : [];
  const base = bases.find((one) => one.kind === 'instance' && one.declaration.name === name);
  return base?.kind === 'instance' ? declared([base.declaration], 'type') : undefined;
}

export function inScope(unit: Unit, scope: Declaration, name: string, wanted: Wanted): Found {
  if (isType(scope) || scope.kind === 'extension') {
    const isVisible =
      unit.rules.hasImplicitReceiver && scope.kind !== 'type_parameter' && !has(scope, Flag.alias);
    if (!isVisible) return undefined;
    const self = selfOf(scope);
    return (
      ifFound(memberOf(unit, self, name, wanted)) ??
      renamedExtension(unit, self, name, wanted) ??
      baseNamed(unit, self, name)
    );
  }
  if (!isLexical(scope)) return opened(unit, childrenNamed(scope, '*'), name, wanted);
  const own = suited(
    childrenNamed(scope, name).filter(({ kind }) => kind !== 'export' && kind !== 'namespace'),
    wanted,
  );
  const { namespaces } = lookupsIn(unit, scope);
  // Other files can hold its overloads, its prototype or its other parts.
  const isSpread = (one: Declaration): boolean =>
    namespaces.length > 0 &&
    (has(one, Flag.shared)
      ? isCallable(one) || has(one, Flag.open)
      : unit.rules.hasPrototypes === true && one.kind === 'function' && !ownsItsName(one));
  // In `declare global { var ENV: ENV }`, the type is the one around it.
  const isOnlyValue =
    wanted === 'type' &&
    has(scope, Flag.hidden) &&
    own.every(({ kind }) => kind === 'variable' || kind === 'constant');
  if (own.length > 0 && isOnlyValue) return undefined;
  if (own.length > 0 && !own.some(isSpread)) return declared(own, wanted);
  return (
    firstFound(namespaces, (key) =>
      foundIn(unit, key, name, wanted, key !== '' && !unit.rules.nestsNamespaces),
    ) ?? opened(unit, childrenNamed(scope, '*'), name, wanted)
  );
}

/** After `import shop.total as sum`, `cart.sum()` calls that extension. */
export function renamedExtension(
  unit: Unit,
  receiver: Value,
  alias: string,
  wanted: Wanted,
): Found {
  const name = nameBehind(unit, alias);
  if (name === undefined) return undefined;
  const found = memberOf(unit, receiver, name, wanted).flatMap((one) => {
    const declarations = isDeclared(one)
      ? one.declarations.filter((it) => has(it, Flag.standIn) && isImportedAs(unit, it, alias))
      : [];
    return isDeclared(one) && declarations.length > 0 ? { ...one, declarations } : [];
  });
  return ifFound(found);
}
