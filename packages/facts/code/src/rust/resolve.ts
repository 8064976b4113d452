import { groupedBy } from '@codegenie/probe-kit';
import type { ImportRow } from '../facts';
import type { Resolver, Sources } from '../language';
import { moduleTree, type Module } from './module-tree';
import type { RustOutline } from './outline';
import { readPackages } from './packages';
import { pathResolver } from './paths';

/** What the paths have in common, or the first if that is nothing. */
function sharedPath(first: readonly string[], all: readonly (readonly string[])[]): string[] {
  const end = first.findIndex((part, at) => all.some((path) => path[at] !== part));
  return first.slice(0, end > 0 ? end : undefined);
}

/** What a path that leaves its module can start with. After `use rocket::http`, `http` is no longer a crate. */
function rootsIn({ owner, scope }: Module): (name: string) => boolean {
  const leaves = scope.uses.flatMap((use) => use.leaves).filter(({ path }) => path.length > 1);
  const hidden = new Set(leaves.map(({ name }) => name));
  return (name) => name === 'crate' || (owner?.crates.has(name) === true && !hidden.has(name));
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

  /** One `implicit` row for each file or package that a path leads to, and that nothing imports. */
  function importsOf(file: string, { mentions }: RustOutline): ImportRow[] {
    const rows = [...(byFile.get(file) ?? [])];
    const module = tree.byFile.get(file);
    if (!module) return rows;
    const isRoot = rootsIn(module);
    const known = new Set([file, ...rows.map(({ target, package: name }) => target ?? name)]);
    for (const [specifier, line] of mentions) {
      const path = specifier.split('::');
      if (!isRoot(path[0] ?? '')) continue;
      const found = resolvePath(path, module);
      const reached = found.target ?? found.package;
      if (reached === null || known.has(reached)) continue;
      known.add(reached);
      rows.push({ file, line, specifier, kind: 'static', ...found, implicit: true });
    }
    return rows;
  }

  return { importsOf };
}
