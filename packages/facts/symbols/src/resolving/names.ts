// What a site means. A name by itself is looked for outwards: in the types around it, its file, its
// namespace, what the file opens, and the language's library.
import { Flag, has, isCallable, isType, type Declaration } from '../model/declaration';
import type { Member, Name, Site } from '../model/term';
import { namespaceOf } from '../stored/pack';
import { evaluate, selfOf, typeOf } from './evaluate';
import { fixtureFor } from './fixtures';
import { ancestorsOf } from './hierarchy';
import { asOne, declared, isDeclared, OPEN, other, suited, wantedBy } from './meaning';
import type { Meaning, Wanted } from './meaning';
import { memberOf } from './members';
import { inNamespace, packageOfImport } from './modules';
import { keyOf } from './namespaces';
import { cannotTake } from './overloads';
import { ownsItsName } from './prototypes';
import { rebound } from './rebinding';
import { isImportedAs, nameBehind } from './stand-ins';
import { doubted, hasUnreadMembers, mayInherit, ofUnknownType, outsideName } from './unbound';
import { childrenNamed, childrenOf, type Unit } from './unit';
import type { Value } from './value';

export type Found = readonly Meaning[] | undefined;

interface Lookups {
  readonly namespaces: readonly string[];
  /** What each name that was looked for from this scope means. */
  readonly meanings: Map<Wanted, Map<string, readonly Meaning[]>>;
}

