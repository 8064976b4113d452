import { groupedBy } from '@codegenie/probe-kit';
import type { ImportRow } from '../facts';
import type { Resolver, Sources } from '../language';
import { moduleTree } from './module-tree';
import type { RustOutline } from './outline';
import { readPackages } from './packages';
import { pathResolver } from './paths';

/** What the paths have in common, or the first if that is nothing. */
function sharedPath(first: readonly string[], all: readonly (readonly string[])[]): string[] {
  const end = first.findIndex((part, at) => all.some((path) => path[at] !== part));
  return first.slice(0, end > 0 ? end : undefined);
}

export async function prepare(sources: Sources<RustOutline>): Promise<Resolver<RustOutline>> {
  const tree = moduleTree(sources, await readPackages(sources.files, sources.warnings));
  const resolvePath = pathResolver(tree);
  const used = tree.modules.flatMap((module) =>
    module.scope.uses.flatMap(({ leaves, isExternCrate, line }) => {
      const { file } = module;
      const resolved = leaves
        .map(({ path }) => ({ path, found: resolvePath(path, module) }))
        .filter(({ found }) => found.target !== file);
      const groups = groupedBy(resolved, ({ found }) => JSON.stringify(found));
      return Array.from(groups.values(), (group): ImportRow => {
        const paths = group.map(({ path }) => path);
        const specifier = sharedPath(group[0].path, paths).slice(Number(isExternCrate)).join('::');
        return { file, line, specifier, kind: 'static', ...group[0].found };
      });
    }),
  );
  const byFile = groupedBy([...tree.rows, ...used], ({ file }) => file);
  return { importsOf: (file) => byFile.get(file) ?? [] };
}
