import { posix } from 'node:path';
import type { Sources } from '../../language';
import { inRepository, NOT_FOUND, type Resolution } from '../../resolution';
import { endingFinder } from '../../symbols/path-endings';
import { isOwn } from '../../roles';
import type { Linker } from '../../symbols/symbol-language';
import type { PythonOutline } from '../outline';
import { prepare as prepareImports } from '../resolve';
import { STANDARD_LIBRARY } from '../standard-library';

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
  const { files } = sources;
  const endingIn = endingFinder(files.list('**/*.py').filter((file) => isOwn(files.roleOf(file))));
  const shared = { steps: [], hasRelative: false };
  return {
    basis: resolver.basis,
    // `sys.path` can have any folder, so a module of that name anywhere may be meant.
    homeOf(name, specifier, importer): string | undefined {
      if (STANDARD_LIBRARY.has(name)) return undefined;
      const path = specifier.replaceAll('.', '/');
      const [found] = [`${path}.py`, `${path}/__init__.py`].flatMap((ending) =>
        endingIn(ending, importer).filter((file) => file !== importer),
      );
      return found?.replace(/\/__init__\.py$/, '');
    },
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
