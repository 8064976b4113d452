// Each locked copy of a package, with what it needs and the files that import it.
import { factsOf, gapsFor, type Knowledge, type Package } from '@codegenie/answer-kit';
import { linkImports } from '@codegenie/code/link';
import type { Copy, ReportData } from '@codegenie/explorer';
import { ecosystemOf } from '@codegenie/lockfiles/ecosystems';
import { isUnreadVersion, sortedOnce } from '@codegenie/probes/facts';

function importersIn(knowledge: Knowledge): {
  readonly sources: string[];
  readonly lines: Map<Package, Map<number, number>>;
} {
  const positions = new Map<string, number>();
  const lines = new Map<Package, Map<number, number>>();
  if (!knowledge.outputs.code_map) return { sources: [], lines };
  const { projects } = factsOf(knowledge, 'build_system');
  const { files, imports } = factsOf(knowledge, 'code_map');
  for (const { row, link } of linkImports({
    projects,
    files,
    imports,
    ...factsOf(knowledge, 'dependencies'),
  })) {
    for (const one of link.packages) {
      const source = positions.get(row.file) ?? positions.size;
      const known = lines.get(one) ?? new Map<number, number>();
      positions.set(row.file, source);
      lines.set(one, known.has(source) ? known : known.set(source, row.line));
    }
  }
  return { sources: [...positions.keys()], lines };
}

function unreadImportsOf(knowledge: Knowledge, id: string): string | undefined {
  const { importsOnDemand, unreadImports } = ecosystemOf(id);
  if (!knowledge.outputs[importsOnDemand ? 'symbol_imports' : 'code_map'])
    return 'this page has no imports of these packages. "codegenie why" finds them';
  if (unreadImports !== undefined) return `imports in ${unreadImports} are not read`;
  return gapsFor(knowledge, { topics: ['imports'], ecosystems: [id] })[0]?.message;
}

function hasUnreadVersion({ version, declared_by: declarations }: Package): boolean {
  return version === null && declarations.length > 0
    ? declarations.some(({ range }) => isUnreadVersion(range))
    : isUnreadVersion(version);
}

export function packagesOf(
  knowledge: Knowledge,
): Pick<ReportData, 'copies' | 'sources' | 'ecosystems'> {
  const { packages } = factsOf(knowledge, 'dependencies');
  const positions = new Map(packages.map(({ file, purl }, at) => [`${file}\0${purl}`, at]));
  const { sources, lines } = importersIn(knowledge);
  const copies = packages.map((row): Copy => {
    const { ecosystem, name, version, scope, role, direct, file, line } = row;
    return {
      ecosystem,
      name,
      version,
      isUnread: hasUnreadVersion(row) || undefined,
      scope,
      role,
      direct,
      license: row.license ?? undefined,
      source: row.source?.url,
      file,
      line,
      needs: row.depends_on.flatMap((purl) => positions.get(`${file}\0${purl}`) ?? []),
      declared: row.declared_by.map((one) => ({
        project: one.project,
        range: one.range,
        file: one.file,
        line: one.line,
      })),
      importers: [...(lines.get(row) ?? [])],
    };
  });
  const ecosystems = sortedOnce(packages.map(({ ecosystem }) => ecosystem)).map(
    (id) =>
      [
        id,
        { scheme: ecosystemOf(id).versions, unreadImports: unreadImportsOf(knowledge, id) },
      ] as const,
  );
  return { copies, sources, ecosystems: Object.fromEntries(ecosystems) };
}
