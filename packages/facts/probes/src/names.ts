// For programs that take a name from a user: the closed lists that the facts draw theirs from.
import { ECOSYSTEMS } from '@codegenie/lockfiles/ecosystems';
import { isCode, languageNamed } from './language-detection/languages';
import { LINGUIST_ROWS } from './language-detection/linguist.gen';

/** Every name that `build_system` can give a framework. */
export function frameworkNames(): string[] {
  const entries = ECOSYSTEMS.flatMap(({ frameworks }) => Object.values(frameworks).flat());
  return [...new Set(entries.map((entry) => entry.replace(/ .*/, '')))].sort();
}

/** Every name that `language_detection` can count files under. */
export function languageNames(): string[] {
  return [...new Set(LINGUIST_ROWS.map(([name, , group]) => group || name))].sort();
}

/** The one of `languageNames` that a name or alias stands for: `c#` for `csharp`, `typescript` for `TSX`. */
export function countedLanguageOf(name: string): string | undefined {
  return languageNamed(name)?.group;
}

/** Data and prose, such as SQL and Markdown, are counted only where `.gitattributes` asks for it. */
export function isUsuallyCounted(name: string): boolean {
  const language = languageNamed(name);
  return language === undefined || isCode(language);
}
