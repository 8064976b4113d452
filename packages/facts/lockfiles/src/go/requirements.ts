import { folderOf, resolveIn } from '../folders';
import type { Declared, Project } from '../model';
import type { GoSettings, Replacement } from './directives';
import type { GoMod, GoRequirement } from './go-mod';

export type Replacements = ReadonlyMap<string, Replacement & { readonly file: string }>;

/** What decides where a required module comes from. */
export interface Resolution {
  /** The folders of a workspace's modules, by module path. */
  readonly members: ReadonlyMap<string, string>;
  /** Strongest first. */
  readonly replacements: readonly Replacements[];
}

export function replacementsIn(files: readonly (readonly [string, GoSettings])[]): Replacements {
  return new Map(
    files.flatMap(([file, { replacements }]) =>
      replacements.map((one) => [`${one.module} ${one.version ?? ''}`, { ...one, file }] as const),
    ),
  );
}

function declare(requirement: GoRequirement, file: string): Declared {
  const { module, version, line, isIndirect, isExcluded, isTool } = requirement;
  return {
    name: module,
    range: version,
    // Go moves on from an excluded version to one that only the module's proxy knows.
    version: isExcluded ? null : version,
    scope: isTool && isIndirect ? 'dev' : 'runtime',
    ...(isIndirect && { direct: false }),
    file,
    line,
  };
}

export function resolveRequirements(
  file: string,
  { requirements }: GoMod,
  { members, replacements }: Resolution,
  holdsModule: (folder: string) => boolean,
): Pick<Project, 'dependencies' | 'dependsOn'> {
  const dependencies: Declared[] = [];
  const dependsOn: string[] = [];
  for (const requirement of requirements) {
    const { module, version } = requirement;
    const member = members.get(module);
    const replacement = replacements
      .map((all) => all.get(`${module} ${version}`) ?? all.get(`${module} `))
      .find(Boolean);
    if (member !== undefined) dependsOn.push(member);
    else if (!replacement) dependencies.push(declare(requirement, file));
    else if (replacement.targetVersion === null) {
      const folder = resolveIn(folderOf(replacement.file), replacement.target.replace(/\\/g, '/'));
      if (folder !== undefined && holdsModule(folder)) dependsOn.push(folder);
      // The module is still required, and what that folder holds cannot be seen.
      else dependencies.push({ ...declare(requirement, file), range: null, version: null });
    } else {
      dependencies.push({
        ...declare(requirement, file),
        name: replacement.target,
        ...(replacement.target !== module && { alias: module }),
        version: replacement.targetVersion,
        namedAt: { file: replacement.file, line: replacement.line },
      });
    }
  }
  return { dependencies, dependsOn };
}
