import type { Ecosystem } from '../model';
import { LOCKS, MANIFESTS } from './files';
import { findNugetLocks } from './locks';
import { findDotnetProjects, type DotnetProject } from './projects';
import { withSolutions } from './workspaces';

export const dotnet: Ecosystem<DotnetProject> = {
  name: 'nuget',
  formats: Object.keys({ ...MANIFESTS, ...LOCKS }),
  findProjects: async (repository) =>
    withSolutions(repository, await findDotnetProjects(repository)),
  findLocks: findNugetLocks,
};
