// How the files of each language in the code map use each other and their packages.
import type { EcosystemName } from '@codegenie/lockfiles/ecosystems';
import { posix } from 'node:path';

export interface LanguageRules {
  readonly extensions: RegExp;
  /** Where its imports of packages come from. */
  readonly ecosystem: EcosystemName;
  /** Files with the same unit use each other without an import. */
  unitOf?(file: string): string;
  /** An import names a folder, and so all of its files but the tests. */
  readonly importsFolders?: true;
  /** Whether a file is run, with no import, for every file of the language below its folder. */
  isLoadedImplicitly?(file: string): boolean;
  /** What `language_detection` calls the languages that can import its files, and are not read. */
  readonly unreadImporters?: readonly string[];
}

export const LANGUAGES: readonly LanguageRules[] = [
  { extensions: /\.[cm]?[jt]sx?$/, ecosystem: 'npm', unreadImporters: ['vue', 'svelte', 'astro'] },
  {
    extensions: /\.pyi?$/,
    ecosystem: 'pypi',
    isLoadedImplicitly: (file) => /(?:^|\/)(?:__init__|conftest)\.py$/.test(file),
  },
  {
    extensions: /\.go$/,
    ecosystem: 'golang',
    unitOf: (file) => posix.dirname(file),
    importsFolders: true,
  },
  {
    extensions: /\.java$/,
    ecosystem: 'maven',
    // The main and test folders share packages.
    unitOf: (file) => posix.dirname(file).replace(/(^|\/)src\/[^/]+\/java(?=\/|$)/, '$1src'),
    unreadImporters: ['kotlin', 'scala', 'groovy'],
  },
  { extensions: /\.rs$/, ecosystem: 'cargo' },
];

export function languageOf(file: string): LanguageRules | undefined {
  return LANGUAGES.find(({ extensions }) => extensions.test(file));
}
