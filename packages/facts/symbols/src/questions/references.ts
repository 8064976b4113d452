// The uses of a definition: each site of its name is resolved, and then each site of its aliases.
import { Flag, has, isAlias, isType, type Declaration } from '../model/declaration';
import type { Site, Use } from '../model/term';
import { ownerOf } from '../resolving/hierarchy';
import { foreignNamesOf } from '../resolving/interop';
import { declared, isDeclared } from '../resolving/meaning';
import { WHOLE } from '../resolving/modules';
import { certaintyOf, resolve, type Certainty, type Resolution } from '../resolving/resolution';
import { unitOf, type Unit } from '../resolving/unit';
import { misfitsOf, withinReach } from './narrowing';

export interface Found {
  readonly unit: Unit;
  readonly site: Site;
  readonly kind: Exclude<Use, 'none' | 'import_from'>;
  readonly certainty: Certainty;
}

/** Python's `Client()` looks like any call until it is resolved. */
export function kindOfUse({ unit, site, targets }: Resolution): Found['kind'] {
  if (site.use === 'none') return 'read';
  if (site.use === 'import_from') return 'import';
  const mayConstruct = site.use === 'call' && unit.rules.callsClasses === true;
  return mayConstruct && [...targets.keys()].some(isType) ? 'construct' : site.use;
}

function standsFor(alias: Declaration, meant: ReadonlySet<Declaration>): boolean {
  return declared([alias], 'any').some(
    (meaning) => isDeclared(meaning) && meaning.declarations.some((one) => meant.has(one)),
  );
}

class Search {
  /** Each name with the one file that it is used in, or with none for all files. */
  readonly #queue: [name: string, within: Unit | undefined][] = [];
  readonly #searched = new Map<string, Set<Unit>>();
  readonly #everywhere = new Set<string>();

  add(name: string, within?: Unit): void {
    if (this.#everywhere.has(name) || name === '*') return;
    if (!within) this.#everywhere.add(name);
    this.#queue.push([name, within]);
    // A module that is one value is also the default export.
    if (name === WHOLE) this.add('default');
  }

  /** It also gives what is added meanwhile. */
  *places(target: Declaration): Generator<[string, Unit]> {
    const { program, rules } = unitOf(target);
    for (const [name, within] of this.#queue) {
      const searched = this.#searched.get(name) ?? new Set<Unit>();
      this.#searched.set(name, searched);
      const naming = within
        ? []
        : program.naming(name).filter((one) => one.rules.family === rules.family);
      const sources = name === target.name ? withinReach(target, naming) : naming;
      for (const unit of within ? [within] : sources.map((source) => source.load())) {
        if (searched.has(unit)) continue;
        searched.add(unit);
        yield [name, unit];
      }
    }
  }
}

export function referencesTo(target: Declaration): Found[] {
  const home = unitOf(target);
  const type = target.kind === 'constructor' ? ownerOf(target) : undefined;
  // A constructor is called by its type's name, and by that of each subtype that inherits it.
  const meant = new Set(type ? [target, type] : [target]);
  const search = new Search();
  for (const one of meant) search.add(one.name, has(one, Flag.local) ? unitOf(one) : undefined);
  for (const name of foreignNamesOf(target))
    for (const source of home.program.naming(name))
      if (
        source.rules.family === home.rules.family &&
        source.rules.compilesToClasses !== home.rules.compilesToClasses
      )
        search.add(name, source.load());
  const isMisfit = misfitsOf(target);
  const found: Found[] = [];
  for (const [name, unit] of search.places(target)) {
    for (const site of unit.sites(name)) {
      if (isMisfit(unit, site)) continue;
      const resolution = resolve(unit, site);
      const certainty = certaintyOf(resolution, target);
      if (certainty) found.push({ unit, site, kind: kindOfUse(resolution), certainty });
      const isHeir = type && site.use === 'extend' && !home.rules.hasOverloads;
      if (isHeir && [...resolution.targets.keys()].some((one) => meant.has(one))) {
        meant.add(site.scope);
        search.add(site.scope.name);
      }
    }
    for (const alias of unit.declarations) {
      const source = isAlias(alias) && alias.type;
      const isFromName =
        source && (('use' in source && source.name === name) || source.op === 'declared');
      if (isFromName && standsFor(alias, meant))
        search.add(alias.name, has(alias, Flag.shared) ? undefined : unit);
    }
  }
  return found;
}

/** The uses of something from outside, by the end of its qualified name. */
export function outsideReferences(
  units: readonly Unit[],
  dotted: string,
): (Found & Pick<Resolution, 'outside'>)[] {
  const last = dotted.slice(dotted.lastIndexOf('.') + 1);
  return units.flatMap((unit) => {
    const aliases = unit.declarations.filter(
      (one) =>
        isAlias(one) &&
        one.type &&
        'use' in one.type &&
        [last, 'default', WHOLE].includes(one.type.name),
    );
    const names = new Set([last, ...aliases.map(({ name }) => name)]);
    return [...names]
      .flatMap((name) => unit.sites(name))
      .flatMap((site) => {
        const resolution = resolve(unit, site);
        const { outside, targets, isOpen } = resolution;
        const qualified = `.${outside?.name.replaceAll('()', '') ?? ''}`;
        const isIt = qualified.endsWith(`.${dotted}`) || qualified.endsWith(`/${dotted}`);
        if (!outside || !isIt) return [];
        const certainty = targets.size === 0 && !isOpen ? 'exact' : 'possible';
        return { unit, site, kind: kindOfUse(resolution), certainty, outside } as const;
      });
  });
}
