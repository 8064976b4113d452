// Where the last binding of a name wins, as with Python's `import *` and JavaScript's spread.
import { Flag, has, STAR_LIST, type Declaration } from '../model/declaration';
import { typeOf } from './evaluate';
import { declared, isDeclared, suited, type Meaning, type Wanted } from './meaning';
import { memberOf } from './members';
import { WHOLE } from './modules';
import { childrenNamed, childrenOf, unitOf, type Unit } from './unit';
import type { Value } from './value';

interface Offer {
  readonly meanings: readonly Meaning[];
  /** It surely binds the name. */
  readonly isSure: boolean;
}

/** Where a name is used. A function can be called at any time after its line. */
interface Moment {
  readonly line: number;
  readonly isDeferred: boolean;
}

const ONCE_LOADED: Moment = { line: Infinity, isDeferred: false };

function isCertain(declaration: Declaration): boolean {
  return !has(declaration, Flag.uncertain);
}

/** Undefined if the module's list is computed. */
function isTakenFrom(module: Unit, name: string): boolean | undefined {
  const [list] = childrenNamed(module.root, STAR_LIST);
  const { privatePrefix } = module.rules;
  if (privatePrefix === undefined) return true;
  // The list can be imported.
  if (!list && childrenNamed(module.root, '__all__').length > 0) return undefined;
  if (!list) return !name.startsWith(privatePrefix);
  const items = childrenNamed(list, name);
  if (items.some(isCertain)) return true;
  return items.length === 0 && isCertain(list) ? false : undefined;
}

function isSureInModule(module: Unit, name: string, wanted: Wanted): boolean {
  const shared = (key: string): Declaration[] =>
    childrenNamed(module.root, key).filter((one) => has(one, Flag.shared));
  if (shared(name).some(isCertain)) return true;
  const isOffered = (): boolean => shared('*').some((star) => offerOf(star, name, wanted).isSure);
  return module.program.evaluation.once(`offered ${name} ${wanted}`, module, isOffered, false);
}

/** A spread leaves out the methods of a class. */
function isSureInObject(unit: Unit, source: Value, name: string): boolean {
  if (source.kind !== 'instance' || source.declaration.kind === 'class') return false;
  const home = unitOf(source.declaration);
  const isHandedOver = home === unit || childrenNamed(home.root, WHOLE).every(isCertain);
  return isHandedOver && childrenNamed(source.declaration, name).some(isCertain);
}

function offerOf(star: Declaration, name: string, wanted: Wanted): Offer {
  const unit = unitOf(star);
  const source = typeOf(star);
  const module = source.kind === 'module' ? unit.program.sourceAt(source.path)?.load() : undefined;
  const isTaken = module
    ? isTakenFrom(module, name)
    : !name.startsWith(unit.rules.privatePrefix ?? '\0');
  if (isTaken === false) return { meanings: [], isSure: false };
  const meanings = memberOf(unit, source, name, wanted).filter(({ kind }) => kind !== 'missing');
  if (!isTaken || meanings.length === 0 || !isCertain(star)) return { meanings, isSure: false };
  const isSure = module ? isSureInModule(module, name, wanted) : isSureInObject(unit, source, name);
  return { meanings, isSure };
}

/** Those that run after the last binding of the name, and before the line. */
function starsAfter(owner: Declaration, own: readonly Declaration[], line: number): Declaration[] {
  const stars = childrenNamed(owner, '*').filter(
    (one) => has(one, Flag.rebinds) && one.line <= line,
  );
  const last = own.at(-1);
  if (!last || stars.length === 0) return stars;
  const all = childrenOf(owner);
  const position = all.indexOf(last);
  const later = stars.filter((star) => all.indexOf(star) > position);
  if (later.length === 0) return later;
  // A variable is declared only where it is first assigned.
  const written = unitOf(owner)
    .sites(last.name)
    .findLast(
      (site) =>
        site.op === 'name' && site.use === 'write' && site.scope === owner && site.line <= line,
    );
  return later.filter((star) => star.line > (written?.line ?? 0));
}

/** Those whose binding can outlast the declarations after them, as these may not have run by the line. */
function starsBefore(owner: Declaration, own: readonly Declaration[], line: number): Declaration[] {
  const last = own.at(-1);
  const settled = own.findLast((one) => isCertain(one) && one.firstLine <= line);
  if (!last || settled === last) return [];
  const all = childrenOf(owner);
  return all
    .slice(settled ? all.indexOf(settled) : 0, all.indexOf(last))
    .filter((one) => one.name === '*' && has(one, Flag.rebinds) && one.line <= line);
}

/** What the stars leave, back to the last that has surely bound the name by the line. */
function offerOfAll(
  stars: readonly Declaration[],
  name: string,
  wanted: Wanted,
  line: number,
): Offer {
  const meanings: Meaning[] = [];
  for (const star of stars.toReversed()) {
    const offer = offerOf(star, name, wanted);
    meanings.unshift(...offer.meanings);
    if (offer.isSure && star.line <= line) return { meanings, isSure: true };
  }
  return { meanings, isSure: false };
}

/**
 * What a name of `owner` means at a moment, given its `*`. `own` are its declarations of that name.
 * Undefined if no `*` can take their place.
 */
export function rebound(
  owner: Declaration,
  own: readonly Declaration[],
  name: string,
  wanted: Wanted,
  { line, isDeferred } = ONCE_LOADED,
): readonly Meaning[] | undefined {
  if (childrenNamed(owner, '*').length === 0) return undefined;
  const stars = starsAfter(owner, own, isDeferred ? Infinity : line);
  const before = starsBefore(owner, own, line);
  if (stars.length === 0 && before.length === 0) return undefined;

  function lastBound(): readonly Meaning[] | undefined {
    const { meanings: later, isSure } = offerOfAll(stars, name, wanted, line);
    if (isSure) return later;
    // A module from outside may have any name, which is no reason to doubt all that follows it.
    const earlier = offerOfAll(before, name, wanted, line).meanings.filter(isDeclared);
    const others = [...earlier, ...later];
    const isFound = own.length > 0 ? others.length > 0 : others.some(isDeclared);
    return isFound ? [...declared(suited(own, wanted), wanted), ...others] : undefined;
  }

  // Modules can open each other in a circle.
  const run = stars.filter((star) => star.line <= line);
  const counts = [own, before, stars, run].map(({ length }) => length).join();
  const kind = `rebound ${name} ${wanted} ${before[0]?.line ?? 0} ${stars[0]?.line ?? 0} ${counts}`;
  return unitOf(owner).program.evaluation.once(kind, owner, lastBound, undefined);
}
