import { projectOf } from '../manifest';
import type { Reader } from '../model';
import { vcpkgJson } from './vcpkg-json';

export const reader: Reader = {
  findProjects: async (repository) =>
    Array.from(await repository.readAll(vcpkgJson), ([file, manifest]) => ({
      ...projectOf(repository, { file, scheme: 'vcpkg', tool: 'vcpkg' }, manifest),
      commands: { install: 'vcpkg install' },
    })),
  // vcpkg has no lock. Its baseline is a commit of a registry, outside the repository.
  findLocks: () => Promise.resolve([]),
};
