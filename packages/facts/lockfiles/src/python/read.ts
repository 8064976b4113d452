import { fileIn, folderOf } from '../folders';
import { positionsBy } from '../local-entries';
import type { Lock, Reader } from '../model';
import type { Repository } from '../repository';
import { LOCKS } from './files';
import { LOCK_NAMES, lockersIn } from './package-manager';
import { pdmLock } from './pdm-lock';
import { pipfileLock } from './pipfile-lock';
import { poetryLock } from './poetry-lock';
import { findPythonProjects, type PythonProject } from './projects';
import { tieLock } from './tie-lock';
import { uvLock } from './uv-lock';

const LOCK_FORMATS = { uv: uvLock, poetry: poetryLock, pdm: pdmLock, pipenv: pipfileLock };

async function findLocks(
  repository: Repository,
  projects: readonly PythonProject[],
): Promise<Lock[]> {
  const covered = positionsBy(projects, ({ path, workspace }) => workspace ?? path);
  const byFolder = new Map(projects.map((project) => [project.path, project]));
  const locks: Lock[] = [];
  for (const folder of new Set(repository.list(...Object.values(LOCKS).flat()).map(folderOf))) {
    const project = byFolder.get(folder);
    const tools = lockersIn(repository, folder);
    const tool = tools.find((one) => one === project?.packageManager) ?? tools[0] ?? 'uv';
    const file = fileIn(folder, LOCK_NAMES[tool]);
    if (project?.workspace && repository.has(fileIn(project.workspace, LOCK_NAMES.uv))) {
      const message = "this lockfile is ignored, since uv uses the workspace root's";
      repository.warn({ code: 'RIVAL_LOCKS', message, file });
      continue;
    }
    if (tools.length > 1) {
      const names = tools.map((one) => LOCK_NAMES[one]).join(' and ');
      const message = `${names} are in one folder; only ${LOCK_NAMES[tool]} is reported`;
      repository.warn({ code: 'RIVAL_LOCKS', message, file });
    }
    const facts = await repository.read(LOCK_FORMATS[tool], file);
    const own = (covered.get(folder) ?? [])
      .flatMap((at) => projects[at] ?? [])
      .filter((one) => tool === 'uv' || one === project)
      .filter((one) =>
        tool === 'pipenv' ? repository.has(fileIn(folder, 'Pipfile')) : one.pyproject,
      );
    if (facts) locks.push(tieLock({ file, tool, facts }, own));
  }
  return locks;
}

export const reader: Reader<PythonProject> = {
  findProjects: findPythonProjects,
  findLocks,
};
