import { projectOf, type ManifestProject } from '../manifest';
import type { Reader } from '../model';
import { findNamedLocks } from '../named-lock';
import { bazelModule } from './module';
import { bazelLock } from './module-lock';

export const reader: Reader<ManifestProject> = {
  findProjects: async (repository) =>
    Array.from(await repository.readAll(bazelModule), ([file, manifest]) => ({
      ...projectOf(repository, { file, scheme: 'bazel', tool: 'bazel' }, manifest),
      conventionalCommands: { build: 'bazel build //...', test: 'bazel test //...' },
    })),
  findLocks: (repository, projects) =>
    findNamedLocks(repository, projects, bazelLock, { scheme: 'bazel' }),
};
