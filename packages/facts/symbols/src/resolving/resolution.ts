// The verdict on a site: which definitions it surely uses, and which it may.
import { Flag, has, isCallable, isType, type Declaration } from '../model/declaration';
import { Doubt, type Site } from '../model/term';
import { constructorFor } from './calls';
import { typeOf } from './evaluate';
import { ownerOf } from './hierarchy';
import { mayMeanForeign } from './interop';
import { isDeclared, valueOf, type Declared, type Meaning } from './meaning';
import { meaningsOf } from './names';
import { choose } from './overloads';
import { isPossible } from './possible';
import { isOneFunction } from './prototypes';
import { isImportedAs, mayLoseToImport, originalOf, standInFor } from './stand-ins';
import type { Unit } from './unit';
import type { Outside } from './value';

export type Certainty = 'exact' | 'possible';

export interface Resolution {
  readonly unit: Unit;
  readonly site: Site;
  readonly meanings: readonly Meaning[];
  /** What it means by the stated types. A construction means its type and its constructor. */
  readonly targets: ReadonlyMap<Declaration, Certainty>;
  /** It may also mean any other definition of its name. */
  readonly isOpen: boolean;
  readonly outside: Outside | undefined;
}

function targetsOf(unit: Unit, { call, use }: Site, meaning: Declared): [Declaration, boolean][] {
  const { declarations, isSure } = meaning;
  const all = declarations.map((one): [Declaration, boolean] => [one, isSure]);
  // A call of what a getter gives is a use of the getter.
  const functions = declarations.filter((one) => isCallable(one) && !has(one, Flag.accessor));
  const isConstruction = functions.length === 0 && declarations.some(isType);
  if (!call) {
    const isOne =
      functions.length < 2 ||
      !unit.rules.hasOverloads ||
      use === 'import' ||
      (unit.rules.hasPrototypes && isOneFunction(functions));
    return isOne ? all : declarations.map((one) => [one, false]);
  }
  if (functions.length === 0 && !isConstruction) return all;
  const value = valueOf(meaning);
  const callable = value.kind === 'function' ? value : constructorFor(value);
  if (!callable) return all;
  const choice = choose(unit, call, callable);
  const chosen = choice.declarations.map((one): [Declaration, boolean] => [
    one,
    isSure && choice.isSure,
  ]);
  return isConstruction ? [...all, ...chosen] : chosen;
}

export function resolve(unit: Unit, site: Site): Resolution {
  const meanings = meaningsOf(unit, site);
  const found = meanings.map((one) => (isDeclared(one) ? targetsOf(unit, site, one) : []));
  const targets = new Map<Declaration, Certainty>();
  const doubt = site.op === 'member' ? site.doubt : undefined;
  for (const [target, isSure] of found.flat()) {
    const isInAll = found.every((some) => some.some(([one]) => one === target));
    const isGuessed = has(target, Flag.generated) && has(target, Flag.uncertain);
    const isDoubted = Boolean(doubt) || isGuessed || mayLoseToImport(unit, target, site.name);
    targets.set(originalOf(target), isSure && isInAll && !isDoubted ? 'exact' : 'possible');
  }
  if (doubt === Doubt.slight)
    return {
      unit,
      site,
      meanings: meanings.filter(isDeclared),
      targets,
      isOpen: false,
      outside: undefined,
    };
  const outside = meanings.flatMap((one) =>
    !isDeclared(one) && one.value.kind === 'outside' ? one.value : [],
  );
  // If no overload can take the arguments, the call is of something else by that name.
  const isRefused = targets.size === 0 && meanings.some(isDeclared);
  const isOpen = isRefused || meanings.some(({ kind }) => kind === 'open' || kind === 'missing');
  return { unit, site, meanings, targets, isOpen, outside: outside[0] };
}

/** Whether this field is only another face of the target: a record's component, or a type that a struct embeds. */
function isFaceOf(field: Declaration, target: Declaration): boolean {
  if (field.kind !== 'field' || !has(field, Flag.implicit) || field.name !== target.name)
    return false;
  if (!isType(target))
    return target.kind === 'method' && field.parent === target.parent && field.line === target.line;
  const type = field.type && field.parent?.supertypes.includes(field.type) && typeOf(field);
  return Boolean(type && type.kind === 'instance' && type.declaration === target);
}

/** For a site that has the target's name, or one of its aliases. */
export function certaintyOf(resolution: Resolution, target: Declaration): Certainty | undefined {
  const stated = resolution.targets.get(target);
  if (stated) return stated;
  for (const [one, certainty] of resolution.targets) if (isFaceOf(one, target)) return certainty;
  if (mayMeanForeign(resolution, target)) return 'possible';
  const name =
    target.kind === 'constructor' && resolution.site.call
      ? [target.name, ownerOf(target)?.name]
      : [target.name];
  const { unit, site } = resolution;
  const isNamed =
    name.includes(site.name) ||
    (isImportedAs(unit, target, site.name) && standInFor(target) !== undefined);
  return isNamed && isPossible(resolution, target) ? 'possible' : undefined;
}
