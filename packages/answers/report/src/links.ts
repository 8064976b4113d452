// Which projects use which: by their manifests and Compose files, and by their imports.
import { factsOf, foldersAbove, type Knowledge } from '@codegenie/answer-kit';
import type { Project as Manifest } from '@codegenie/answer-kit';
import type { Project } from '@codegenie/explorer';
import { groupedBy, sortedBy, sortedOnce } from '@codegenie/probes/facts';

/** These are no tests, but they do not run with the product either. */
const TOOLING = /\.config\.\w+$|\.d\.[cm]?ts$|(?:^|\/)(?:scripts|\.[^/]+)\//;

/** A link is for development only if every manifest in the folder says so. */
export function usesOf(manifests: readonly Manifest[], others: readonly string[]): Project['uses'] {
  const runtime = new Set([
    ...manifests.flatMap((one) =>
      one.depends_on.filter((path) => !one.dev_depends_on?.includes(path)),
    ),
    ...others,
  ]);
  const all = sortedOnce([...manifests.flatMap((one) => one.depends_on), ...others]);
  return all.map((id) => ({ id, isDev: !runtime.has(id) }));
}

/** Adds the links between main projects that only an import shows, each with one such import. */
export function withImportedUses(
  projects: readonly Project[],
  knowledge: Knowledge,
  isProduct: (file: string) => boolean,
): Project[] {
  const roles = new Map(projects.map(({ id, role }) => [id, role]));
  const isMain = (path: string): boolean => (knowledge.roleOf?.(path) ?? 'main') === 'main';
  // Go and Java import folders, so a path can be a project's own.
  const idOf = (path: string): string =>
    [path, ...foldersAbove(path)].find((one) => roles.has(one)) ?? '';
  const imports = groupedBy(factsOf(knowledge, 'code_map').imports, ({ file }) => file);
  const sources = groupedBy([...imports.keys()].filter(isMain), idOf);

  const usesIn = (source: string): Project['uses'] => {
    const isDev = !isProduct(source) || TOOLING.test(source);
    return (imports.get(source) ?? []).flatMap(({ target, kind, file, line }) =>
      target === null || !isMain(target)
        ? []
        : { id: idOf(target), isDev: isDev || kind === 'type', importedAt: { file, line } },
    );
  };
  return projects.map((project) => {
    const known = new Set([project.id, ...project.uses.map(({ id }) => id)]);
    const found = (sources.get(project.id) ?? [])
      .flatMap(usesIn)
      .filter(({ id }) => !known.has(id) && roles.get(id) === 'main');
    const runtimeFirst = sortedBy(found, ({ id, isDev }) => [id, Number(isDev)]);
    const added = Array.from(groupedBy(runtimeFirst, ({ id }) => id).values(), ([first]) => first);
    return { ...project, uses: [...project.uses, ...added] };
  });
}
