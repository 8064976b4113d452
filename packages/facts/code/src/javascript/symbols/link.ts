import { packageJson } from '@codegenie/lockfiles/javascript/package-json';
import type { Sources } from '../../language';
import { homesOf } from '../../manifests';
import { NOT_FOUND, type Resolution } from '../../resolution';
import { endingFinder } from '../../symbols/path-endings';
import type { Linker } from '../../symbols/symbol-language';
import type { ScriptOutline } from '../outline';
import { prepare as prepareImports } from '../resolve';

const ENDINGS = ['.ts', '.tsx', '.js', '.jsx', '/index.ts', '/index.js'];

export async function prepare(sources: Sources<ScriptOutline>): Promise<Linker> {
  const resolver = await prepareImports(sources);
  const homes = await homesOf(sources.files, packageJson, ({ name }) => name);
  function resolve(file: string, specifier: string, required: boolean): Resolution | undefined {
    const imports = [{ specifier, required, kind: 'static', line: 1 } as const];
    const [row] = resolver.importsOf(file, { imports, exports: [], shared: null });
    return row && (row.target ?? row.package) !== null ? row : undefined;
  }
  const endingIn = endingFinder(sources.shared.keys());
  /** An alias that is not read, such as `@services/cart`, looks like a package. */
  function aliasedBy(specifier: string, importer: string): string | undefined {
    const path = specifier.replace(/^@/, '');
    const endings = path.includes('/') ? ENDINGS : [];
    return endings.flatMap((ending) => endingIn(path + ending, importer))[0];
  }
  return {
    homeOf: (name, specifier, importer) => homes.get(name) ?? aliasedBy(specifier, importer),
    link: (file, specifiers) =>
      specifiers.map(
        (specifier) =>
          resolve(file, specifier, /\.c[jt]s$/.test(file)) ??
          resolve(file, specifier, true) ??
          NOT_FOUND,
      ),
  };
}
