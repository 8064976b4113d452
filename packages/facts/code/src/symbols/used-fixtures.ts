// Most code in a folder of fixtures is a test's input, and is not read. But such a folder also holds
// helpers that tests import, and those call the repository's code like any other.
import type { ProbeFiles } from '@codegenie/probe-contract';
import { groupedBy, sortedBy } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import type { SymbolLanguage } from './symbol-language';

/** Where an import of a file in this language leads: to a file, or to a package's folder. */
export type Target = [language: string, path: string];

export type Sources = Map<string, SymbolLanguage>;

/** As a namespace, its classes are used without an import that names their file. */
const NAMESPACE_FOLDER = /(?:^|\/)Fixtures?\//;

export function isAmongFixtures(files: ProbeFiles, target: string): boolean {
  return files.roleOf(target) === 'fixture' || files.roleOf(`${target}/_`) === 'fixture';
}

/** From where some imports lead, to the fixtures that are to be read and that it has not given before. */
export function fixtureFinder(
  files: ProbeFiles,
  languages: readonly SymbolLanguage[],
): (targets: readonly Target[]) => Sources {
  const fixturesOf = ({ sources }: SymbolLanguage): string[] =>
    files.list(...sources).filter((path) => files.roleOf(path) === 'fixture');
  const waiting: Sources = new Map();
  for (const language of languages.filter((one) => one.hasFixturesNamespace))
    for (const path of fixturesOf(language))
      if (NAMESPACE_FOLDER.test(path)) waiting.set(path, language);

  const byTarget = new Map<SymbolLanguage, Map<string, string[]>>();
  function loadedAt(target: string, language: SymbolLanguage): readonly string[] {
    const keyOf = (path: string): string =>
      language.rules.sharing === 'folder' ? posix.dirname(path) : path;
    const known = byTarget.get(language) ?? groupedBy(fixturesOf(language), keyOf);
    byTarget.set(language, known);
    return known.get(target) ?? [];
  }

  const given = new Set<string>();
  return (targets) => {
    for (const [id, target] of targets)
      for (const language of languages.filter((one) => one.id === id))
        for (const path of loadedAt(target, language)) waiting.set(path, language);
    const fresh = [...waiting].filter(([path]) => !given.has(path));
    waiting.clear();
    for (const [path] of fresh) given.add(path);
    return new Map(sortedBy(fresh, ([path]) => [path]));
  };
}
