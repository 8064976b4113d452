import type { Ecosystem } from '../model';
import { LOCKS, MANIFESTS } from './files';
import { findNugetLocks } from './locks';
import { findDotnetProjects, type DotnetProject } from './projects';

export const dotnet: Ecosystem<DotnetProject> = {
  name: 'nuget',
  formats: Object.keys({ ...MANIFESTS, ...LOCKS }),
  findProjects: findDotnetProjects,
  findLocks: findNugetLocks,
};
