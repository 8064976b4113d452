// Links an import to its project, and to the package that this project gets. It is pure over the
// facts and worked out on demand, so that a changed lock costs the code map nothing.
import { groupedBy } from '@codegenie/probe-kit';
import type { ImportRules } from './ecosystem';
import { ecosystemOf, type EcosystemName } from './ecosystems';
import { folderOf, upwardsFrom } from './folders';
import { installsOf, type Install, type PackageFacts } from './installs';
import type { PackageRow } from './rows';

export type { PackageFacts };

export interface PackageImport {
  readonly file: string;
  readonly specifier: string | null;
  readonly package: string;
}

export interface Link {
  /** The folder of the nearest project of the ecosystem. */
  readonly project: string | null;
  /** Several where the facts cannot tell them apart, as with the artifacts of one Maven group. */
  readonly packages: readonly PackageRow[];
  /** Where `packages` is empty: those that the import could mean, which only other projects have. */
  readonly namesakes: readonly PackageRow[];
}

/** `aliasIn` is the one project that imports the package by this key. */
type Candidate = { readonly key: string; readonly row: PackageRow; readonly aliasIn?: string };

function candidatesOf(
  row: PackageRow,
  importedAs: (name: string) => readonly string[],
): Candidate[] {
  const under = (name: string): string[] => [...new Set(importedAs(name))];
  return [
    ...under(row.name).map((key) => ({ key, row })),
    ...row.declared_by.flatMap(({ alias, project }) =>
      alias === null ? [] : under(alias).map((key) => ({ key, row, aliasIn: project })),
    ),
  ];
}

function candidatesByKey(
  packages: readonly PackageRow[],
  rules: ImportRules,
): Map<string, readonly Candidate[]> {
  const byKey = (keysOf: ImportRules['importedAs']): Map<string, Candidate[]> =>
    groupedBy(
      packages.flatMap((row) => candidatesOf(row, (name) => keysOf(name, row.namespaces))),
      ({ key }) => key,
    );
  const guessed = byKey((name) => rules.guessedAs?.(name) ?? []);
  return new Map([...guessed, ...byKey((name, namespaces) => rules.importedAs(name, namespaces))]);
}

/** Of each name, the copies that the nearest install has in the most direct way. */
function choose(candidates: readonly Candidate[], installs: readonly Install[]): PackageRow[] {
  const named = candidates.filter(({ aliasIn }) => aliasIn === undefined).map(({ row }) => row);
  const chosen = new Map<string, PackageRow[]>();
  for (const { path, ways } of installs) {
    const aliased = candidates.filter(({ aliasIn }) => aliasIn === path);
    if (aliased.length > 0 && chosen.size === 0) return aliased.map(({ row }) => row);
    for (const has of ways) {
      const found = named.filter((row) => !chosen.has(row.name) && has(row));
      for (const [name, rows] of groupedBy(found, (row) => row.name)) chosen.set(name, rows);
    }
  }
  return [...chosen.values()].flat();
}

/** A function that links the imports of one ecosystem's source files. */
export function packageLinker(
  id: EcosystemName,
  facts: PackageFacts,
): (imported: PackageImport) => Link {
  const { imports: rules } = ecosystemOf(id);
  if (!rules) throw new Error(`a language imports from ${id}, which has no rules for imports`);
  const packages = facts.packages.filter(({ ecosystem }) => ecosystem === id);
  const installs = installsOf(id, { ...facts, packages }, rules.seesFoldersAbove === true);
  const byKey = candidatesByKey(packages, rules);
  const above = new Map<string, Install[]>();
  const keys = new Map<string, string>();
  const links = new Map<string, Link>();

  function installsAbove(folder: string): Install[] {
    const found =
      above.get(folder) ?? upwardsFrom(folder).flatMap((one) => installs.get(one) ?? []);
    above.set(folder, found);
    return rules?.seesFoldersAbove ? found : found.slice(0, 1);
  }

  /** Most imports stand in many files. */
  function keyOf(specifier: string, root: string): string {
    const written = `${root}\0${specifier}`;
    const key = keys.get(written) ?? rules?.keysOf(specifier, root).find((one) => byKey.has(one));
    keys.set(written, key ?? '');
    return key ?? '';
  }

  return ({ file, specifier, package: root }) => {
    const visible = installsAbove(folderOf(file));
    const project = visible[0]?.path ?? null;
    const key = keyOf(specifier ?? root, root);
    const shipped = rules.shipped?.files.test(file) ? rules.shipped : undefined;
    const asked = `${project ?? ''}\0${key}\0${shipped ? 'shipped' : ''}`;
    const known = links.get(asked);
    if (known) return known;
    const candidates: readonly Candidate[] = byKey.get(key) ?? [];
    const fitting = choose(candidates, visible);
    const chosen = shipped?.among(fitting) ?? fitting;
    const others = fitting.length > 0 ? [] : candidates.filter(({ aliasIn }) => !aliasIn);
    const link = { project, packages: chosen, namesakes: others.map(({ row }) => row) };
    links.set(asked, link);
    return link;
  };
}
