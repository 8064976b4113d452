import { posix } from 'node:path';
import type { ProbeFiles } from '@codegenie/probe-contract';
import type { ImportRow } from '../facts';
import { foldersAround } from '../folders';
import type { Resolver, Sources } from '../language';
import { inRepository, NOT_FOUND, outside, type Resolution } from '../resolution';
import type { PythonImport, PythonOutline } from './outline';
import { readSearchPaths, type SearchPath, type SearchPaths } from './search-path';
import { PRELOADED, STANDARD_LIBRARY } from './standard-library';

interface Importer extends SearchPath {
  readonly file: string;
  readonly files: ProbeFiles;
  readonly paths: SearchPaths;
}

const PACKAGE_FILES = ['__init__.py', '__init__.pyi'];
const ENDINGS = ['/__init__.py', '.py', '/__init__.pyi', '.pyi', '.pyx'];

function fileOf(module: string, root: string, files: ProbeFiles): string | undefined {
  const stem = (root === '.' ? '' : `${root}/`) + module.replaceAll('.', '/');
  const ending = (module === '' ? PACKAGE_FILES : ENDINGS).find((end) => files.has(stem + end));
  return ending === undefined ? undefined : stem + ending;
}

function resolveRelative(specifier: string, { file, files }: Importer): Resolution {
  const module = specifier.replace(/^\.+/, '');
  const root = foldersAround(file)[specifier.length - module.length - 1];
  return inRepository(root === undefined ? undefined : fileOf(module, root, files));
}

/** The nearest project that offers the module. Between equals there is no telling. */
function inSibling(module: string, top: string, importer: Importer): Resolution | undefined {
  const { file, files, paths } = importer;
  const offered = paths
    .offering(top)
    .flatMap((root) => fileOf(module, root, files) ?? [])
    .filter((target) => target !== file)
    .filter((target) => ['main', files.roleOf(file)].includes(files.roleOf(target)));
  for (const folder of offered.length > 0 ? foldersAround(file) : []) {
    const near = offered.filter((target) => folder === '.' || target.startsWith(`${folder}/`));
    if (near.length > 0) return near.length === 1 ? inRepository(near[0]) : NOT_FOUND;
  }
  return undefined;
}

function resolveAbsolute(module: string, importer: Importer): Resolution {
  const { file, files, scriptFolder } = importer;
  const [top = ''] = module.split('.', 1);
  const isStandard = STANDARD_LIBRARY.has(top);
  const beside = scriptFolder === undefined || PRELOADED.has(top) ? [] : [scriptFolder];
  const roots = isStandard ? beside : importer.roots;
  for (const root of roots) {
    const target = fileOf(module, root, files);
    // A `redis.py` that imports `redis` means the other one.
    if (target !== undefined && (target !== file || !posix.basename(file).startsWith(`${top}.`)))
      return inRepository(target);
  }
  if (isStandard) return outside(top);
  const isOwn = roots.some((root) => fileOf(top, root, files)?.includes('/__init__.'));
  return isOwn ? NOT_FOUND : (inSibling(module, top, importer) ?? outside(top));
}

function resolveModule(specifier: string, importer: Importer): Resolution {
  return (specifier.startsWith('.') ? resolveRelative : resolveAbsolute)(specifier, importer);
}

/** One row for each submodule that is named, and one for the module if anything else is. */
function rowsOf({ specifier, kind, line, names }: PythonImport, importer: Importer): ImportRow[] {
  const { file } = importer;
  if (specifier === null) return [{ file, line, specifier, kind, ...NOT_FOUND }];
  const rowOf = (module: string): ImportRow => {
    return { file, line, specifier: module, kind, ...resolveModule(module, importer) };
  };
  const whole = rowOf(specifier);
  if (whole.target !== null && !/(?:^|\/)__init__\.pyi?$/.test(whole.target)) return [whole];
  const prefix = specifier.endsWith('.') ? specifier : `${specifier}.`;
  const named = [...new Set(names)].map((name) => rowOf(prefix + name));
  const submodules = named.filter(({ target }) => target !== null);
  const isAll = named.length > 0 && submodules.length === named.length;
  return isAll ? submodules : [whole, ...submodules];
}

export async function prepare(sources: Sources<PythonOutline>): Promise<Resolver<PythonOutline>> {
  const paths = await readSearchPaths(sources);
  return {
    basis: paths.basis,
    importsOf(file, { imports }): ImportRow[] {
      const importer = { ...paths.of(file), file, files: sources.files, paths };
      return imports.flatMap((one) => rowsOf(one, importer));
    },
  };
}
