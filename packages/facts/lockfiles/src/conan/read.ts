import { projectOf, type ManifestProject } from '../manifest';
import type { Reader } from '../model';
import { findNamedLocks } from '../named-lock';
import type { Repository } from '../repository';
import { conanLock } from './conan-lock';
import { conanfilePy, conanfileTxt } from './conanfile';

async function findProjects(repository: Repository): Promise<ManifestProject[]> {
  const manifests = [
    ...(await repository.readAll(conanfilePy)),
    ...(await repository.readAll(conanfileTxt)),
  ];
  // A `test_package` only tries out the recipe beside it.
  return manifests
    .filter(([file]) => !/(?:^|\/)test_(?:v1_)?package\/[^/]+$/.test(file))
    .map(([file, manifest]) => ({
      ...projectOf(repository, { file, scheme: 'conan', tool: 'conan' }, manifest),
      commands: { install: 'conan install . --build=missing' },
    }));
}

export const reader: Reader<ManifestProject> = {
  findProjects,
  findLocks: (repository, projects) =>
    findNamedLocks(repository, projects, conanLock, { scheme: 'conan' }),
};
