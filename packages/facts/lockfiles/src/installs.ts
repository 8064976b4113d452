// Which packages each project gets, read back from the rows of `build_system` and `dependencies`.
import { groupedBy } from '@codegenie/probe-kit';
import { folderOf } from './folders';
import type { PackageRow } from './rows';

interface ProjectRow {
  readonly path: string;
  readonly ecosystem: string;
  readonly workspace: string | null;
  readonly depends_on: readonly string[];
}

export interface PackageFacts {
  readonly projects: readonly ProjectRow[];
  readonly packages: readonly PackageRow[];
  readonly lockfiles: readonly { readonly file: string }[];
}

export interface Install {
  readonly path: string;
  /** The ways in which the project can have a package, the most direct first. */
  readonly ways: readonly ((row: PackageRow) => boolean)[];
}

const declarers = new WeakMap<PackageRow, ReadonlySet<string | null>>();

/** Under its own name. One that a project has only under an alias is not imported by that name. */
function isDeclaredBy(path: string | null, row: PackageRow): boolean {
  let projects = declarers.get(row);
  if (!projects) {
    projects = new Set(
      row.declared_by.flatMap(({ project, alias }) => (alias === null ? project : [])),
    );
    declarers.set(row, projects);
  }
  return projects.has(path);
}

/** By folder. `seesRoot` is whether a member can import what its workspace's root declares. */
export function installsOf(
  ecosystem: string,
  facts: PackageFacts,
  seesRoot: boolean,
): Map<string, Install> {
  const projects = groupedBy(
    facts.projects.filter((one) => one.ecosystem === ecosystem),
    ({ path }) => path,
  );
  const declared = groupedBy(
    facts.packages.flatMap((row) => row.declared_by.map(({ project }) => ({ project, row }))),
    ({ project }) => project,
  );
  const byPurl = new Map(facts.packages.map((row) => [`${row.file}\0${row.purl}`, row]));
  const locks = new Set(facts.lockfiles.map(({ file }) => file));
  const hasLock = new Set(
    facts.packages.flatMap(({ file }) => (locks.has(file) ? folderOf(file) : [])),
  );

  /** Through the projects that it depends on, and the graphs of their locks. */
  function reachedFrom(path: string): Set<PackageRow> {
    const folders = new Set([path]);
    const rows = new Set<PackageRow>();
    for (const folder of folders) {
      // What another project needs only for its own tests does not come with it.
      for (const { row } of declared.get(folder) ?? [])
        if (folder === path || row.scope !== 'dev') rows.add(row);
      for (const { depends_on: used } of projects.get(folder) ?? [])
        for (const next of used) folders.add(next);
    }
    for (const row of rows)
      for (const purl of row.depends_on) rows.add(byPurl.get(`${row.file}\0${purl}`) ?? row);
    return rows;
  }

  function installOf({ path, workspace }: ProjectRow): Install {
    let reached: Set<PackageRow> | undefined;
    return {
      path,
      ways: [
        (row): boolean => isDeclaredBy(path, row),
        (row): boolean => seesRoot && isDeclaredBy(workspace, row),
        (row): boolean => isInLockOf(path, row) && (reached ??= reachedFrom(path)).has(row),
        // A lock without a graph, or one that hoists, gives a project more than it leads to.
        (row): boolean => isInLockOf(path, row),
        (row): boolean => (reached ??= reachedFrom(path)).has(row),
      ],
    };
  }

  function isInLockOf(path: string, { file }: PackageRow): boolean {
    if (!locks.has(file)) return false;
    const folder = folderOf(file);
    return folder === path || (folder === projects.get(path)?.[0].workspace && !hasLock.has(path));
  }

  return new Map(Array.from(projects, ([path, [project]]) => [path, installOf(project)]));
}
