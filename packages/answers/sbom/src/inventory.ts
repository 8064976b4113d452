import { factsOf, type Knowledge, type Package, type Project } from '@codegenie/answer-kit';
import type { Role } from '@codegenie/probe-contract';
import { groupedBy, mainOf, sortedBy, sortedOnce } from '@codegenie/probes/facts';
import { licenseOf, type License } from './license';
import { linksOf, refOf, ROOT, type Link } from './links';
import { originOf, qualifiedPurl, type Origin } from './origin';

/** One of our projects, or a package wherever it is locked. */
export type Part = Origin & {
  readonly ref: string;
  readonly ecosystem: string;
  readonly name: string;
  readonly version: string | null;
  /** Our projects have none: a scanner would take a private one for its namesake in a registry. */
  readonly purl: string | null;
  readonly scope: Package['scope'];
  readonly role: Role;
  readonly license: License | null;
  readonly places: readonly { readonly file: string; readonly line?: number }[];
  /** Whether having no links means that it needs nothing. A go.mod or a pom.xml does not say. */
  readonly hasKnownNeeds: boolean;
};

/** What both formats say, in neither's words. */
export type Inventory = {
  readonly root: { readonly name: string; readonly version: string | null };
  readonly parts: readonly Part[];
  readonly links: readonly Link[];
};

/** Strongest first. What may be shipped outranks what is known not to be. */
const SCOPES = ['runtime', 'optional', 'unknown', 'dev'];

function strongestOf<Row extends Pick<Link, 'scope'>>(rows: readonly [Row, ...Row[]]): Row {
  return rows.reduce((best, row) =>
    SCOPES.indexOf(row.scope) < SCOPES.indexOf(best.scope) ? row : best,
  );
}

function partOfProject(projects: readonly [Project, ...Project[]]): Part {
  const [{ ecosystem, name, path, version, role }] = projects;
  return {
    ref: refOf(projects[0]),
    ecosystem,
    name: name || path,
    version,
    purl: null,
    scope: 'unknown',
    role,
    license: null,
    ...originOf([]),
    places: projects.map(({ file }) => ({ file })),
    hasKnownNeeds: true,
  };
}

function partOfPackage(rows: readonly [Package, ...Package[]], graphs: ReadonlySet<string>): Part {
  const { ecosystem, name, version, purl, scope, role } = strongestOf(rows);
  const stated = sortedOnce(rows.flatMap(({ license }) => license?.trim() || []));
  const [only, ...others] = stated;
  const disputed: License = { kind: 'text', value: stated.join('; ') };
  const origin = originOf(rows);
  return {
    ref: purl,
    ecosystem,
    name,
    version,
    purl: qualifiedPurl(purl, origin.source),
    ...origin,
    scope,
    role: mainOf(rows).length > 0 ? 'main' : role,
    license: only === undefined ? null : others.length === 0 ? licenseOf(only) : disputed,
    places: rows.map(({ file, line }) => ({ file, line })),
    hasKnownNeeds: rows.some(({ file }) => graphs.has(file)),
  };
}

export function inventoryOf(knowledge: Knowledge, hasAllRoles: boolean): Inventory {
  const isWanted = ({ role }: { readonly role: Role }): boolean => hasAllRoles || role === 'main';
  const projects = factsOf(knowledge, 'build_system').projects.filter(isWanted);
  const packages = factsOf(knowledge, 'dependencies').packages.filter(isWanted);
  const graphs = new Set(
    packages.filter((row) => row.depends_on.length > 0).map((row) => row.file),
  );
  const top = projects.find(({ path, name }) => path === '.' && Boolean(name));
  const links = groupedBy(linksOf(projects, packages), ({ from, to }) => `${from}\0${to}`);
  const byPurl = groupedBy(
    sortedBy(packages, ({ purl }) => [purl]),
    ({ purl }) => purl,
  );
  return {
    root: { name: top?.name ?? ROOT, version: top?.version ?? null },
    parts: [
      ...Array.from(groupedBy(projects, refOf).values(), partOfProject),
      ...Array.from(byPurl.values(), (rows) => partOfPackage(rows, graphs)),
    ],
    links: sortedBy(Array.from(links.values(), strongestOf), ({ from, to }) => [from, to]),
  };
}
