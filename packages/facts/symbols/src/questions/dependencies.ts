// What each file depends on: what it imports, and the files whose definitions it names. Members are
// not resolved, since a value's type was named by some file on the way to it.
import { Flag, has, isAlias, isCallable, isDefinition, isType } from '../model/declaration';
import type { Declaration } from '../model/declaration';
import type { Site } from '../model/term';
import { typeOf } from '../resolving/evaluate';
import { containersOf, ownerOf } from '../resolving/hierarchy';
import { isDeclared } from '../resolving/meaning';
import { meaningsOf } from '../resolving/names';
import { certaintyOf, resolve } from '../resolving/resolution';
import { originalOf } from '../resolving/stand-ins';
import { childrenOf, unitOf, type Unit } from '../resolving/unit';
import { qualifiedNameOf } from './definitions';
import { importsOf, mentionsIn, type Dependency } from './stated-imports';

type Add = (from: Unit, line: number, target: Declaration) => void;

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
      if (standsAlone(target) && !isIncluded(target)) add(unit, site.line, target);
  }
}

/** From a prototype to its body, from a class to its members in other files, and between a class's parts. */
function addParts(unit: Unit, named: ReadonlyMap<string, Declaration[]>, add: Add): void {
  for (const one of unit.declarations) {
    if (one.kind === 'class' && has(one, Flag.open) && hasSubstance(one))
      for (const part of containersOf(one).filter((other) => isType(other) && hasSubstance(other)))
        add(unit, one.line, part);
    if (!unit.rules.hasPrototypes) continue;
    const owner = one.kind === 'extension' ? typeOf(one) : undefined;
    if (owner?.kind === 'instance')
      add(unitOf(owner.declaration), owner.declaration.line, childrenOf(one)[0] ?? one);
    if (!has(one, Flag.abstract) || ownerOf(one)) continue;
    const isBody = (other: Declaration): boolean =>
      has(other, Flag.shared) &&
      !has(other, Flag.abstract) &&
      isCallable(other) === isCallable(one) &&
      qualifiedNameOf(other) === qualifiedNameOf(one);
    if (has(one, Flag.shared))
      for (const body of named.get(one.name)?.filter(isBody) ?? []) add(unit, one.line, body);
  }
}

/** For all files of one family. Each pair of files has one row. */
export function dependenciesOf(units: readonly Unit[]): Dependency[] {
  const named = new Map<string, Declaration[]>();
  for (const one of units.flatMap(({ declarations }) => declarations.filter(standsAlone))) {
    const isNamed = isDefinition(one) || has(one, Flag.standIn) || isAlias(one) || isType(one);
    if (isNamed && !named.get(one.name)?.push(one)) named.set(one.name, [one]);
  }
  const own = new Set(named.keys());
  const rows = units.flatMap(importsOf);
  const imported = new Set(rows.map(({ file, target }) => `${file}\0${target ?? ''}`));
  const uses = new Map<string, Dependency>();
  const add: Add = ({ file }, line, used) => {
    const target = unitOf(used).file;
    const pair = `${file}\0${target}`;
    if (
      file === '' ||
      target === '' ||
      target === file ||
      imported.has(pair) ||
      (uses.get(pair)?.line ?? Infinity) <= line
    )
      return;
    uses.set(pair, {
      file,
      line,
      kind: 'use',
      name: qualifiedNameOf(originalOf(used)),
      target,
      package: null,
    });
  };
  for (const unit of units) {
    const sites = unit.sites();
    addUses(unit, sites, named, add);
    addParts(unit, named, add);
    if (!unit.rules.hasPrototypes) rows.push(...mentionsIn(unit, sites, own));
  }
  return [...rows, ...uses.values()];
}

/** What other files can name in it. */
export function exportsOf(unit: Unit): Declaration[] {
  return unit.declarations.filter(
    (one) => isDefinition(one) && standsAlone(one) && has(one, Flag.exported),
  );
}
