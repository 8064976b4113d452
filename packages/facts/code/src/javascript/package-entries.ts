// Inside a package of the repository: `exports`, `imports` and the older entry fields.
import type { Conditional } from '@codegenie/lockfiles/javascript/package-json';
import type { Configs } from './configs';
import { entriesOf, findFile, findIndex, findPath, firstFound, type Lookup } from './file-lookup';
import { pathIn } from '../folders';
import { bestMatch, type Mapping } from './patterns';
import { findSource } from './unbuilt';

export interface Request extends Lookup {
  readonly configs: Configs;
  readonly conditions: readonly string[];
  /** What `findInPackage` has answered in this repository, since many files ask the same. */
  readonly entries: Map<string, string | undefined>;
}

/** By custom, a condition such as `source` or `@scope/source` leads to what is not built. */
const SOURCE_CONDITION = /(?:^|[/:-])(?:source|src)$/;
const BUNDLER_CONDITIONS = ['import', 'require', 'module', 'browser', 'development', 'types'];

/** The targets that apply, best first. Where Node would find none, a bundler's are taken. */
export function targetsOf(
  mappings: readonly Mapping<Conditional>[],
  subpath: string,
  { conditions }: Request,
): string[] {
  const match = bestMatch(mappings, subpath);
  if (!match) return [];
  const under = (active: readonly string[]): Conditional[] =>
    match.targets.filter(({ when }) =>
      when.every((one) => active.includes(one) || SOURCE_CONDITION.test(one)),
    );
  const targets = [...under(conditions), ...under([...conditions, ...BUNDLER_CONDITIONS])];
  if (targets[0]?.path === null) return [];
  return targets.flatMap(({ path }) => (path === null ? [] : match.fill(path)));
}

/** The first of these paths that is in the repository, itself or as its source. */
export function findBuilt(
  paths: readonly string[],
  folder: string,
  request: Request,
): string | undefined {
  return firstFound(
    paths,
    (path) =>
      findPath(path, request) ??
      findSource(path, folder, request.configs.building(folder), request),
  );
}

function findEntry(folder: string, subpath: string, request: Request): string | undefined {
  const own = request.packageAt(folder);
  const placed = (targets: string[]): string[] => targets.map((target) => pathIn(folder, target));
  const older =
    subpath === '.'
      ? [...(own ? entriesOf(own, request) : []), ...placed(['index'])]
      : placed([subpath]);
  const paths = own?.exports
    ? placed(targetsOf(own.exports, subpath, request).filter((path) => path.startsWith('./')))
    : older;
  const found = findBuilt(paths, folder, request);
  if (found !== undefined || paths.length === 0) return found;
  // A bundle is often named for its package, whatever its source is called.
  const source = pathIn(pathIn(folder, 'src'), subpath);
  return (
    findIndex(source, request) ?? findFile(subpath === '.' ? `${source}/main` : source, request)
  );
}

export function findInPackage(
  folder: string,
  subpath: string,
  request: Request,
): string | undefined {
  const { entries, isTyped, conditions } = request;
  const key = JSON.stringify([folder, subpath, isTyped, conditions]);
  if (!entries.has(key)) entries.set(key, findEntry(folder, subpath, request));
  return entries.get(key);
}
