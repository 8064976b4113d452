// A package-lock.json as the tree of folders that it describes.
import { allows } from '../specifiers';

export type Ranges = Record<string, string>;

export interface Entry {
  [field: string]: unknown;
  name?: string;
  version?: string;
  resolved?: string;
  dependencies?: Ranges;
  optionalDependencies?: Ranges;
}

export type Packages = Record<string, Entry>;

export interface Lock {
  packages?: Packages;
  /** The entries of version 1, which nest. */
  dependencies?: Record<string, unknown>;
}

export const MODULES = 'node_modules/';

const SECTIONS = ['dependencies', 'optionalDependencies', 'peerDependencies', 'devDependencies'];

/** The readers have parsed it already, and npm is the judge of the rest. */
export function parseLock(text: string): Lock {
  return JSON.parse(text) as Lock;
}

export function printLock(lock: Lock, like: string): string {
  return `${JSON.stringify(lock, null, /^[ \t]+(?=")/m.exec(like)?.[0] ?? '  ')}\n`;
}

/** The name under which the entry at `path` is installed. */
export function keyAt(path: string): string {
  return path.slice(path.lastIndexOf(MODULES) + MODULES.length);
}

/** The entry that Node would find from the folder `from`. */
function lookUp(packages: Packages, from: string, key: string): string | undefined {
  const here = `${from && `${from}/`}${MODULES}${key}`;
  if (Object.hasOwn(packages, here)) return here;
  return from === ''
    ? undefined
    : lookUp(packages, from.slice(0, Math.max(0, from.lastIndexOf('/'))), key);
}

/** The ranges that the entry at `path` has to meet. */
export function rangesFor(packages: Packages, path: string): string[] {
  const key = keyAt(path);
  return Object.entries(packages).flatMap(([from, entry]) => {
    const range = SECTIONS.map((section) => (entry[section] as Ranges | undefined)?.[key]).find(
      (one) => typeof one === 'string',
    );
    return range !== undefined && lookUp(packages, from, key) === path ? range : [];
  });
}

/** Each dependency that is missing or at a wrong version, in words, with the entry that needs it. */
export function unmetIn(packages: Packages): { path: string; key: string; message: string }[] {
  return Object.entries(packages).flatMap(([path, entry]) =>
    Object.entries({ ...entry.optionalDependencies, ...entry.dependencies }).flatMap(
      ([key, range]) => {
        const found = packages[lookUp(packages, path, key) ?? '\0'];
        if (found && (found.version === undefined || allows(range, found.version))) return [];
        return {
          path,
          key,
          message: `${keyAt(path)} ${entry.version ?? ''} needs ${key} ${range}`,
        };
      },
    ),
  );
}
