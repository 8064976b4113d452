import { fileIn, folderOf } from '../folders';
import { positionsBy } from '../local-entries';
import type { Lock, Reader } from '../model';
import type { Repository } from '../repository';
import { cargoLock } from './cargo-lock';
import { findCrates, type Crate } from './projects';
import { tieLock } from './tie-lock';

async function findLocks(repository: Repository, projects: readonly Crate[]): Promise<Lock[]> {
  const covered = positionsBy(projects, ({ path, workspace }) => workspace ?? path);
  const workspaces = new Map(projects.map(({ path, workspace }) => [path, workspace]));
  const locks: Lock[] = [];
  for (const file of repository.list(...cargoLock.files)) {
    const workspace = workspaces.get(folderOf(file));
    if (workspace && repository.has(fileIn(workspace, 'Cargo.lock'))) {
      const message = "this lockfile is ignored, since Cargo uses the workspace root's";
      repository.warn({ code: 'RIVAL_LOCKS', message, file });
      continue;
    }
    const lock = await repository.read(cargoLock, file);
    const own = (covered.get(folderOf(file)) ?? []).flatMap((at) => projects[at] ?? []);
    if (lock) locks.push(tieLock(file, lock, own));
  }
  return locks;
}

export const reader: Reader<Crate> = {
  findProjects: findCrates,
  findLocks,
};
