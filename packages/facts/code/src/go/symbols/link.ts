import { goMod } from '@codegenie/lockfiles/go/go-mod';
import { pathIn } from '../../folders';
import type { Sources } from '../../language';
import { homesOf } from '../../manifests';
import type { Linker } from '../../symbols/symbol-language';
import type { GoOutline } from '../outline';
import { prepare as prepareImports } from '../resolve';

export async function prepare(sources: Sources<GoOutline>): Promise<Linker> {
  const resolver = await prepareImports(sources);
  const homes = await homesOf(sources.files, goMod, ({ module }) => module);
  return {
    homeOf(name, specifier): string | undefined {
      const home = homes.get(name);
      return home && pathIn(home, `.${specifier.slice(name.length)}`);
    },
    link: (file, specifiers) =>
      resolver.importsOf(file, {
        exports: [],
        shared: null,
        imports: specifiers.map((path) => ({ path, line: 1 })),
      }),
  };
}
