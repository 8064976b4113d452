import { fileIn, folderOf, resolveIn } from '../folders';
import { projectOf, warnOfComputed, type ManifestProject } from '../manifest';
import type { Lock, Reader } from '../model';
import { tieByName } from '../named-lock';
import type { Repository } from '../repository';
import { podfile, podspec } from './podfile';
import { podfileLock } from './podfile-lock';

const isInstalled = (file: string): boolean => /(?:^|\/)(?:Pods|node_modules)\//.test(file);

async function findProjects(repository: Repository): Promise<ManifestProject[]> {
  const manifests = [
    ...(await repository.readAll(podfile)),
    ...(await repository.readAll(podspec)),
  ].filter(([file]) => !isInstalled(file));
  const specs = new Set(
    manifests.flatMap(([file]) => (file.endsWith('.podspec') ? folderOf(file) : [])),
  );
  return manifests.map(([file, manifest]) => {
    const project = projectOf(repository, { file, scheme: 'gem', tool: 'cocoapods' }, manifest);
    // The lock lists what a helper adds.
    if (!repository.has(fileIn(project.path, 'Podfile.lock')))
      warnOfComputed(repository, file, manifest.helperLines);
    return {
      ...project,
      dependsOn: manifest.requests
        .flatMap(({ folder }) =>
          folder === undefined ? [] : (resolveIn(project.path, folder) ?? []),
        )
        .filter((folder) => specs.has(folder)),
      commands: file.endsWith('.podspec') ? {} : { install: 'pod install' },
    };
  });
}

async function findLocks(
  repository: Repository,
  projects: readonly ManifestProject[],
): Promise<Lock[]> {
  const byFile = new Map(projects.map((project) => [project.file, project]));
  const locks = [...(await repository.readAll(podfileLock))].filter(([file]) => !isInstalled(file));
  return locks.map(([file, entries]) => {
    const project = byFile.get(fileIn(folderOf(file), 'Podfile'));
    const declared = new Set(project?.dependencies.map(({ name }) => name));
    // Folders and what helpers add are direct too, though the Podfile declares no such package.
    const unspoken = entries.flatMap(({ name, isDirect }) =>
      isDirect && !declared.has(name)
        ? { name, range: null, version: null, scope: 'runtime' as const, file, line: 1 }
        : [],
    );
    const lock = tieByName({
      file,
      format: podfileLock.id,
      scheme: 'gem',
      entries,
      projects: project ? [project] : [],
      inherited: unspoken,
    });
    const direct = new Set(unspoken.map(({ name }) => name));
    return {
      ...lock,
      roots:
        lock.roots?.map((root) => ({
          ...root,
          direct: direct.has(lock.packages[root.index]?.name ?? ''),
        })) ?? [],
    };
  });
}

export const reader: Reader<ManifestProject> = { findProjects, findLocks };
