import { fileIn } from '../folders';
import type { Repository } from '../repository';
import type { Pyproject } from './pyproject';

export type Locker = 'uv' | 'poetry' | 'pdm' | 'pipenv';

export const LOCK_NAMES: Readonly<Record<Locker, string>> = {
  uv: 'uv.lock',
  poetry: 'poetry.lock',
  pdm: 'pdm.lock',
  pipenv: 'Pipfile.lock',
};

// Projects move to uv far more often than from it, and leave their old lock behind.
const PREFERRED: readonly Locker[] = ['uv', 'poetry', 'pdm', 'pipenv'];

export function lockersIn(repository: Repository, folder: string): Locker[] {
  return PREFERRED.filter((tool) => repository.has(fileIn(folder, LOCK_NAMES[tool])));
}

/** The tool whose lock is there. Among several, or with none, the one that the manifests are written for. */
export function managerOf(
  repository: Repository,
  folder: string,
  pyproject: Pyproject | undefined,
): Locker | 'pip' {
  const locked = lockersIn(repository, folder);
  const configured: Locker[] = pyproject?.isProject ? [...pyproject.tools] : [];
  const chosen = locked.find((tool) => configured.includes(tool));
  if (repository.has(fileIn(folder, 'Pipfile'))) configured.push('pipenv');
  return chosen ?? locked[0] ?? (pyproject?.workspace ? 'uv' : configured[0]) ?? 'pip';
}
