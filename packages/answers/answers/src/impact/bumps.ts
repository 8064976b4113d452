// A manifest or a lock in which only packages moved reaches the files that import those packages.
import { factsOf, type Knowledge, type Package } from '@codegenie/answer-kit';
import { groupedBy } from '@codegenie/probes/facts';
import { linkedImports } from '../links';
import { parentFinder } from '../why/chains';
import type { Edit, Evidence } from './evidence';

export interface Bump {
  /** The manifests and locks that need no wider answer. */
  readonly files: ReadonlySet<string>;
  /** By importer, the package that it gets a new version of, or of something below. */
  readonly importers: ReadonlyMap<string, string>;
}

const NO_BUMP: Bump = { files: new Set(), importers: new Map() };

function stateOf({
  file,
  purl,
  depends_on: needs,
  digests,
  source,
  declared_by: declarations,
}: Package): string {
  return JSON.stringify([
    file,
    purl,
    needs,
    digests,
    source,
    declarations.map(({ project, range }) => [project, range]),
  ]);
}

function declaresOnly({ added, removed }: Edit, names: readonly string[]): boolean {
  return [...added, ...removed].every(
    (line) => line.trim() === '' || names.some((name) => line.includes(name.replace(/.*:/, ''))),
  );
}

export function bumpIn(
  knowledge: Knowledge,
  changed: readonly string[],
  { packagesBefore, edits }: Evidence,
): Bump {
  if (!packagesBefore) return NO_BUMP;
  const { packages, lockfiles } = factsOf(knowledge, 'dependencies');
  const old = factsOf(packagesBefore, 'dependencies').packages;
  const oldStates = new Set(old.map(stateOf));
  const newStates = new Set(packages.map(stateOf));
  const moved = packages.filter((one) => !oldStates.has(stateOf(one)));
  const present = new Set(packages.map(({ name }) => name));
  const gone = old.filter((one) => !newStates.has(stateOf(one)));
  // Whoever imported a package that is gone can no longer be linked to it.
  if (moved.length === 0 || gone.some(({ name, direct }) => direct !== false && !present.has(name)))
    return NO_BUMP;
  const parentsOf = parentFinder(packages);
  const affected = new Set(moved);
  for (const one of affected) for (const { parent } of parentsOf(one)) affected.add(parent);
  const links = linkedImports(knowledge, [
    ...new Set(moved.map(({ ecosystem }) => ecosystem)),
  ]).flatMap(({ row, link }) =>
    link.packages.filter((one) => affected.has(one)).map((one) => ({ file: row.file, one })),
  );
  const imported = groupedBy(links, ({ one }) => `${one.file}\0${one.name}`);
  const frameworks = new Set(
    factsOf(knowledge, 'test_inventory').suites.map(({ framework }) => framework),
  );
  // What nothing imports is a tool, a plugin or a driver, and so may act on any test. So may a test framework.
  const isTraced = (one: Package): boolean =>
    (one.direct === false && parentsOf(one).length > 0) ||
    (imported.has(`${one.file}\0${one.name}`) &&
      ![...frameworks].some((name) => one.name.includes(name)));
  if (![...affected].every(isTraced)) return NO_BUMP;
  const isLock = new Set(lockfiles.map(({ file }) => file));
  const names = moved.filter(({ direct }) => direct !== false).map(({ name }) => name);
  const touched = new Set(
    moved.flatMap(({ file, declared_by: declarations }) => [
      file,
      ...declarations.map((one) => one.file),
    ]),
  );
  const files = changed.filter((file) => {
    const edit = edits?.get(file);
    return (
      touched.has(file) && (isLock.has(file) || (edit !== undefined && declaresOnly(edit, names)))
    );
  });
  return {
    files: new Set(files),
    importers: new Map(links.map(({ file, one }) => [file, one.name])),
  };
}
