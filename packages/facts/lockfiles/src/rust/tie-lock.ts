import { satisfies } from '@codegenie/versions';
import { folderOf } from '../folders';
import { MOST_VERSIONS, positionsBy, withoutLocalEntries } from '../local-entries';
import type { Declared, Lock, Project } from '../model';
import { valuesAt } from '../positions';
import { cargoLock, type CargoLock, type Located } from './cargo-lock';
import type { GitRequest } from './cargo-toml';
import type { Crate } from './projects';

/** Cargo takes a repository's URL alike in any case, and with or without `.git`. */
function isFrom({ source, reference }: Located, git: GitRequest | undefined): boolean {
  if (!git || source?.kind !== 'git') return !git && source?.kind !== 'git';
  const plain = (url: string): string =>
    (URL.canParse(url) ? new URL(url).href : url).toLowerCase().replace(/(?:\.git)?\/?$/, '');
  // Old locks leave out `master`, and do not escape a `+`, which is then read as a space.
  const spelled = (name: string | null = null): string => (name ?? 'master').replaceAll('+', ' ');
  return plain(source.url) === plain(git.url) && spelled(reference) === spelled(git.reference);
}

/** Cargo locks every patch of the root manifest, even one that it has no use for. */
function lacksPatch({ crates, unused }: CargoLock, root: Crate | undefined): boolean {
  if (root?.workspace !== null) return false;
  const all = [...crates, ...unused];
  const byName = positionsBy(all, ({ name }) => name);
  return root.gitPatches.some(({ name, git }) => {
    const named = valuesAt(all, byName.get(name)?.slice(0, MOST_VERSIONS) ?? []);
    // A patch to a folder in Cargo's own settings beats the manifest's.
    return !named.some((one) => one.isLocal || isFrom(one, git));
  });
}

export function tieLock(file: string, lock: CargoLock, projects: readonly Crate[]): Lock {
  const { crates } = lock;
  const locals = positionsBy(crates, ({ name, isLocal }) => (isLocal ? name : ''));
  const versionAt = (index: number): string => crates[index]?.version ?? '';
  const members = new Set<number>();
  const needs = new Map<Project, Map<string, number[]>>();
  for (const project of projects) {
    const named = (project.name && locals.get(project.name)) || [];
    const own = named.find((index) => versionAt(index) === project.version) ?? named[0];
    if (own === undefined) continue;
    const edges = crates[own]?.dependsOn ?? [];
    const byName = positionsBy(edges, (index) => crates[index]?.name ?? '');
    const indexes = (positions: number[]): number[] =>
      positions.slice(0, MOST_VERSIONS).flatMap((at) => edges[at] ?? []);
    members.add(own);
    needs.set(project, new Map(Array.from(byName, ([name, at]) => [name, indexes(at)])));
  }

  const fromGit = new Map(projects.flatMap((project) => [...project.fromGit]));
  const neededBy = (project: Project, name: string): number[] =>
    needs.get(project)?.get(name) ?? [];
  const meeting = ({ name, range }: Declared, project: Project): number[] =>
    neededBy(project, name).filter(
      (index) => satisfies('cargo', versionAt(index), range) !== false,
    );
  function find(declared: Declared, project: Project): number[] {
    const met = meeting(declared, project);
    const git = fromGit.get(declared);
    const exact = met.filter((index) => crates[index] && isFrom(crates[index], git));
    if (exact.length > 0) return exact;
    return met.length > 0 ? met : neededBy(project, declared.name);
  }

  return withoutLocalEntries({
    file,
    format: cargoLock.id,
    // A member's entry mixes in its dev dependencies, so its manifest speaks for it.
    packages: crates.map((crate, at) => (members.has(at) ? { ...crate, dependsOn: [] } : crate)),
    projects,
    find,
    // A patch in Cargo's own settings can turn any crate into a folder.
    covers: (declared, project) => !find(declared, project).some((at) => crates[at]?.isLocal),
    isOutdated: (declared, project) => meeting(declared, project).length === 0,
    lacksOverride: lacksPatch(
      lock,
      projects.find(({ path }) => path === folderOf(file)),
    ),
    roots: projects.flatMap((project) =>
      project.links.flatMap(({ name, scope }) =>
        neededBy(project, name).map((index) => ({ index, scope })),
      ),
    ),
  });
}
