import type { Role } from '@codegenie/probe-contract';
import { isUnreadVersion, type BuiltInFacts } from '@codegenie/probes/facts';
import { ECOSYSTEMS, type Row } from './row';

type Package = BuiltInFacts['dependencies']['packages'][number];

function rowsFor(one: Package, roles: ReadonlyMap<string, Role>): Row[] {
  const { name, version, ecosystem, direct, scope, role, file, line } = one;
  const own: Row = { kind: 'package', name, version, ecosystem, direct, scope, role, file, line };
  const declared = one.declared_by.map((place) => ({
    ...own,
    ...(version === null && place.range !== null && { range: place.range }),
    role: roles.get(place.project) ?? role,
    file: place.file,
    line: place.line,
  }));
  if (declared.length === 0) return [own];
  // Code imports a Go fork by the name of the module that it replaces, whose version it need not have.
  for (const { alias, ...place } of ecosystem === 'golang' ? one.declared_by : [])
    if (alias !== null)
      declared.push({ ...own, name: alias, version: null, file: place.file, line: place.line });
  // Only an example declares it, say, and the main code gets it through another package.
  const isAlsoIndirect = role === 'main' && declared.every((row) => row.role !== 'main');
  return isAlsoIndirect ? [{ ...own, direct: false }, ...declared] : declared;
}

/** A parent, a BOM, a plugin or an SDK is asked for by name and version, as a package is. */
function foundationRows(project: BuiltInFacts['build_system']['projects'][number]): Row[] {
  const ecosystem = ECOSYSTEMS.find((id) => id === project.ecosystem);
  return (project.builds_on ?? []).map(({ name, version, file, line }) => ({
    kind: 'package',
    name,
    ...(isUnreadVersion(version) ? { version: null, range: version } : { version }),
    ecosystem,
    direct: true,
    scope: 'unknown',
    role: project.role,
    file,
    line,
  }));
}

/** A declared package is cited where it can be changed: in each manifest that declares it. */
export function packageRows({ dependencies, build_system: build }: Partial<BuiltInFacts>): Row[] {
  const roles = new Map(build?.projects.map(({ path, role }) => [path, role]));
  const packages = (dependencies?.packages ?? []).flatMap((one) => rowsFor(one, roles));
  // Of a version that Gradle forces, the package's own rows already tell.
  const names = new Set(packages.map(({ name }) => name));
  const foundations = (build?.projects ?? []).flatMap(foundationRows);
  return [...packages, ...foundations.filter(({ name }) => !names.has(name))];
}
