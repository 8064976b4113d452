import type { Reader } from '../model';
import { findNugetLocks } from './locks';
import { findDotnetProjects, type DotnetProject } from './projects';
import { withLooseConfigs } from './loose-configs';
import { withSolutions } from './workspaces';

export const reader: Reader<DotnetProject> = {
  findProjects: async (repository) =>
    withLooseConfigs(
      repository,
      await withSolutions(repository, await findDotnetProjects(repository)),
    ),
  findLocks: findNugetLocks,
};
