// A name such as `get` or `of` stands in much of a repository. In a language that checks its calls,
// most of those places cannot mean a given method, and need not be opened or resolved.
import { Flag, has, type Declaration } from '../model/declaration';
import type { Site } from '../model/term';
import { descendantsOf } from '../resolving/descendants';
import { ownerOf } from '../resolving/hierarchy';
import { positionsOf } from '../resolving/overloads';
import { overriddenBy } from '../resolving/overriding';
import type { Source } from '../resolving/source';
import { standInFor } from '../resolving/stand-ins';
import { unitOf, type Unit } from '../resolving/unit';

const COMMON_FROM_FILES = 100;

/** The files that name the type of which this is a member. */
export function filesNamingOwner(member: Declaration): Set<string> {
  const owner = ownerOf(member);
  return new Set(
    owner
      ? unitOf(member)
          .program.naming(owner.name)
          .map(({ file }) => file)
      : [],
  );
}

/** Whether a value can have this type, and so carry it into a file that does not name it. */
function hasValues({ name }: Declaration, naming: readonly Source[]): boolean {
  return naming.some((source) =>
    source
      .load()
      .sites(name)
      .some(({ use }) => use === 'type' || use === 'construct'),
  );
}

function mayHaveAlias(naming: readonly Source[]): boolean {
  return naming.some((source) => source.load().declarations.some((one) => has(one, Flag.alias)));
}

/** The only files that can call a static method of this type. Undefined if any file may. */
function reachOfStatics(type: Declaration): Set<Source> | undefined {
  const { program } = unitOf(type);
  const namingType = program.naming(type.name);
  const reach = new Set(namingType);
  if (type.kind === 'interface') return mayHaveAlias(namingType) ? undefined : reach;
  if (hasValues(type, namingType)) return undefined;
  for (const heir of descendantsOf(type).filter(({ name }) => name !== '')) {
    const naming = program.naming(heir.name);
    if (hasValues(heir, naming)) return undefined;
    for (const source of naming) reach.add(source);
  }
  return reach;
}

/** Of the files that have the target's name, those that can mean it. */
export function withinReach(target: Declaration, sources: readonly Source[]): readonly Source[] {
  const { rules, program } = unitOf(target);
  const owner = ownerOf(target);
  if (!rules.namesStatics || !owner || target.kind !== 'method' || !has(target, Flag.static))
    return sources;
  // Telling the reach opens the files that name the type, so it pays only if those are fewer.
  if (program.naming(owner.name).length >= sources.length) return sources;
  const reach = reachOfStatics(owner);
  return reach ? sources.filter((source) => reach.has(source)) : sources;
}

/**
 * Tells the calls of a common name that have too many or too few arguments for the target. A file
 * that names the target's type is spared this, since its calls may only be outdated.
 */
export function misfitsOf(target: Declaration): (unit: Unit, site: Site) => boolean {
  const { rules, language, program } = unitOf(target);
  const isChecked = rules.hasOverloads && !rules.hasPrototypes && !rules.isDynamic;
  if (!isChecked || target.kind !== 'method' || has(target, Flag.accessor)) return () => false;
  if (program.naming(target.name).length < COMMON_FROM_FILES) return () => false;
  const spared = filesNamingOwner(target);
  // What it overrides can have defaults or a rest parameter of its own.
  const forms = [target, standInFor(target) ?? [], overriddenBy(target)].flat();
  return (unit, { name, call }) =>
    call !== undefined &&
    name === target.name &&
    unit.language === language &&
    !spared.has(unit.file) &&
    !forms.some((one) => positionsOf(call, one));
}
