import { projectOf, type ManifestProject } from '../manifest';
import type { Reader } from '../model';
import { findNamedLocks } from '../named-lock';
import type { Repository } from '../repository';
import { identityOf } from './names';
import { packageResolved } from './package-resolved';
import { packageSwift } from './package-swift';

/** A source file may be called `Package.swift` too, and `.build` holds fetched packages. */
const NO_MANIFEST = /(?:^|\/)(?:Sources|\.build)\//;

async function findProjects(repository: Repository): Promise<ManifestProject[]> {
  const projects: ManifestProject[] = [];
  for (const file of repository.list(...packageSwift.files)) {
    const manifest = !NO_MANIFEST.test(file) && (await repository.read(packageSwift, file));
    if (!manifest) continue;
    projects.push({
      ...projectOf(repository, { file, scheme: 'swift', tool: 'swiftpm' }, manifest),
      commands: { install: 'swift package resolve' },
      conventionalCommands: {
        build: 'swift build',
        ...(manifest.hasTests && { test: 'swift test' }),
        ...(manifest.executables.length === 1 && { start: 'swift run' }),
      },
    });
  }
  return projects;
}

export const reader: Reader<ManifestProject> = {
  findProjects,
  findLocks: (repository, projects) =>
    findNamedLocks(repository, projects, packageResolved, {
      scheme: 'swift',
      idOf: ({ name }) => identityOf(name),
    }),
};
