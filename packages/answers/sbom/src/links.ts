import { foldersAbove, reachable, type Package, type Project } from '@codegenie/answer-kit';
import { groupedBy } from '@codegenie/probes/facts';

export const ROOT = 'repository';

/** `from` needs `to`. Each is a purl, a project's reference or the root. */
export type Link = {
  readonly from: string;
  readonly to: string;
  readonly scope: Package['scope'];
};

type ProjectAt = (path: string, ecosystem: string) => string | undefined;

export function refOf({ ecosystem, path }: Project): string {
  return `project:${ecosystem}:${path}`;
}

function projectLookup(projects: readonly Project[]): ProjectAt {
  const byPath = groupedBy(projects, ({ path }) => path);
  return (path, ecosystem) => {
    const here = byPath.get(path);
    return here && refOf(here.find((project) => project.ecosystem === ecosystem) ?? here[0]);
  };
}

/**
 * What a tool needs to run is no development dependency of that tool. A link inside a lock is known
 * to be optional only where it leads from what is always installed to what is not.
 */
function linksBetween(rows: readonly Package[]): Link[] {
  const scopes = new Map(rows.map(({ purl, scope }) => [purl, scope]));
  return rows.flatMap(({ purl: from, scope, depends_on: needed }) =>
    needed
      .filter((to) => scopes.has(to))
      .map((to): Link => {
        const isOptional = scope === 'runtime' && scopes.get(to) === 'optional';
        return { from, to, scope: isOptional ? 'optional' : 'runtime' };
      }),
  );
}

/** The direct packages of one lock, and then enough others for every one to be reached. */
function entrancesOf(rows: readonly Package[]): Package[] {
  const needs = new Map(rows.map((row) => [row.purl, row.depends_on]));
  const needed = new Set(rows.flatMap((row) => row.depends_on));
  const entrances = rows.filter(({ direct }) => direct === true);
  const reached = new Set<string>();
  const enter = (starts: readonly Package[]): void => {
    const next = (purl: string): string[] =>
      needs.get(purl)?.filter((to) => !reached.has(to)) ?? [];
    for (const purl of reachable(
      starts.map((row) => row.purl),
      next,
    ))
      reached.add(purl);
  };
  enter(entrances);
  // What nothing needs comes first, so that only a cycle is ever entered in the middle.
  for (const row of [...rows.filter(({ purl }) => !needed.has(purl)), ...rows]) {
    if (reached.has(row.purl)) continue;
    entrances.push(row);
    enter([row]);
  }
  return entrances;
}

/** The projects that declare it, or else the nearest one above its lock. */
function holdersOf(
  { declared_by: declarations, ecosystem, file }: Package,
  at: ProjectAt,
): string[] {
  const declarers = declarations.flatMap(({ project }) => at(project, ecosystem) ?? []);
  if (declarers.length > 0) return declarers;
  return [foldersAbove(file).flatMap((folder) => at(folder, ecosystem) ?? [])[0] ?? ROOT];
}

/** Links among these alone, by which the root reaches them all. One may come more than once. */
export function linksOf(projects: readonly Project[], packages: readonly Package[]): Link[] {
  const at = projectLookup(projects);
  const ofProjects = projects.flatMap((project): Link[] => [
    { from: ROOT, to: refOf(project), scope: 'runtime' },
    ...project.depends_on
      .flatMap((path) => at(path, project.ecosystem) ?? [])
      .map((to): Link => ({ from: refOf(project), to, scope: 'unknown' })),
  ]);
  const ofLocks = [...groupedBy(packages, ({ file }) => file).values()].flatMap((rows) => [
    ...entrancesOf(rows).flatMap((row) =>
      holdersOf(row, at).map((from) => ({ from, to: row.purl, scope: row.scope })),
    ),
    ...linksBetween(rows),
  ]);
  return [...ofProjects, ...ofLocks].filter(({ from, to }) => from !== to);
}
