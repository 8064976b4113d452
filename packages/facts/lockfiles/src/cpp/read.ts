import { folderOf } from '../folders';
import type { ManifestProject } from '../manifest';
import type { Declared, Lock, Reader } from '../model';
import type { Repository } from '../repository';
import { nameOf } from '../testing/paths';
import { mesonWrap } from './meson-wrap';
import { findProjects } from './projects';

async function findLocks(
  repository: Repository,
  projects: readonly ManifestProject[],
): Promise<Lock[]> {
  const byFolder = new Map(
    projects.flatMap((one) => (one.packageManager === 'meson' ? [[one.path, one]] : [])),
  );
  const wraps = [...(await repository.readAll(mesonWrap))].filter(([, wrap]) => !wrap.isRedirect);
  return wraps.map(([file, wrap]) => {
    const name = nameOf(file).slice(0, -'.wrap'.length).toLowerCase();
    const project = byFolder.get(folderOf(folderOf(file)));
    const names = new Set([name, ...wrap.provides]);
    const covers = (declared: Declared): boolean => names.has(declared.name);
    return {
      file,
      format: mesonWrap.id,
      packages: [{ ...wrap, name, dependsOn: [] }],
      projects: project ? [project] : [],
      covers,
      find: (declared) => (covers(declared) ? [0] : []),
    };
  });
}

export const reader: Reader<ManifestProject> = { findProjects, findLocks };
