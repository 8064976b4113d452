import type { Declared, EcosystemName, FoundProject, Marker } from '@codegenie/lockfiles';
import { ECOSYSTEMS, ecosystemOf } from '@codegenie/lockfiles/ecosystems';
import type { Role } from '@codegenie/probe-contract';
import { groupedBy, sortedBy } from '@codegenie/probe-kit';
import type { FrameworkRow } from './facts';

type Framework = Pick<Marker, 'name' | 'kind'>;

const BY_PACKAGE = new Map(
  ECOSYSTEMS.flatMap(({ id, frameworks }) =>
    Object.entries(frameworks).flatMap(([kind, entries]) =>
      entries.flatMap((entry) => {
        const [name = '', ...packages] = entry.split(' ');
        return (packages.length > 0 ? packages : [name]).map((one): [string, Framework] => [
          `${id} ${one}`,
          { name, kind },
        ]);
      }),
    ),
  ),
);

/** Never by a similar name. */
function frameworkOf(id: EcosystemName, { name, direct }: Declared): Framework | undefined {
  if (direct === false) return undefined;
  const ecosystem = ecosystemOf(id);
  const keys = ecosystem.frameworkKeys?.(name) ?? [ecosystem.canonicalName(name)];
  return keys.map((key) => BY_PACKAGE.get(`${id} ${key}`)).find(Boolean);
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
