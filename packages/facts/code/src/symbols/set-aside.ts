// Fixtures and vendored code are set aside, and mostly not read. But a folder of fixtures also holds
// helpers that tests import, and those call the repository's code like any other.
import type { ProbeFiles, Role } from '@codegenie/probe-contract';
import { groupedBy, sortedBy } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import type { SymbolLanguage } from './symbol-language';

/** Where an import of a file in this language leads: to a file, or to a package's folder. */
export type Target = [language: string, path: string];

export type Sources = Map<string, SymbolLanguage>;

/** As a namespace, its classes are used without an import that names their file. */
const NAMESPACE_FOLDER = /(?:^|\/)Fixtures?\//;

function isReadIfImported({ readsImportedVendored = false }: SymbolLanguage, role: Role): boolean {
  return role === 'fixture' || (role === 'vendored' && readsImportedVendored);
}

/** Whether an import in this language that leads to `target` brings in code that was set aside. */
export function leadsAside(
  language: SymbolLanguage,
  target: string,
  roleOf: (path: string) => Role,
): boolean {
  const file = language.rules.sharing === 'folder' ? `${target}/_` : target;
  return isReadIfImported(language, roleOf(file));
}

/** From where some imports lead, to the files that are to be read after all, and that it has not given before. */
export function setAsideFinder(
  files: ProbeFiles,
  languages: readonly SymbolLanguage[],
): (targets: readonly Target[]) => Sources {
  const setAsideIn = (language: SymbolLanguage): string[] =>
    files
      .list(...language.sources)
      .filter((path) => isReadIfImported(language, files.roleOf(path)));
  const waiting: Sources = new Map();
  for (const language of languages.filter((one) => one.hasFixturesNamespace))
    for (const path of setAsideIn(language))
      if (NAMESPACE_FOLDER.test(path)) waiting.set(path, language);

  const byTarget = new Map<SymbolLanguage, Map<string, string[]>>();
  function loadedAt(target: string, language: SymbolLanguage): readonly string[] {
    const keyOf = (path: string): string =>
      language.rules.sharing === 'folder' ? posix.dirname(path) : path;
    const known = byTarget.get(language) ?? groupedBy(setAsideIn(language), keyOf);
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
