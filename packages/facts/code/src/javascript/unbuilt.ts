// A package's entries mostly name what its build writes, which is not in the repository.
import type { Config } from './configs';
import { findFile, findIndex, firstFound, type Lookup } from './file-lookup';
import { pathIn } from '../folders';

export const OUTPUT_FOLDER =
  /^(?:(?:dist|lib|build|out)(?:-\w+)?|es|esm|cjs|mjs|umd|commonjs|module|types|typings|dts)$/;
const SOURCE_FOLDERS = ['src', 'source', '.', 'lib'];
const MAX_OUTPUT_DEPTH = 3;
const EXTENSION = /(?:\.(?:cjs|esm?|umd|min))?(?:\.d\.[cm]?ts|\.[cm]?jsx?)$/;

function below(folder: string, path: string): string | undefined {
  if (folder === '.') return path;
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
}

function byConfig(stem: string, folder: string, { outDirs, rootDir }: Config): string[] {
  const roots = rootDir ? [rootDir] : SOURCE_FOLDERS.map((name) => pathIn(folder, name));
  return outDirs
    .flatMap((outDir) => below(outDir, stem) ?? [])
    .flatMap((rest) => roots.map((root) => pathIn(root, rest)));
}

/** `dist/esm/a` may come from `src/esm/a` or `src/a`, and `a` from `src/a`. */
function byConvention(stem: string, folder: string): string[] {
  const parts = below(folder, stem)?.split('/') ?? [];
  const rests = [parts.join('/')];
  for (
    let depth = 0;
    depth < MAX_OUTPUT_DEPTH && OUTPUT_FOLDER.test(parts[depth] ?? '');
    depth += 1
  )
    rests.push(parts.slice(depth + 1).join('/'));
  return SOURCE_FOLDERS.flatMap((name) => rests.map((rest) => pathIn(folder, `${name}/${rest}`)));
}

/** The source from which the package in `folder` builds `path`. */
export function findSource(
  path: string,
  folder: string,
  configs: readonly Config[],
  lookup: Lookup,
): string | undefined {
  const stem = path.replace(EXTENSION, '');
  const places = [
    ...configs.flatMap((config) => byConfig(stem, folder, config)),
    ...byConvention(stem, folder).filter((place) => place !== folder),
  ];
  return firstFound(places, (place) => findFile(place, lookup) ?? findIndex(place, lookup));
}
