import type { Declared, EcosystemName, FoundProject, Marker } from '@codegenie/lockfiles';
import type { Role } from '@codegenie/probe-contract';
import { groupedBy, sortedBy } from '@codegenie/probe-kit';
import type { FrameworkRow } from './facts';
import { FRAMEWORKS } from './framework-table';

type Framework = Pick<Marker, 'name' | 'kind'>;

const BY_PACKAGE = new Map(
  Object.entries(FRAMEWORKS).flatMap(([ecosystem, kinds]) =>
    Object.entries(kinds).flatMap(([kind, entries]) =>
      entries.flatMap((entry) => {
        const [name = '', ...packages] = entry.split(' ');
        return (packages.length > 0 ? packages : [name]).map((one): [string, Framework] => [
          `${ecosystem} ${one}`,
          { name, kind },
        ]);
      }),
    ),
  ),
);

/** By the whole name, or by the whole Maven group. Never by a similar name. */
function frameworkOf(ecosystem: EcosystemName, { name, direct }: Declared): Framework | undefined {
  if (direct === false) return undefined;
  const lookUp = (key: string): Framework | undefined => BY_PACKAGE.get(`${ecosystem} ${key}`);
  if (ecosystem === 'golang') return lookUp(name.replace(/\/v\d+$/, ''));
  if (ecosystem === 'maven') return lookUp(name) ?? lookUp(name.replace(/:.*/, ':*'));
  return lookUp(ecosystem === 'nuget' ? name.toLowerCase() : name);
}

function markersOf({ ecosystem, dependencies, markers = [] }: FoundProject): Marker[] {
  const declared = dependencies.flatMap((one) => {
    const framework = frameworkOf(ecosystem, one);
    return framework ? [{ ...framework, file: one.file, line: one.line }] : [];
  });
  return [...declared, ...markers];
}

/** One row for each project and framework, citing its first sign. */
export function frameworkRows(
  projects: readonly FoundProject[],
  roleOf: (file: string) => Role,
): FrameworkRow[] {
  const signs = projects.flatMap((project) =>
    markersOf(project).map(({ name, kind, file, line }) => ({
      name,
      kind,
      project: project.path,
      role: roleOf(project.file),
      file,
      line,
    })),
  );
  const firsts = Array.from(
    groupedBy(signs, ({ name, project }) => `${name} ${project}`).values(),
    ([first]) => first,
  );
  return sortedBy(firsts, ({ name, project }) => [name, project]);
}
