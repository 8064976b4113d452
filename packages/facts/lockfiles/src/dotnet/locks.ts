import { pinnedVersion } from '@codegenie/versions';
import type { Declared, Lock } from '../model';
import { positionsOf } from '../positions';
import type { Repository } from '../repository';
import { nugetLock, type Entry } from './lockfile';
import type { DotnetProject } from './projects';

type Root = NonNullable<Lock['roots']>[number];

/** The lowest version that a range allows, as `1.0` and `[1.0.0, )` both spell it. */
function floorOf(range: string | null): string | undefined {
  return pinnedVersion('nuget', range?.replace(/^\[([^,]*),.*/s, '$1'))?.toLowerCase();
}

/** Each target framework has a graph of its own, which its runtimes' sections add to. */
function resolverOf(packages: readonly Entry[]): (entry: Entry) => number[] {
  const positions = new Map(
    packages.map(({ target, name }, index) => [`${target}\0${name.toLowerCase()}`, index]),
  );
  return ({ target, needs }) =>
    needs.flatMap((name) => {
      const within = (section: string): number | undefined =>
        positions.get(`${section}\0${name.toLowerCase()}`);
      return within(target) ?? within(target.split('/', 1).join('')) ?? [];
    });
}

/** The SDK adds direct packages that no file declares, and referenced projects bring their own. */
function rootsOf(
  entries: readonly Entry[],
  packages: readonly Entry[],
  projects: readonly DotnetProject[],
): Root[] {
  const isTest = projects.length > 0 && projects.every((project) => project.isTest);
  const brought = entries.filter(({ type }) => type === 'project').flatMap(resolverOf(packages));
  return [
    ...packages.flatMap(({ type }, index): Root[] =>
      type === 'direct' ? [{ index, scope: isTest ? 'dev' : 'unknown', direct: true }] : [],
    ),
    ...brought.map((index): Root => ({ index, scope: isTest ? 'dev' : 'runtime' })),
  ];
}

function toLock(file: string, entries: readonly Entry[], projects: readonly DotnetProject[]): Lock {
  const packages = entries.filter(({ type }) => type !== 'project');
  const resolve = resolverOf(packages);
  const byName = positionsOf(
    packages.map(({ name, type }) => (type === 'direct' ? name.toLowerCase() : '')),
  );
  const certain = new Set(projects.flatMap((project) => [...project.certain]));
  const directs = ({ name }: Declared): readonly number[] => byName.get(name.toLowerCase()) ?? [];
  const askedAlike = (declared: Declared): readonly number[] =>
    directs(declared).filter((index) => {
      const floor = floorOf(declared.range);
      const locked = floorOf(packages[index]?.requested ?? null);
      return floor === undefined || locked === undefined || floor === locked;
    });
  return {
    file,
    format: nugetLock.id,
    projects,
    packages: packages.map((entry) => ({
      name: entry.name,
      version: entry.version,
      line: entry.line,
      versionLine: entry.versionLine,
      digests: entry.digests,
      dependsOn: resolve(entry),
    })),
    find: (declared) =>
      askedAlike(declared).length > 0 ? askedAlike(declared) : directs(declared),
    covers: (declared) => certain.has(declared) || directs(declared).length > 0,
    isOutdated: (declared) => certain.has(declared) && askedAlike(declared).length === 0,
    roots: rootsOf(entries, packages, projects),
  };
}

export async function findNugetLocks(
  repository: Repository,
  projects: readonly DotnetProject[],
): Promise<Lock[]> {
  const owners = new Map<string | undefined, DotnetProject[]>();
  for (const project of projects)
    if (!owners.get(project.lock)?.push(project)) owners.set(project.lock, [project]);
  return Array.from(await repository.readAll(nugetLock), ([file, entries]) =>
    toLock(file, entries, owners.get(file) ?? []),
  );
}
