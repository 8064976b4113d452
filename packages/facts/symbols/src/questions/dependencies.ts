// What each file depends on: what it imports, and the files whose definitions it names. Members are
// not resolved, since a value's type was named by some file on the way to it.
import { Flag, has, isAlias, isCallable, isDefinition, isType } from '../model/declaration';
import type { Declaration } from '../model/declaration';
import type { Site } from '../model/term';
import { typeOf } from '../resolving/evaluate';
import { containersOf, ownerOf } from '../resolving/hierarchy';
import { isDeclared } from '../resolving/meaning';
import { meaningsOf } from '../resolving/names';
import type { Program } from '../resolving/program';
import { certaintyOf, resolve } from '../resolving/resolution';
import { originalOf } from '../resolving/stand-ins';
import { childrenOf, unitOf, type Unit } from '../resolving/unit';
import { qualifiedNameOf } from './definitions';
import { importsOf, mentionsIn, type Dependency } from './stated-imports';

type Add = (line: number, target: Declaration) => void;

/** Whether code can name it without a receiver, or through a type that it was added to. */
function standsAlone(one: Declaration): boolean {
  if (has(one, Flag.local) || has(one, Flag.hidden)) return false;
  const { kind } = one.parent ?? {};
  return isType(one) || kind === 'file' || kind === 'namespace' || has(one, Flag.standIn);
}

/** A Ruby module is opened by every file in it, and most of them only nest a class there. */
function hasSubstance(part: Declaration): boolean {
  return part.supertypes.length > 0 || childrenOf(part).some((one) => !isType(one));
}

function substantial(declarations: readonly Declaration[]): readonly Declaration[] {
  return declarations.length > 1
    ? declarations.filter((one) => !has(one, Flag.open) || hasSubstance(one))
    : declarations;
}

/** Only an `#include` brings in a macro or a type, and a namesake in another header is another one. */
function isIncluded(one: Declaration): boolean {
  const isLinked = one.kind === 'function' || one.kind === 'variable';
  return unitOf(one).rules.hasPrototypes === true && !isLinked;
}

/** For a site that resolves to nothing: any namesake of a loose word, or an extension that its receiver may have. */
function mayBeMeant(unit: Unit, site: Site, namesakes: Declaration[]): Declaration[] {
  if (site.op === 'loose') return unit.rules.hasPrototypes ? [] : namesakes;
  const extensions = site.op === 'member' ? namesakes.filter((one) => has(one, Flag.standIn)) : [];
  if (extensions.length === 0) return [];
  const resolution = resolve(unit, site);
  return extensions.filter((one) => certaintyOf(resolution, originalOf(one)));
}

function addUses(
  unit: Unit,
  sites: readonly Site[],
  named: ReadonlyMap<string, Declaration[]>,
  add: Add,
): void {
  // `Shop::Cart` uses the cart, and not all of the shop.
  const qualifiers = new Set(
    sites.map((site) =>
      site.op === 'member' && named.get(site.name)?.some(isType) ? site.of : undefined,
    ),
  );
  for (const site of sites) {
    const namesakes = named.get(site.name);
    if (!namesakes || (unit.rules.hasSingletons && qualifiers.has(site))) continue;
    const meanings = meaningsOf(unit, site);
    const found = meanings.filter(isDeclared).flatMap(({ declarations }) => declarations);
    for (const target of substantial(found.length > 0 ? found : mayBeMeant(unit, site, namesakes)))
      if (standsAlone(target) && !isIncluded(target)) add(site.line, target);
  }
}

function isExtensionOf(block: Declaration, type: Declaration): boolean {
  const extended = block.kind === 'extension' ? typeOf(block) : undefined;
  return extended?.kind === 'instance' && extended.declaration === type;
}

/** From a prototype to its body, from a class to its members in other files, and between a class's parts. */
function addParts(unit: Unit, named: ReadonlyMap<string, Declaration[]>, add: Add): void {
  for (const one of unit.declarations) {
    if (one.kind === 'class' && has(one, Flag.open) && hasSubstance(one))
      for (const part of containersOf(one).filter((other) => isType(other) && hasSubstance(other)))
        add(one.line, part);
    if (!unit.rules.hasPrototypes) continue;
    for (const block of isType(one) ? containersOf(one) : [])
      if (isExtensionOf(block, one)) add(one.line, childrenOf(block)[0] ?? block);
    if (!has(one, Flag.abstract) || ownerOf(one)) continue;
    const isBody = (other: Declaration): boolean =>
      has(other, Flag.shared) &&
      !has(other, Flag.abstract) &&
      isCallable(other) === isCallable(one) &&
      qualifiedNameOf(other) === qualifiedNameOf(one);
    if (has(one, Flag.shared))
      for (const body of named.get(one.name)?.filter(isBody) ?? []) add(one.line, body);
  }
}

function byName(units: readonly Unit[]): Map<string, Declaration[]> {
  const named = new Map<string, Declaration[]>();
  for (const one of units.flatMap(({ declarations }) => declarations.filter(standsAlone))) {
    const isNamed = isDefinition(one) || has(one, Flag.standIn) || isAlias(one) || isType(one);
    if (isNamed && !named.get(one.name)?.push(one)) named.set(one.name, [one]);
  }
  return named;
}

/** One row for each other file. `named` is of the unit's whole family. */
function dependenciesOf(unit: Unit, named: ReadonlyMap<string, Declaration[]>): Dependency[] {
  const { file } = unit;
  const imports = importsOf(unit);
  const passed = new Set([file, '', ...imports.map(({ target }) => target)]);
  const uses = new Map<string, Dependency>();
  const add: Add = (line, used) => {
    const target = unitOf(used).file;
    if (passed.has(target) || (uses.get(target)?.line ?? Infinity) <= line) return;
    const name = qualifiedNameOf(originalOf(used));
    uses.set(target, { file, line, kind: 'use', name, target, package: null });
  };
  const sites = unit.sites();
  addUses(unit, sites, named, add);
  addParts(unit, named, add);
  const mentions = unit.rules.hasPrototypes ? [] : mentionsIn(unit, sites, named);
  return [...imports, ...mentions, ...uses.values()].sort((a, b) => a.line - b.line);
}

/** Its first use for a family opens all files of that family. */
export function dependencyFinder(program: Program): (unit: Unit) => Dependency[] {
  const families = new Map<string, Map<string, Declaration[]>>();
  return (unit) => {
    const { family } = unit.rules;
    const named =
      families.get(family) ??
      byName(program.sources.flatMap((one) => (one.rules.family === family ? one.load() : [])));
    families.set(family, named);
    return dependenciesOf(unit, named);
  };
}

/** What other files can name in it. */
export function exportsOf(unit: Unit): Declaration[] {
  return unit.declarations.filter(
    (one) => isDefinition(one) && standsAlone(one) && has(one, Flag.exported),
  );
}
