import type { Reader } from '../model';
import { findBoms } from './cyclonedx/locks';
import { findGradleLocks } from './gradle/locks';
import { findGradleProjects } from './gradle/projects';
import { findMavenProjects } from './maven/projects';
import type { JvmProject } from './project';

export const reader: Reader<JvmProject> = {
  findProjects: async (repository) => [
    ...(await findMavenProjects(repository)),
    ...(await findGradleProjects(repository)),
  ],
  async findLocks(repository, projects) {
    const locks = await findGradleLocks(repository, projects);
    return [...locks, ...(await findBoms(repository, projects, locks))];
  },
};
