// Ties the graph of a lock to the projects that it installs.
import { isRange, satisfies } from '@codegenie/versions';
import { relativeTo, resolveIn } from '../folders';
import type { Declared, Lock, LockedPackage, Project, Scope } from '../model';
import type { Entry, LockGraph, Request, Resolution } from './lock-graph';
import { forcedBy } from './overrides';
import type { JavaScriptProject } from './projects';
import { parseSpecifier } from './specifier';
import { valuesAt } from '../positions';
import { lacksOverride } from './unapplied-overrides';
import type { Workspace } from './workspaces';

type Root = NonNullable<Lock['roots']>[number];

/** By their folder as the lock sees it. */
type Covered = ReadonlyMap<string, JavaScriptProject>;

export interface Candidates {
  /** Those whose install uses this lock. */
  readonly installed: readonly JavaScriptProject[];
  /** The projects that have no lock and no workspace, by folder. */
  readonly loose: ReadonlyMap<string, JavaScriptProject>;
  readonly hasOwnLock: (project: Project) => boolean;
}

const SCOPES: readonly Scope[] = ['runtime', 'optional', 'dev'];

function resolveDeclared(
  graph: LockGraph,
  folder: string,
  project: JavaScriptProject,
  { name, alias = name }: Declared,
): Resolution | undefined {
  const dependency = project.written.get(alias);
  return dependency && graph.resolve(folder, dependency);
}

function coveredBy(graph: LockGraph, base: string, candidates: Candidates): Covered {
  const covered = new Map<string, JavaScriptProject>();
  for (const project of candidates.installed) {
    const folder = relativeTo(base, project.path);
    // pnpm can give each member a lock of its own.
    if (folder === '.' || graph.knows(folder) || !candidates.hasOwnLock(project))
      covered.set(folder, project);
  }
  // Whether a folder that is pointed at has its dependencies locked depends on tool and protocol.
  for (const folder of new Set(graph.entries.flatMap((entry) => entry.folder ?? []))) {
    const project = candidates.loose.get(resolveIn(base, folder) ?? '');
    if (!project) continue;
    const from = relativeTo(base, project.path);
    const needed = project.dependencies.filter(({ mayBeUnlocked }) => !mayBeUnlocked);
    if (needed.length > 0 && needed.every((one) => resolveDeclared(graph, from, project, one)))
      covered.set(from, project);
  }
  return covered;
}

/** What is asked for, but by no declaration of a covered project. */
function otherRequests(graph: LockGraph, covered: Covered): Request[] {
  const links = [...covered].flatMap(([folder, project]) =>
    project.links.flatMap((link) => {
      const found = graph.resolve(folder, link);
      return found ? { index: found.index, scope: link.scope } : [];
    }),
  );
  const requests = graph.requests ?? [];
  return [...links, ...requests.filter(({ folder }) => !covered.has(folder ?? ''))];
}

/** Follows requests through the folders that are no covered project, as far as the first packages. */
function rootsOf(graph: LockGraph, covered: Covered): Root[] {
  const requests = otherRequests(graph, covered);
  const direct = new Set(requests.map(({ index }) => index));
  const seen = new Set<number>();
  const roots: Root[] = [];
  for (const scope of SCOPES) {
    const pending = requests.filter((one) => one.scope === scope).map(({ index }) => index);
    for (const index of pending) {
      const entry = graph.entries[index];
      if (!entry || seen.has(index)) continue;
      seen.add(index);
      if (entry.folder === undefined) roots.push({ index, scope, direct: direct.has(index) });
      else if (!covered.has(entry.folder))
        for (const next of [...entry.dependsOn, ...(entry.optionallyDependsOn ?? [])])
          pending.push(next);
    }
  }
  return roots;
}

/** The third-party entries, and the way from positions in the graph to positions among them. */
function thirdParty(entries: readonly Entry[]): {
  packages: LockedPackage[];
  renumber: (indexes: readonly number[]) => number[];
} {
  let count = 0;
  const positions = entries.map(({ folder }) => (folder === undefined ? count++ : undefined));
  const renumber = (indexes: readonly number[]): number[] => valuesAt(positions, indexes);
  const packages = entries
    .filter(({ folder }) => folder === undefined)
    .map((entry) => ({
      ...entry,
      dependsOn: renumber(entry.dependsOn),
      optionallyDependsOn: renumber(entry.optionallyDependsOn ?? []),
    }));
  return { packages, renumber };
}

/** A name may be listed in several sections, and the lock need only answer one of them. */
function isStale(key: string, written: readonly string[], locked: Entry, lockedFor = ''): boolean {
  return written.every((text) => {
    const asked = parseSpecifier(key, text);
    if (asked.kind !== 'package' || asked.range === lockedFor || !isRange('npm', asked.range))
      return false;
    if (lockedFor !== '' && isRange('npm', lockedFor)) return true;
    return asked.name !== locked.name || satisfies('npm', locked.version, asked.range) === false;
  });
}

export function cover(
  graph: LockGraph,
  workspace: Workspace,
  candidates: Candidates,
): Omit<Lock, 'file' | 'format'> {
  const covered = coveredBy(graph, workspace.folder, candidates);
  const places = new Map<Project, [string, JavaScriptProject]>(
    Array.from(covered, (pair) => [pair[1], pair]),
  );
  const { packages, renumber } = thirdParty(graph.entries);
  function resolve(declared: Declared, project: Project): Resolution | undefined {
    const place = places.get(project);
    return place && resolveDeclared(graph, ...place, declared);
  }
  return {
    packages,
    projects: [...covered.values()],
    roots: rootsOf(graph, covered).flatMap((root) =>
      renumber([root.index]).map((index) => ({ ...root, index })),
    ),
    find: (declared, project) => renumber([resolve(declared, project)?.index ?? -1]),
    lacksOverride: lacksOverride(graph, workspace, covered),
    isOutdated(declared, project): boolean {
      const key = declared.alias ?? declared.name;
      const found = resolve(declared, project);
      const locked = found && graph.entries[found.index];
      const dependency = places.get(project)?.[1].written.get(key);
      if (!locked || !dependency || dependency.isPeer) return false;
      const overrides = workspace.overrides.get(key);
      if (overrides) {
        const { name, isBerry } = workspace.manager;
        const forced = forcedBy(isBerry ? 'berry' : name, overrides);
        return forced !== undefined && isStale(key, [forced], locked);
      }
      const written = dependency.specifiers.map(
        (text) => workspace.catalogs(key, text)?.specifier ?? text,
      );
      return isStale(key, written, locked, found.specifier);
    },
  };
}
