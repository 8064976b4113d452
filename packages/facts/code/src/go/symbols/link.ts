import type { Sources } from '../../language';
import type { Linker } from '../../symbols/symbol-language';
import type { GoOutline } from '../outline';
import { prepare as prepareImports } from '../resolve';

export async function prepare(sources: Sources<GoOutline>): Promise<Linker> {
  const resolver = await prepareImports(sources);
  return {
    link: (file, specifiers) =>
      resolver.importsOf(file, {
        exports: [],
        shared: null,
        imports: specifiers.map((path) => ({ path, line: 1 })),
      }),
  };
}