function ifFound(meanings: readonly Meaning[]): Found {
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
function foundIn(unit: Unit, key: string, name: string, wanted: Wanted, isFlat = false): Found {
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

function opened(unit: Unit, imports: readonly Declaration[], name: string, wanted: Wanted): Found {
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

function lookupsIn(unit: Unit, scope: Declaration): Lookups {
  const lookups = unit.program.evaluation.table<Lookups>('lookups');
  let known = lookups.get(scope);
  if (!known) {
    known = { namespaces: namespacesAround(unit, scope), meanings: new Map() };
    lookups.set(scope, known);
  }
  return known;
}

function isLexical({ kind }: Declaration): boolean {
  return kind === 'file' || kind === 'module' || kind === 'namespace';
}

function addsNoNames(scope: Declaration): boolean {
  if (has(scope, Flag.alias)) return true;
  if (isType(scope) || scope.kind === 'extension' || isLexical(scope)) return false;
  return childrenNamed(scope, '*').length === 0;
}

/** In C++ a base class goes by its own name, whatever namespace it is in. */
function baseNamed({ rules }: Unit, self: Value, name: string): Found {
  const bases = rules.hasPrototypes && self.kind === 'instance' ? ancestorsOf(self).slice(1) : [];
  const base = bases.find((one) => one.kind === 'instance' && one.declaration.name === name);
  return base?.kind === 'instance' ? declared([base.declaration], 'type') : undefined;
}

function inScope(unit: Unit, scope: Declaration, name: string, wanted: Wanted): Found {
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
  if (own.length > 0 && !own.some(isSpread)) return declared(own, wanted);
  return (
    firstFound(namespaces, (key) =>
      foundIn(unit, key, name, wanted, key !== '' && !unit.rules.nestsNamespaces),
    ) ?? opened(unit, childrenNamed(scope, '*'), name, wanted)
  );
}

/** Go's import has the name of its package, which its path only suggests. */
function renamedPackage(unit: Unit, name: string): Found {
  if (unit.rules.sharing !== 'folder') return undefined;
  const found = childrenOf(unit.root).find(
    (one) => one.kind === 'import' && packageOfImport(unit, one) === name,
  );
  return found && declared([found], 'any');
}

function unbound(unit: Unit, name: string, wanted: Wanted): readonly Meaning[] {
  const { rules, program } = unit;
  const value = outsideName(unit, name);
  if (rules.sharing !== 'module') {
    const namespaces = program.namespaces(rules);
    const found =
      foundIn(unit, '', name, wanted) ?? opened(unit, namespaces.shared('', '*'), name, wanted);
    if (found) return found;
    // A project's settings, or a header, can open a namespace that this file does not name.
    const mayBeOpened = rules.hasGlobals === true || (rules.hasPrototypes && wanted === 'type');
    const anywhere = mayBeOpened ? suited(namespaces.sharedAnywhere(name), wanted) : [];
    return [
      ...declared(anywhere, wanted, { isSure: false }),
      { kind: rules.bindsAllNames ? 'other' : 'open', value },
    ];
  }
  const offered = rules.hasGlobals ? program.namespaces(rules).shared('', name) : [];
  if (offered.length === 0) return other(value);
  // A value may come from a script that is not loaded here, but a global type holds everywhere.
  const types = offered.filter((one) => one.kind === 'type' && has(one, Flag.global));
  if (wanted === 'type' && types.length === 1) return declared(types, wanted);
  return offered.flatMap((one) => declared([one], wanted, { isSure: false }));
}

function beyondFile(unit: Unit, name: string, wanted: Wanted): readonly Meaning[] {
  return (
    renamedPackage(unit, name) ??
    firstFound(unit.rules.opens ?? [], (key) => foundIn(unit, key, name, wanted, true)) ??
    unbound(unit, name, wanted)
  );
}

function outwardsFrom(
  unit: Unit,
  start: Declaration | undefined,
  name: string,
  wanted: Wanted,
): readonly Meaning[] {
  let mayBeHidden = false;
  for (let scope = start; scope; scope = scope.parent) {
    const found = inScope(unit, scope, name, wanted);
    if (found) return mayBeHidden ? found.map(doubted) : found;
    mayBeHidden ||= wanted !== 'type' && hasUnreadMembers(unit, scope);
  }
  const meanings = beyondFile(unit, name, wanted);
  const isVariable = wanted === 'value' && /^[a-z_]/.test(name) && !ifFound(meanings);
  return isVariable && mayInherit(unit, start) ? meanings.map(ofUnknownType) : meanings;
}

function firstThatCanTake(unit: Unit, site: Name, wanted: Wanted): Found {
  const ifAble = (found: Found): Found =>
    found && !cannotTake(unit, site, found) ? found : undefined;
  for (let scope: Declaration | undefined = site.scope; scope; scope = scope.parent) {
    const found = ifAble(inScope(unit, scope, site.name, wanted));
    if (found) return found;
  }
  const around = lookupsIn(unit, unit.root).namespaces;
  return (
    firstFound(around, (key) => ifAble(foundIn(unit, key, site.name, wanted))) ??
    ifAble(opened(unit, childrenNamed(unit.root, '*'), site.name, wanted))
  );
}

/** A function may run before or after an `import *` below it. Other code sees only those above it. */
function reboundAt({ root }: Unit, site: Name, wanted: Wanted): Found {
  if (childrenNamed(root, '*')[0]?.kind !== 'import') return undefined;
  let isDeferred = false;
  for (let scope: Declaration | undefined = site.scope; scope; scope = scope.parent)
    isDeferred ||= isCallable(scope);
  return rebound(root, childrenNamed(root, site.name), site.name, wanted, {
    line: site.line,
    isDeferred,
  });
}

function meaningsOfName(unit: Unit, site: Name, wanted: Wanted): readonly Meaning[] {
  const { name, declarations } = site;
  if (declarations.length > 0) return declared(suited(declarations, wanted), wanted);
  const last = reboundAt(unit, site, wanted);
  if (last) return last;
  // A name means the same in all functions of a type or a file, unless one has an import of its own.
  let { scope } = site;
  while (scope.parent && addsNoNames(scope)) scope = scope.parent;
  const { meanings } = lookupsIn(unit, scope);
  const table = meanings.get(wanted) ?? new Map<string, readonly Meaning[]>();
  meanings.set(wanted, table);
  const nearest = unit.program.evaluation.keep(table, name, () =>
    outwardsFrom(unit, scope, name, wanted),
  );
  const goesOn = unit.rules.callsOutwards && site.call && cannotTake(unit, site, nearest);
  return (goesOn ? firstThatCanTake(unit, site, wanted) : undefined) ?? nearest;
}

function importedRelatively(unit: Unit, site: Member, wanted: Wanted): Found {
  const { of, name, use } = site;
  if (use !== 'import' || of.op !== 'path' || !unit.rules.importsRelatively) return undefined;
  const around: string[] = [];
  for (let { scope } = site; scope.parent; scope = scope.parent)
    around.push(...lookupsIn(unit, scope).namespaces);
  return firstFound(around, (key) =>
    foundIn(unit, of.name === '' ? key : `${key}.${of.name}`, name, wanted),
  );
}

/** After `import shop.total as sum`, `cart.sum()` calls that extension. */
function renamedExtension(unit: Unit, receiver: Value, alias: string, wanted: Wanted): Found {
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

function isMap(unit: Unit, { of }: Member): boolean {
  return memberOf(unit, evaluate(unit, of), '__item__', 'any').some(isDeclared);
}

/** In Go's `Table{Red: 1}`, `Red` is a field only if `Table` is no map. A type from outside may be either. */
function asKey(
  unit: Unit,
  site: Member,
  wanted: Wanted,
  asField: readonly Meaning[],
): readonly Meaning[] {
  const named = (): Found => inScope(unit, unit.root, site.name, wanted);
  if (isMap(unit, site)) return named() ?? asField;
  if (evaluate(unit, site.of).kind !== 'outside') return asField;
  const isConstant = (one: Meaning): boolean =>
    isDeclared(one) && one.declarations.every(({ kind }) => kind === 'constant');
  return [...asField, ...(named()?.filter(isConstant) ?? [])];
}

export function meaningsOf(unit: Unit, site: Site, wanted = wantedBy(site)): readonly Meaning[] {
  switch (site.op) {
    case 'name':
      return meaningsOfName(unit, site, wanted);
    case 'member': {
      const meanings =
        importedRelatively(unit, site, wanted) ??
        memberOf(unit, evaluate(unit, site.of), site.name, wanted);
      const renamed = meanings.some(isDeclared)
        ? undefined
        : renamedExtension(unit, evaluate(unit, site.of), site.name, wanted);
      if (renamed) return renamed;
      const mayBeKey =
        site.use === 'write' && unit.rules.sharing === 'folder' && !meanings.some(isDeclared);
      return mayBeKey ? asKey(unit, site, wanted, meanings) : meanings;
    }
    case 'injected':
      return fixtureFor(unit, site);
    case 'loose':
      return OPEN;
  }
}
