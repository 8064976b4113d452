import type { Ecosystem } from '../model';
import { LOCKS, MANIFESTS } from './files';
import { findGradleLocks } from './gradle/locks';
import { findGradleProjects } from './gradle/projects';
import { findMavenProjects } from './maven/projects';
import type { JvmProject } from './project';

export const jvm: Ecosystem<JvmProject> = {
  name: 'maven',
  formats: Object.keys({ ...MANIFESTS, ...LOCKS }),
  findProjects: async (repository) => [
    ...(await findMavenProjects(repository)),
    ...(await findGradleProjects(repository)),
  ],
  findLocks: findGradleLocks,
};
