import { packageJson } from '@codegenie/lockfiles/javascript/package-json';
import type { Sources } from '../../language';
import { homesOf } from '../../manifests';
import { NOT_FOUND, type Resolution } from '../../resolution';
import type { Linker } from '../../symbols/symbol-language';
import type { ScriptOutline } from '../outline';
import { prepare as prepareImports } from '../resolve';

export async function prepare(sources: Sources<ScriptOutline>): Promise<Linker> {
  const resolver = await prepareImports(sources);
  const homes = await homesOf(sources.files, packageJson, ({ name }) => name);
  function resolve(file: string, specifier: string, required: boolean): Resolution | undefined {
    const imports = [{ specifier, required, kind: 'static', line: 1 } as const];
    const [row] = resolver.importsOf(file, { imports, exports: [], shared: null });
    return row && (row.target ?? row.package) !== null ? row : undefined;
  }
  return {
    homeOf: (name) => homes.get(name),
    link: (file, specifiers) =>
      specifiers.map(
        (specifier) =>
          resolve(file, specifier, /\.c[jt]s$/.test(file)) ??
          resolve(file, specifier, true) ??
          NOT_FOUND,
      ),
  };
}
