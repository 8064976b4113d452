import { fileIn, folderOf } from '../folders';
import type { Format } from '../format';
import type { Lock, Project } from '../model';
import type { Repository } from '../repository';
import { bunLock } from './bun-lock';
import { cover } from './coverage';
import type { LockGraph } from './lock-graph';
import { LOCK_NAMES, type LockName } from './managers';
import { packageLock } from './package-lock';
import { pnpmGraph, pnpmLock } from './pnpm-lock';
import { isOwn, readManifest, type JavaScriptProject } from './projects';
import { treeGraph } from './tree';
import { readWorkspace, type Workspace } from './workspaces';
import { yarnGraph } from './yarn-graph';
import { yarnLock } from './yarn-lock';

type Reader = (
  repository: Repository,
  file: string,
  workspace: Workspace,
) => Promise<{ format: string; graph: LockGraph } | undefined>;

function reader<Facts>(
  format: Format<Facts>,
  toGraph: (facts: Facts, workspace: Workspace) => LockGraph,
): Reader {
  return async (repository, file, workspace) => {
    const facts = await repository.read(format, file);
    return facts === undefined
      ? undefined
      : { format: format.id, graph: toGraph(facts, workspace) };
  };
}

const READERS: Record<LockName, Reader> = {
  'package-lock.json': reader(packageLock, treeGraph),
  'npm-shrinkwrap.json': reader(packageLock, treeGraph),
  'pnpm-lock.yaml': reader(pnpmLock, pnpmGraph),
  'yarn.lock': reader(yarnLock, yarnGraph),
  'bun.lock': reader(bunLock, treeGraph),
  'bun.lockb': (repository, file) => {
    const message =
      'the binary lockfile is not read; convert it with `bun install --save-text-lockfile --frozen-lockfile --lockfile-only`';
    repository.warn({ code: 'BINARY_LOCK', message, file });
    return Promise.resolve(undefined);
  },
};

/** A member with a lock of its own counts under that lock as well as under its root's. */
function byLockFolder(projects: readonly JavaScriptProject[]): Map<string, JavaScriptProject[]> {
  const groups = new Map<string, JavaScriptProject[]>();
  for (const project of projects) {
    for (const folder of new Set([project.path, project.installedFrom])) {
      const group = groups.get(folder);
      if (group) group.push(project);
      else groups.set(folder, [project]);
    }
  }
  return groups;
}

export async function findLocks(
  repository: Repository,
  projects: readonly JavaScriptProject[],
): Promise<Lock[]> {
  const files = repository.list(...LOCK_NAMES.map(([name]) => `**/${name}`)).filter(isOwn);
  const folders = new Set(files.map(folderOf));
  const hasOwnLock = ({ path }: Project): boolean => folders.has(path);
  const installed = byLockFolder(projects);
  const loose = new Map(
    projects
      .filter((project) => !hasOwnLock(project) && project.installedFrom === project.path)
      .map((project) => [project.path, project]),
  );
  const locks: Lock[] = [];
  for (const folder of folders) {
    const workspace = await readWorkspace(
      repository,
      folder,
      await readManifest(repository, folder),
    );
    const [winner, ...rivals] = workspace.manager.locks;
    if (winner === undefined) continue;
    const file = fileIn(folder, winner);
    if (rivals.length > 0) {
      const message = `this lockfile is read, and not ${rivals.join(' or ')} beside it; delete what is unused`;
      repository.warn({ code: 'RIVAL_LOCKS', message, file });
    }
    const read = await READERS[winner](repository, file, workspace);
    const candidates = { installed: installed.get(folder) ?? [], loose, hasOwnLock };
    if (read)
      locks.push({ file, format: read.format, ...cover(read.graph, workspace, candidates) });
  }
  return locks;
}
