// What still uses a name that has no definition, as after a rename.
import { isType, type Declaration } from '../model/declaration';
import { Doubt } from '../model/term';
import { evaluate, selfOf } from '../resolving/evaluate';
import { ancestorsOf } from '../resolving/hierarchy';
import type { Program } from '../resolving/program';
import { resolve } from '../resolving/resolution';
import { alternativesOf, instanceOf, isVague, NO_VALUE, type Value } from '../resolving/value';
import { kindOfUse, type Found } from './references';

function receiverOf({ unit, site }: Found): Value {
  if (site.op === 'member') return evaluate(unit, site.of);
  let around: Declaration | undefined = unit.rules.hasImplicitReceiver ? site.scope : undefined;
  while (around && !isType(around) && around.kind !== 'extension') around = around.parent;
  return around ? selfOf(around) : NO_VALUE;
}

function isOfType(value: Value, type: string): boolean {
  if (value.kind === 'either' || value.kind === 'both')
    return value.values.some((one) => isOfType(one, type));
  return (
    'declaration' in value &&
    ancestorsOf(instanceOf(value.declaration)).some(
      (one) => one.kind === 'instance' && one.declaration.name === type,
    )
  );
}

/** A receiver that is not known counts only if something shows that the type once had this member. */
function ofType(program: Program, uses: readonly Found[], type: string): Found[] {
  const naming = new Set(program.naming(type).map(({ file }) => file));
  const isTelling = (use: Found): boolean =>
    naming.has(use.unit.file) || isOfType(receiverOf(use), type);
  if (!uses.some(isTelling)) return [];
  return uses.filter((use) => isTelling(use) || alternativesOf(receiverOf(use)).some(isVague));
}

/** The uses of a name that lead to no definition, nor to a package. With `type`, those that may be of its member. */
export function leftoversOf(program: Program, name: string, type?: string): Found[] {
  const uses = program.naming(name).flatMap((source) => {
    const unit = source.load();
    return unit.sites(name).flatMap((site): Found[] => {
      if (site.op === 'member' && site.doubt === Doubt.slight) return [];
      const resolution = resolve(unit, site);
      if (resolution.targets.size > 0 || resolution.outside?.package) return [];
      return [{ unit, site, kind: kindOfUse(resolution), certainty: 'possible' }];
    });
  });
  return type === undefined ? uses : ofType(program, uses, type);
}
