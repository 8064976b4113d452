import { ECOSYSTEMS, type EcosystemName } from './ecosystems';
import type { Reader } from './model';
import type { FileSource } from './repository';

/** Loads the reader of each ecosystem that has a file here, and no other. */
export async function readersFor(source: FileSource): Promise<Map<EcosystemName, Reader>> {
  const readers = new Map<EcosystemName, Reader>();
  for (const ecosystem of ECOSYSTEMS) {
    const { manifests, locks, markers } = ecosystem.files;
    const globs = [...Object.values(manifests), ...Object.values(locks), markers].flat();
    if (source.list(...globs).length > 0)
      readers.set(ecosystem.id, (await ecosystem.load()).reader);
  }
  return readers;
}
