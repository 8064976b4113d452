import { factsOf, foldersAbove, type Knowledge } from '@codegenie/answer-kit';
import { languageOf, likelyTarget, type Link } from '@codegenie/code/link';
import { groupedBy, type BuiltInFacts } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { linkedImports } from '../links';

export type Import = BuiltInFacts['code_map']['imports'][number];

export function unitOf(file: string): string | undefined {
  const language = languageOf(file);
  return language?.unitOf && `${language.id} ${language.unitOf(file)}`;
}

/**
 * A function from a file to those that use it directly: by an import, or by the rules of its language.
 * It is for one walk of the graph, and gives each group of files once, since giving a large package
 * for each of its members would be quadratic.
 */
export function dependentsFinder(
  files: readonly string[],
  imports: readonly Import[],
  tests: ReadonlySet<string>,
): (file: string) => string[] {
  const present = new Set(files);
  const importers = groupedBy(imports, (row) => likelyTarget(row, present) ?? '');
  const units = groupedBy(files, (file) => unitOf(file) ?? '');
  const implicitUsers = groupedBy(
    files
      .filter((file) => languageOf(file)?.isLoadedImplicitly)
      .flatMap((file) => foldersAbove(file).map((folder) => ({ file, folder }))),
    ({ file, folder }) => `${languageOf(file)?.id ?? ''} ${folder}`,
  );
  const given = new Set<string>();
  const isNew = (group: string): boolean => !given.has(group) && Boolean(given.add(group));

  function inUnit(file: string): string[] {
    const unit = unitOf(file);
    const isTest = tests.has(file);
    if (unit === undefined || !isNew(`${isTest ? 'tests' : 'all'} ${unit}`)) return [];
    return (units.get(unit) ?? []).filter((other) => !isTest || tests.has(other));
  }

  return (file) => {
    const language = languageOf(file);
    const folder = posix.dirname(file);
    const target = language?.isInFolderUnit?.(file) ? folder : file;
    const direct = isNew(`importers ${target}`) ? (importers.get(target) ?? []) : [];
    const below = language?.isLoadedImplicitly?.(file)
      ? (implicitUsers.get(`${language.id} ${folder}`) ?? [])
      : [];
    return [...direct.map((row) => row.file), ...inUnit(file), ...below.map((row) => row.file)];
  };
}

/** By manifest, lock or catalog among `changed`: the files that import a package which it has. */
export function packageUsers(
  knowledge: Knowledge,
  changed: readonly string[],
): Map<string, Set<string>> {
  const isChanged = new Set(changed);
  const changedOf = ({ file, declared_by: declarations }: Link['packages'][number]): string[] =>
    [file, ...declarations.map((one) => one.file)].filter((one) => isChanged.has(one));
  const touched = factsOf(knowledge, 'dependencies').packages.filter(
    (row) => changedOf(row).length > 0,
  );
  const users = new Map<string, Set<string>>();
  for (const { row, link } of linkedImports(
    knowledge,
    touched.map(({ ecosystem }) => ecosystem),
  )) {
    for (const { file, declared_by: declarations } of link.packages) {
      // Another project's manifest may declare the same copy, and has no say in this one's.
      const own = declarations.filter(({ project }) => project === link.project);
      for (const source of [file, ...(own.length > 0 ? own : declarations).map((one) => one.file)])
        if (isChanged.has(source))
          users.set(source, (users.get(source) ?? new Set<string>()).add(row.file));
    }
  }
  return users;
}
