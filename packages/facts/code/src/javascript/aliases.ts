// Which aliases of bundlers and frameworks hold for a file.
import { posix } from 'node:path';
import { foldersAround, pathIn } from '../folders';
import type { Packages } from './packages';
import { bestMatch } from './patterns';
import { aliasesNamed, type Alias } from './stated-aliases';

/** The places that a specifier may stand for, by the nearest config first. */
export type AliasLookup = (specifier: string) => string[];

/** Nuxt keeps its sources in `app` from version 4 on. */
const NUXT = {
  '~': ['app', '.', 'src'],
  '@': ['app', '.', 'src'],
  '~~': ['.'],
  '@@': ['.'],
  '#shared': ['shared'],
};

/** What a framework defines for the package that depends on it. */
const BUILT_IN = new Map<string, Record<string, string[]>>([
  ['@docusaurus/core', { '@site': ['.'] }],
  ['@sveltejs/kit', { $lib: ['src/lib'] }],
  ['@vue/cli-service', { '@': ['src'] }],
  ['nuxt', NUXT],
]);
const FRAMEWORK_OF_CONFIG = new Map([
  ['nuxt', 'nuxt'],
  ['svelte', '@sveltejs/kit'],
]);
/** A config in such a folder is for the project around it. */
const TOOL_FOLDER = /(?:^|\/)(?:build|configs?|webpack|scripts|\.\w+)$/;

export function readAliases(
  stated: ReadonlyMap<string, readonly Alias[] | null>,
  packages: Packages,
): (file: string) => AliasLookup | undefined {
  const byFolder = new Map<string, Alias[][]>();

  function add(home: string, base: string, aliases: readonly Alias[]): void {
    if (aliases.length === 0) return;
    const placed = aliases.map(({ pattern, targets }) => ({
      pattern,
      targets: targets.map((target) => pathIn(base, `./${target}`)),
    }));
    byFolder.set(home, [...(byFolder.get(home) ?? []), placed]);
  }

  function addBuiltIn(folder: string, framework = ''): void {
    const table = Object.entries(BUILT_IN.get(framework) ?? {});
    add(
      folder,
      folder,
      table.flatMap(([name, targets]) => aliasesNamed(name, targets)),
    );
  }

  for (const [file, aliases] of stated) {
    if (aliases === null) continue;
    const folder = posix.dirname(file);
    const isAside = TOOL_FOLDER.test(folder) && !packages.byFolder.has(folder);
    add(isAside ? posix.dirname(folder) : folder, folder, aliases);
    addBuiltIn(folder, FRAMEWORK_OF_CONFIG.get(posix.basename(file).split('.', 1)[0] ?? ''));
  }
  for (const { folder, dependencies } of packages.byFolder.values())
    for (const { name } of dependencies) if (BUILT_IN.has(name)) addBuiltIn(folder, name);

  return (file) => {
    const tables = foldersAround(file).flatMap((folder) => byFolder.get(folder) ?? []);
    if (tables.length === 0) return undefined;
    return (specifier) =>
      tables.flatMap((table) => {
        const match = bestMatch(table, specifier);
        return match?.targets.map((target) => pathIn('.', match.fill(target))) ?? [];
      });
  };
}
