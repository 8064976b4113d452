// Where the last binding of a name wins, as with Python's `import *` and JavaScript's spread.
import { Flag, has, STAR_LIST, type Declaration } from '../model/declaration';
import { typeOf } from './evaluate';
import { declared, isDeclared, suited, type Meaning, type Wanted } from './meaning';
import { memberOf } from './members';
import { childrenNamed, childrenOf, unitOf, type Unit } from './unit';
import type { Value } from './value';

interface Offer {
  readonly meanings: readonly Meaning[];
  /** It surely binds the name. */
  readonly isSure: boolean;
}

/** Undefined if the module's list is computed. */
function isTakenFrom(module: Unit, name: string): boolean | undefined {
  const [list] = childrenNamed(module.root, STAR_LIST);
  const { privatePrefix } = module.rules;
  if (!list) return privatePrefix === undefined || !name.startsWith(privatePrefix);
  if (childrenNamed(list, name).length > 0) return true;
  return has(list, Flag.uncertain) ? undefined : false;
}

/** A spread leaves out the methods of a class. */
function isCopiedWhole(source: Value): boolean {
  return (
    source.kind === 'module' || (source.kind === 'instance' && source.declaration.kind !== 'class')
  );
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
  const isBound =
    meanings.length > 0 &&
    (meanings.every(isDeclared) ||
      (module !== undefined && childrenNamed(module.root, name).length > 0));
  const isSure = isTaken === true && isBound && isCopiedWhole(source) && !has(star, Flag.uncertain);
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

/**
 * What a name of `owner` means once its `*` have run, up to `line`. `own` are its declarations of that
 * name. Undefined if no `*` after those has the name.
 */
export function rebound(
  owner: Declaration,
  own: readonly Declaration[],
  name: string,
  wanted: Wanted,
  line = Infinity,
): readonly Meaning[] | undefined {
  if (childrenNamed(owner, '*').length === 0) return undefined;
  const stars = starsAfter(owner, own, line);
  if (stars.length === 0) return undefined;

  function lastBound(): readonly Meaning[] | undefined {
    const later: Meaning[] = [];
    for (const star of stars.toReversed()) {
      const { meanings, isSure } = offerOf(star, name, wanted);
      later.unshift(...meanings);
      if (isSure) return later;
    }
    const isFound = own.length > 0 ? later.length > 0 : later.some(isDeclared);
    return isFound ? [...declared(suited(own, wanted), wanted), ...later] : undefined;
  }

  // Modules can open each other in a circle.
  const kind = `rebound ${name} ${wanted} ${own.length} ${stars[0]?.line ?? 0} ${stars.length}`;
  return unitOf(owner).program.evaluation.once(kind, owner, lastBound, undefined);
}
