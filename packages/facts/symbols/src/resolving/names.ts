// What a site means. A name by itself is looked for outwards: in the types around it, its file, its
// namespace, what the file opens, and the language's library.
import { Flag, has, isCallable, isType, type Declaration } from '../model/declaration';
import type { Name, Site } from '../model/term';
import { fixtureFor } from './fixtures';
import { declared, OPEN, other, suited, wantedBy, type Meaning, type Wanted } from './meaning';
import { meaningsOfMember } from './member-sites';
import { packageOfImport } from './modules';
import { cannotTake } from './overloads';
import { rebound } from './rebinding';
import {
  firstFound,
  foundIn,
  ifFound,
  inScope,
  isLexical,
  lookupsIn,
  opened,
  type Found,
} from './scope-lookup';
import { doubted, hasUnreadMembers, mayInherit, ofUnknownType, outsideName } from './unbound';
import { childrenNamed, childrenOf, type Unit } from './unit';
import { valueOrType } from './value-or-type';

function addsNoNames(scope: Declaration): boolean {
  if (has(scope, Flag.alias)) return true;
  if (isType(scope) || scope.kind === 'extension' || isLexical(scope)) return false;
  return childrenNamed(scope, '*').length === 0;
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

export function meaningsOf(unit: Unit, site: Site, wanted = wantedBy(site)): readonly Meaning[] {
  switch (site.op) {
    case 'name': {
      const meanings = meaningsOfName(unit, site, wanted);
      if (!site.member) return meanings;
      return valueOrType(unit, site.name, site.member, meanings, () =>
        meaningsOfName(unit, { ...site, declarations: [] }, 'type'),
      );
    }
    case 'member':
      return meaningsOfMember(unit, site, wanted);
    case 'injected':
      return fixtureFor(unit, site);
    case 'loose':
      return OPEN;
  }
}
