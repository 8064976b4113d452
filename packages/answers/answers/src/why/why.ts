import { cite, factsOf, notFound, section, type Knowledge, type Section } from '@codegenie/answer-kit';
import { CodegenieError, nearest } from '@codegenie/errors';
import { groupedBy, sortedBy, sortedOnce } from '@codegenie/probes/facts';
import { compileCondition } from '@codegenie/versions';
import { chainsTo, type Chain, type Package } from './chains';
import { canonicalPython, isImportOf } from './imported-as';

type Version = Pick<
  Package,
  'ecosystem' | 'name' | 'version' | 'scope' | 'direct' | 'role' | 'file' | 'line'
> & { readonly chains: readonly Chain[] };

export type WhyAnswer = {
  readonly versions: readonly Version[];
  readonly importers: readonly {
    readonly specifier: string | null;
    readonly file: string;
    readonly line: number;
  }[];
};

const SHOWN_CHAINS = 6;
const SHOWN_IMPORTERS = 20;
/** Finding no importer must not read as "unused" where none could have been found. */
const UNMAPPED = new Map([
  ['gem', 'not known: imports in Ruby are not read'],
  ['composer', 'not known: imports in PHP are not read'],
  ['nuget', 'not known: imports in .NET languages are not read'],
  ['maven', 'no Java file; imports in other JVM languages are not read'],
]);

/** By its real name, an alias, or a Maven artifact's name without the group. */
function isCalled(typed: string, { ecosystem, name, declared_by: declarations }: Package): boolean {
  if (ecosystem === 'pypi') return canonicalPython(typed) === name;
  const names = [
    name,
    ...(ecosystem === 'maven' ? name.split(':').slice(1) : []),
    ...declarations.flatMap(({ alias }) => alias ?? []),
  ];
  return names.some((one) => one.toLowerCase() === typed.toLowerCase());
}

/** By its own ecosystem's rules. A version that is not locked may be any, so it is never ruled out. */
function isInRange({ ecosystem, version }: Package, range: string): boolean {
  if (version === null || version === range) return true;
  return compileCondition(ecosystem, range)?.({ version }) === 'yes';
}

function select(packages: readonly Package[], query: string): Package[] {
  const at = query.indexOf('@', 1);
  const [name, range] = at < 0 ? [query, ''] : [query.slice(0, at), query.slice(at + 1)];
  const called = packages.filter((row) => isCalled(name, row));
  if (called.length === 0)
    throw notFound(
      'package',
      name,
      nearest(name, new Set(packages.map((row) => row.name))),
      '"codegenie show dependencies" lists them',
    );
  const selected = called.filter((row) => range === '' || isInRange(row, range));
  if (selected.length > 0) return selected;
  throw new CodegenieError(
    'NOT_FOUND',
    `no version of "${name}" is in "${range}"`,
    `the versions are ${sortedOnce(called.map(({ version }) => version ?? '')).join(', ')}`,
  );
}

/** `query` is a name, or `name@range`. */
export function why(knowledge: Knowledge, query: string): WhyAnswer {
  const { packages } = factsOf(knowledge, 'dependencies');
  const selected = sortedBy(select(packages, query), ({ role }) => [role === 'main' ? 0 : 1]);
  const mainProjects = new Set(
    factsOf(knowledge, 'build_system')
      .projects.filter(({ role }) => role === 'main')
      .map(({ path }) => path),
  );
  const versions = selected.map((row) => {
    const { ecosystem, name, version, scope, direct, role, file, line } = row;
    return {
      ecosystem,
      name,
      version,
      scope,
      direct,
      role,
      file,
      line,
      chains: sortedBy(chainsTo(row, packages), ({ project }) => [
        mainProjects.has(project) ? 0 : 1,
      ]),
    };
  });
  const names = Array.from(
    groupedBy(selected, (row) => `${row.ecosystem} ${row.name}`).values(),
    (rows) => ({ ...rows[0], declared_by: rows.flatMap((row) => row.declared_by) }),
  );
  const imports = factsOf(knowledge, 'code_map').imports.filter((row) =>
    names.some((one) => isImportOf(one, row)),
  );
  return {
    versions,
    importers: imports.map(({ specifier, file, line }) => ({ specifier, file, line })),
  };
}

/** `rows` are alike but for their files, as where each module of a repository requires a package. */
function describeVersion(rows: readonly [Version, ...Version[]]): Section[] {
  const [row] = rows;
  const traits = [
    row.scope,
    row.direct === null ? [] : row.direct ? 'direct' : 'transitive',
    row.role === 'main' ? [] : row.role,
  ].flat();
  const chains = rows
    .flatMap((one) => one.chains)
    .map((chain) => [
      [chain.project, ...chain.packages].join(' → '),
      `${cite(chain)}${chain.range === null ? '' : ` (${chain.range})`}`,
    ]);
  const others = rows.length > 1 ? `, +${rows.length - 1} more` : '';
  const title = `${row.name}@${row.version ?? '(not locked)'}: ${traits.join(', ')} (${cite(row)}${others})`;
  return section(
    title,
    chains.length > 0 ? chains : [['the lock does not say what needs it']],
    SHOWN_CHAINS,
  );
}

export function describeWhy({ versions, importers }: WhyAnswer): Section[] {
  const rows = importers.map((row) => [cite(row), row.specifier ?? '']);
  const alike = groupedBy(versions, ({ ecosystem, name, version, scope, direct, role }) =>
    JSON.stringify([ecosystem, name, version, scope, direct, role]),
  );
  const none = UNMAPPED.get(versions[0]?.ecosystem ?? '') ?? 'no parsed source file';
  return [
    ...[...alike.values()].flatMap(describeVersion),
    ...section('Imported by', rows.length > 0 ? rows : [[none]], SHOWN_IMPORTERS),
  ];
}
