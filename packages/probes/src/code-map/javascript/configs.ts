// Which tsconfig governs a file, and what it says with every path made relative to the repository.
import { compileGlobs } from '@codegenie/path-patterns';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { posix } from 'node:path';
import { chainReader, type Chain } from './config-chain';
import { foldersAround, pathIn } from '../folders';
import type { Packages } from './packages';
import type { Mapping } from './patterns';

export interface Config {
  readonly baseUrl: string | undefined;
  readonly rootDir: string | undefined;
  readonly outDirs: readonly string[];
  readonly paths: readonly Mapping<string>[];
  readonly conditions: readonly string[];
  readonly references: readonly string[];
  includes(file: string): boolean;
}

export interface Configs {
  governing(file: string): Config | undefined;
  /** Those that may say where the package in this folder is built to. */
  building(folder: string): Config[];
}

const CONFIG_DIR = '${configDir}';
const NAMES = ['tsconfig.json', 'jsconfig.json'];
const BUILD_NAMES = ['tsconfig.build.json', 'tsconfig.lib.json', 'tsconfig.json'];

/** Only `*` and `?` are special to TypeScript, and a folder stands for all that is in it. */
function globsOf(patterns: readonly string[]): string[] {
  return patterns.flatMap((pattern) => {
    const glob = pattern.replace(/[![\]{}\\]/g, '\\$&');
    return glob === '.' ? '**' : [glob, `${glob}/**`];
  });
}

function toConfig(chain: Chain, folder: string): Config {
  const place = (from: string, path: string): string =>
    path.startsWith(CONFIG_DIR)
      ? pathIn(folder, `./${path.slice(CONFIG_DIR.length)}`)
      : pathIn(from, path);
  const one = (option: 'baseUrl' | 'rootDir' | 'outDir' | 'declarationDir'): string | undefined =>
    chain[option] && place(chain[option].folder, chain[option][option] ?? '');
  const many = (option: 'files' | 'include' | 'exclude'): string[] | undefined =>
    chain[option]?.[option]?.map((path) => place(chain[option]?.folder ?? folder, path));
  const [baseUrl, listed] = [one('baseUrl'), new Set(many('files'))];
  const isIncluded = compileGlobs(globsOf(many('include') ?? (chain.files ? [] : [folder])));
  const isExcluded = compileGlobs(globsOf(many('exclude') ?? []));
  return {
    baseUrl,
    rootDir: one('rootDir'),
    outDirs: [one('outDir'), one('declarationDir')].filter((path) => path !== undefined),
    paths: (chain.paths?.paths ?? []).map(({ pattern, targets }) => ({
      pattern,
      targets: targets.map((target) => place(baseUrl ?? chain.paths?.folder ?? folder, target)),
    })),
    conditions: chain.customConditions?.customConditions ?? [],
    references: chain.references,
    includes: (file) => listed.has(file) || (isIncluded(file) && !isExcluded(file)),
  };
}

export async function readConfigs(
  files: ProbeFiles,
  sources: Iterable<string>,
  packages: Packages,
  warnings: Diagnostic[],
): Promise<Configs> {
  const readChain = chainReader(files, packages, warnings);
  const folders = new Set(Array.from(sources).flatMap(foldersAround));
  const pending = new Set<string>();
  for (const folder of folders)
    for (const name of packages.byFolder.has(folder) ? [...NAMES, ...BUILD_NAMES] : NAMES)
      pending.add(pathIn(folder, name));
  const configs = new Map<string, Config>();
  for (const file of pending) {
    const chain = await readChain(file);
    if (chain) configs.set(file, toConfig(chain, posix.dirname(file)));
    for (const reference of chain?.references ?? []) pending.add(reference);
  }
  const named = (folder: string, names: readonly string[]): Config[] =>
    names.flatMap((name) => configs.get(folder === '.' ? name : `${folder}/${name}`) ?? []);

  /** As in an editor: the nearest that includes the file, itself or through its references. */
  function governing(file: string): Config | undefined {
    const around = foldersAround(file).flatMap((folder) => named(folder, NAMES));
    // A lone config governs either way, and its globs may be many.
    if (around.length === 1 && around[0]?.references.length === 0) return around[0];
    for (const nearest of around) {
      const reached = new Set([nearest]);
      for (const config of reached) {
        if (config.includes(file)) return config;
        for (const path of config.references) reached.add(configs.get(path) ?? config);
      }
    }
    return around[0];
  }

  return { governing, building: (folder) => named(folder, BUILD_NAMES) };
}
