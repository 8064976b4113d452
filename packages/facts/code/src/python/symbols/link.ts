import { posix } from 'node:path';
import type { Sources } from '../../language';
import { inRepository, NOT_FOUND, type Resolution } from '../../resolution';
import type { Linker } from '../../symbols/symbol-language';
import type { PythonOutline } from '../outline';
import { prepare as prepareImports } from '../resolve';
import { scriptNeighbour } from '../script-neighbour';

/** A package without `__init__.py` is the folder in which one of its submodules was found. */
function folderOf(module: string, found: ReadonlyMap<string, Resolution>): string | undefined {
  const prefix = module.endsWith('.') ? module : `${module}.`;
  for (const [specifier, { target }] of found) {
    if (target === null || !specifier.startsWith(prefix)) continue;
    const steps = specifier
      .slice(prefix.length)
      .split('.')
      .map(() => '..');
    return posix.join(target.replace(/\/__init__\.pyi?$/, ''), ...steps);
  }
  return undefined;
}

export async function prepare(sources: Sources<PythonOutline>): Promise<Linker> {
  const resolver = await prepareImports(sources);
  const shared = { steps: [], hasRelative: false };
  return {
    basis: resolver.basis,
    homeOf: (name, _specifier, importer) => scriptNeighbour(name, importer, sources.files),
    link(file, specifiers): Resolution[] {
      const imports = specifiers.map((specifier) => ({
        specifier,
        kind: 'static' as const,
        line: 1,
        names: [],
      }));
      const rows = resolver.importsOf(file, { exports: [], imports, shared });
      const found = new Map(rows.map((row) => [row.specifier ?? '', row]));
      return specifiers.map((specifier) => {
        const own = found.get(specifier) ?? NOT_FOUND;
        const folder = own.target === null ? folderOf(specifier, found) : undefined;
        return folder === undefined ? own : inRepository(folder);
      });
    },
  };
}
