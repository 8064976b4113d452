import { groupedBy } from '@codegenie/probe-kit';
import { folderOf, shellWord } from '../folders';
import { projectOf, type ManifestProject } from '../manifest';
import type { Lock, Reader } from '../model';
import { tieByName } from '../named-lock';
import type { Repository } from '../repository';
import { nameOf } from '../testing/paths';
import { condaLock, locksOf } from './conda-lock';
import { environment, scopeIn } from './environment';

const isMain = (file: string): boolean => /^environment\.ya?ml$/.test(nameOf(file));

/** The environment files of one folder are one project. */
async function findProjects(repository: Repository): Promise<ManifestProject[]> {
  const each = [...(await repository.readAll(environment))].flatMap(([file, facts]) => {
    if (!facts) return [];
    const scope = scopeIn(file, facts);
    // A lock may be made from any of a folder's files.
    const requests = facts.requests.map((request) => ({
      ...request,
      scope,
      isLoose: !isMain(file),
    }));
    return projectOf(repository, { file, scheme: 'conda', tool: 'conda' }, { ...facts, requests });
  });
  return Array.from(groupedBy(each, ({ path }) => path).values(), (all) => {
    const main = all.find(({ file }) => isMain(file)) ?? all[0];
    return {
      ...main,
      dependencies: all.flatMap(({ dependencies }) => dependencies),
      commands: { install: `conda env create -f ${shellWord(nameOf(main.file))}` },
    };
  });
}

async function findLocks(
  repository: Repository,
  projects: readonly ManifestProject[],
): Promise<Lock[]> {
  const byFolder = groupedBy(projects, ({ path }) => path);
  return (await locksOf(repository, 'conda')).map(({ file, entries }) =>
    tieByName({
      file,
      format: condaLock.id,
      scheme: 'conda',
      entries,
      projects: byFolder.get(folderOf(file)) ?? [],
    }),
  );
}

export const reader: Reader<ManifestProject> = { findProjects, findLocks };
