import { satisfies } from '@codegenie/versions';
import { fileIn, folderOf, resolveIn } from '../folders';
import type { Lock, Project } from '../model';
import type { Repository } from '../repository';
import { composerLock, type ComposerEntry } from './composer-lock';
import { isOwn } from './projects';

/** A name means the package of that name, or else the first that replaces or provides it. */
function positionsOf(entries: readonly ComposerEntry[]): Map<string, number> {
  const positions = new Map(entries.map(({ name }, index) => [name, index]));
  for (const [index, { standsFor }] of entries.entries())
    for (const name of standsFor) if (!positions.has(name)) positions.set(name, index);
  return positions;
}

function toLock(file: string, entries: readonly ComposerEntry[], projects: Project[]): Lock {
  const positions = positionsOf(entries);
  const find = (name: string): number[] => {
    const index = positions.get(name);
    return index === undefined ? [] : [index];
  };
  return {
    file,
    format: composerLock.id,
    projects,
    packages: entries.map((entry) => ({ dependsOn: entry.requires.flatMap(find), ...entry })),
    find: ({ name }) => find(name),
    isOutdated({ name, range, scope }, project): boolean {
      const entry = entries[positions.get(name) ?? -1];
      const isRoot = project.path === folderOf(file);
      if (entry?.name !== name || (scope === 'dev' && !isRoot)) return false;
      // `composer install --no-dev` would leave it out.
      if (isRoot && scope === 'runtime' && entry.scope === 'dev') return true;
      return !entry.isAliased && satisfies('composer', entry.version, range) === false;
    },
  };
}

export async function findLocks(
  repository: Repository,
  projects: readonly Project[],
): Promise<Lock[]> {
  const byFolder = new Map(projects.map((project) => [project.path, project]));
  const locks: Lock[] = [];
  for (const file of repository.list(...composerLock.files)) {
    const entries = isOwn(repository, file) && (await repository.read(composerLock, file));
    if (!entries) continue;
    const base = folderOf(file);
    const projectOf = ({ folder }: ComposerEntry): Project | undefined =>
      folder === undefined ? undefined : byFolder.get(resolveIn(base, folder) ?? '');
    const own = byFolder.get(base);
    const guests = entries
      .flatMap((entry) => projectOf(entry) ?? [])
      .filter(({ path }) => !repository.has(fileIn(path, 'composer.lock')));
    const thirdParty = entries.filter((entry) => !projectOf(entry));
    locks.push(toLock(file, thirdParty, own ? [own, ...guests] : guests));
  }
  return locks;
}
