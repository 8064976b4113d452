// Which tsconfig governs a file, and what it says with every path made relative to the repository.
import { compileGlobs, type PathTest } from '@codegenie/path-patterns';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { posix } from 'node:path';
import { chainReader, type Chain } from './config-chain';
import { foldersAround, pathIn } from '../folders';
import type { Packages } from './packages';
import { bestMatch, type Match } from './patterns';

export interface Config {
  readonly baseUrl: string | undefined;
  readonly rootDir: string | undefined;
  readonly outDirs: readonly string[];
  readonly conditions: readonly string[];
  readonly suffixes: readonly string[] | undefined;
  readonly references: readonly string[];
  /** Every file that it includes starts with one of these. */
  readonly starts: readonly string[];
  includes(file: string): boolean;
  /** The row of `paths` that a specifier matches. */
  aliasOf(specifier: string): Match<string> | undefined;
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

function startsOf(patterns: readonly string[]): string[] {
  return [...new Set(patterns.map((one) => (one === '.' ? '' : one.replace(/[*?].*/s, ''))))];
}

function compilePatterns(patterns: readonly string[]): PathTest {
  const starts = startsOf(patterns);
  let matches: PathTest | undefined;
  return (file) =>
    starts.some((start) => file.startsWith(start)) &&
    (matches ??= compileGlobs(globsOf(patterns)))(file);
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
  const baseUrl = one('baseUrl');
  const listed = new Set(many('files'));
  const included = many('include') ?? (chain.files ? [] : [folder]);
  const isIncluded = compilePatterns(included);
  const isExcluded = compilePatterns(many('exclude') ?? []);
  return {
    baseUrl,
    rootDir: one('rootDir'),
    outDirs: [one('outDir'), one('declarationDir')].filter((path) => path !== undefined),
    conditions: chain.customConditions?.customConditions ?? [],
    suffixes: chain.moduleSuffixes?.moduleSuffixes ?? undefined,
    references: chain.references,
    starts: startsOf([...listed, ...included]),
    includes: (file) => listed.has(file) || (isIncluded(file) && !isExcluded(file)),
    aliasOf(specifier): Match<string> | undefined {
      const match = bestMatch(chain.paths?.paths ?? [], specifier);
      const from = baseUrl ?? chain.paths?.folder ?? folder;
      return match && { ...match, targets: match.targets.map((target) => place(from, target)) };
    },
  };
}

/** A config and all that its references lead to, nearest first. */
function reachedFrom(start: Config, configs: ReadonlyMap<string, Config>): Config[] {
  const reached = new Set([start]);
  for (const config of reached)
    for (const path of config.references) reached.add(configs.get(path) ?? config);
  return [...reached];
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

  // Files come in order, so only what holds for the latest one's folder is worth keeping.
  let reach = new Map<Config, readonly Config[]>();
  let latest: { folder: string; nearest: Config | undefined; rivals: Config[] } | undefined;

  /** A project may refer to hundreds of others, of which few have any file in this folder. */
  function rivalsIn(folder: string, around: readonly Config[]): Config[] {
    // A lone config governs either way, and its globs may be many.
    if (around.length === 1 && around[0]?.references.length === 0) return [];
    reach = new Map(around.map((one) => [one, reach.get(one) ?? reachedFrom(one, configs)]));
    const mayReach = (start: string): boolean =>
      folder.startsWith(start) || start.startsWith(folder);
    return [...reach.values()].flatMap((reached) =>
      reached.filter(({ starts }) => starts.some(mayReach)),
    );
  }

  /** As in an editor: the nearest that includes the file, itself or through its references. */
  function governing(file: string): Config | undefined {
    const folder = file.slice(0, file.lastIndexOf('/') + 1);
    if (latest?.folder !== folder) {
      const around = foldersAround(file).flatMap((one) => named(one, NAMES));
      latest = { folder, nearest: around[0], rivals: rivalsIn(folder, around) };
    }
    return latest.rivals.find((config) => config.includes(file)) ?? latest.nearest;
  }

  return { governing, building: (folder) => named(folder, BUILD_NAMES) };
}
