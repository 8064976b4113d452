import { ECOSYSTEMS, type EcosystemName } from './ecosystems';
import type { AddOnReader, Lock, Project, Reader } from './model';
import type { FileSource } from './repository';

function withAddOns(reader: Reader, addOns: readonly AddOnReader[]): Reader {
  let ownFiles = new Set<string>();
  return {
    async findProjects(repository): Promise<readonly Project[]> {
      let projects = await reader.findProjects(repository);
      ownFiles = new Set(projects.map(({ file }) => file));
      for (const addOn of addOns)
        projects = (await addOn.findProjects?.(repository, projects)) ?? projects;
      return projects;
    },
    async findLocks(repository, projects): Promise<readonly Lock[]> {
      const own = projects.filter(({ file }) => ownFiles.has(file));
      const locks = [await reader.findLocks(repository, own)];
      for (const addOn of addOns) locks.push((await addOn.findLocks?.(repository, projects)) ?? []);
      return locks.flat();
    },
  };
}

/** Loads the reader of each ecosystem that has a file here, and no other. */
export async function readersFor(source: FileSource): Promise<Map<EcosystemName, Reader>> {
  const readers = new Map<EcosystemName, Reader>();
  for (const ecosystem of ECOSYSTEMS) {
    const { manifests, locks, markers } = ecosystem.files;
    const globs = [...Object.values(manifests), ...Object.values(locks), markers].flat();
    if (source.list(...globs).length === 0) continue;
    const { reader } = await ecosystem.load();
    const addOns: AddOnReader[] = [];
    for (const addOn of ecosystem.addOns ?? [])
      if (source.list(...addOn.files).length > 0) addOns.push((await addOn.load()).reader);
    readers.set(ecosystem.id, addOns.length > 0 ? withAddOns(reader, addOns) : reader);
  }
  return readers;
}
