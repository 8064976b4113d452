import { folderOf } from '../folders';
import type { Repository } from '../repository';
import { packagesConfig } from './packages-config';
import { configuredIn, type DotnetProject } from './projects';

/** Adds each `packages.config` without a project file of ours: a web site's, a solution's or a C++ project's. */
export async function withLooseConfigs(
  repository: Repository,
  projects: readonly DotnetProject[],
): Promise<DotnetProject[]> {
  const all = [...projects];
  const positions = new Map(projects.map(({ path }, index) => [path, index]));
  for (const file of repository.list(...packagesConfig.files)) {
    const path = folderOf(file);
    const position = positions.get(path) ?? all.length;
    const solution = all[position];
    if (solution?.file.endsWith('proj')) continue;
    const dependencies = await configuredIn(repository, path);
    if (dependencies.length === 0) continue;
    all[position] = {
      path,
      file,
      name: null,
      version: null,
      packageManager: 'nuget',
      workspace: null,
      dependsOn: [],
      commands: { install: 'nuget restore packages.config -PackagesDirectory packages' },
      scripts: [],
      runtimes: [],
      lock: undefined,
      isSdk: false,
      isTest: false,
      certain: new Set(),
      ...solution,
      dependencies,
    };
  }
  return all;
}
