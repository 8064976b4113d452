import type { Reader } from '../model';
import { findGradleLocks } from './gradle/locks';
import { findGradleProjects } from './gradle/projects';
import { findMavenProjects } from './maven/projects';
import type { JvmProject } from './project';

export const reader: Reader<JvmProject> = {
  findProjects: async (repository) => [
    ...(await findMavenProjects(repository)),
    ...(await findGradleProjects(repository)),
  ],
  findLocks: findGradleLocks,
};
