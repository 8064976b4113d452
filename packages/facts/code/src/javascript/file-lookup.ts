// From a path as written to the file that it means.
import { pathIn } from '../folders';
import type { Package } from './packages';

/** What lookups need to know of the repository and of the import at hand. */
export interface Lookup {
  has(path: string): boolean;
  packageAt(folder: string): Package | undefined;
  /** TypeScript prefers sources and declarations, and JavaScript the file that it names. */
  readonly isTyped: boolean;
  /** A tsconfig's `moduleSuffixes`, such as `.ios`. */
  readonly suffixes?: readonly string[] | undefined;
}

const TYPED = ['.ts', '.tsx', '.d.ts', '.js', '.jsx'];
const UNTYPED = ['.js', '.jsx', '.ts', '.tsx'];
const BY_BUNDLERS = ['.mjs', '.cjs', '.mts', '.cts', '.json', '.node', '.vue', '.d.ts'];
const TYPED_ORDER = [...TYPED, ...BY_BUNDLERS];
const UNTYPED_ORDER = [...UNTYPED, ...BY_BUNDLERS];
const STANDS_FOR = new Map([
  ['.js', TYPED],
  ['.jsx', ['.tsx', '.ts', '.d.ts', '.jsx', '.js']],
  ['.mjs', ['.mts', '.d.mts']],
  ['.cjs', ['.cts', '.d.cts']],
  ['.ts', ['.ts', '.tsx', '.d.ts']],
  ['.mts', ['.mts', '.d.mts']],
  ['.cts', ['.cts', '.d.cts']],
]);

function withEnding(stem: string, endings: readonly string[], lookup: Lookup): string | undefined {
  const { suffixes } = lookup;
  const all = suffixes?.length
    ? endings.flatMap((one) => suffixes.map((suffix) => suffix + one))
    : endings;
  const ending = all.find((one) => lookup.has(stem + one));
  return ending === undefined ? undefined : stem + ending;
}

function withExtension(stem: string, lookup: Lookup): string | undefined {
  return withEnding(stem, lookup.isTyped ? TYPED_ORDER : UNTYPED_ORDER, lookup);
}

export function findFile(path: string, lookup: Lookup): string | undefined {
  const dot = path.lastIndexOf('.');
  const others = STANDS_FOR.get(path.slice(dot));
  const exact = lookup.has(path) ? path : undefined;
  if (others) {
    const source = withEnding(path.slice(0, dot), others, lookup);
    return (lookup.isTyped ? (source ?? exact) : (exact ?? source)) ?? withExtension(path, lookup);
  }
  // `./build` in TypeScript is build.ts, even beside a script that is called build.
  const hasExtension = dot > path.lastIndexOf('/');
  return hasExtension || !lookup.isTyped
    ? (exact ?? withExtension(path, lookup))
    : (withExtension(path, lookup) ?? exact);
}

export function findIndex(folder: string, lookup: Lookup): string | undefined {
  return withExtension(pathIn(folder, 'index'), lookup);
}

export function firstFound<Candidate, Found>(
  candidates: readonly Candidate[],
  find: (candidate: Candidate) => Found | undefined,
): Found | undefined {
  for (const candidate of candidates) {
    const found = find(candidate);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The paths that a package.json without `exports` gives as its entry, best first. */
export function entriesOf({ folder, types, mains }: Package, { isTyped }: Lookup): string[] {
  return (isTyped ? [...types, ...mains] : [...mains, ...types]).map((path) =>
    pathIn(folder, path),
  );
}

export function findInFolder(folder: string, lookup: Lookup): string | undefined {
  const own = lookup.packageAt(folder);
  const entries = own ? entriesOf(own, lookup) : [];
  return (
    firstFound(entries, (path) => findFile(path, lookup) ?? findIndex(path, lookup)) ??
    findIndex(folder, lookup)
  );
}

export function findPath(path: string, lookup: Lookup): string | undefined {
  return findFile(path, lookup) ?? findInFolder(path, lookup);
}
