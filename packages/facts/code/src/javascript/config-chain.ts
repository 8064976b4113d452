// A tsconfig together with all that it extends.
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { posix } from 'node:path';
import { isRelative, pathIn } from '../folders';
import { splitSpecifier, type Packages } from './packages';
import { bestMatch } from './patterns';
import { tsconfigReader, type Tsconfig } from './tsconfig';

type Option = Exclude<keyof Tsconfig, 'extends' | 'references'>;

/** For each option, the file that has the last word on it. Its paths are relative to that file. */
export type Chain = Partial<Record<Option, Tsconfig & { readonly folder: string }>> & {
  readonly references: readonly string[];
};

const OPTIONS: readonly Option[] = [
  'files',
  'include',
  'exclude',
  'baseUrl',
  'rootDir',
  'outDir',
  'declarationDir',
  'paths',
  'moduleSuffixes',
  'customConditions',
];

function placesOf(base: string, file: string, packages: Packages): string[] {
  if (isRelative(base))
    return [base, `${base}.json`].map((one) => pathIn(posix.dirname(file), one));
  const { name, subpath } = splitSpecifier(base);
  const provider = packages.providerOf(name, file);
  if (typeof provider === 'string') return [];
  const match = bestMatch(packages.byFolder.get(provider.folder)?.exports ?? [], subpath);
  const exported = match?.targets.map(({ path }) => match.fill(path ?? '')) ?? [];
  return [...exported, subpath, `${subpath}.json`, `${subpath}/tsconfig.json`]
    .filter((path) => path.endsWith('.json'))
    .map((path) => pathIn(provider.folder, path));
}

/** Gives a function that reads each file once. A base that is not in the repository adds nothing. */
export function chainReader(
  files: ProbeFiles,
  packages: Packages,
  warnings: Diagnostic[],
): (file: string) => Promise<Chain | undefined> {
  const chains = new Map<string, Chain | undefined>();

  async function read(file: string): Promise<Chain | undefined> {
    if (chains.has(file) || !files.has(file)) return chains.get(file);
    // Noted before its bases are read, which ends a cycle.
    chains.set(file, undefined);
    await files.follow(file);
    const parsed = await files.parse(file, tsconfigReader);
    if (!parsed.ok) return void warnings.push(parsed.problem);
    const own = { ...parsed.value, folder: posix.dirname(file) };
    const references = own.references.map((path) =>
      pathIn(own.folder, path.endsWith('.json') ? path : `${path}/tsconfig.json`),
    );
    let chain: Chain = { references };
    for (const base of own.extends) {
      const place = placesOf(base, file, packages).find((path) => files.has(path));
      if (place !== undefined) chain = { ...chain, ...(await read(place)), references };
    }
    for (const option of OPTIONS) if (own[option] !== null) chain[option] = own;
    chains.set(file, chain);
    return chain;
  }

  return read;
}
