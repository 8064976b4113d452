import { sortedBy } from '@codegenie/probe-kit';
import { foldersAround } from '../folders';
import type { JvmOutline } from './jvm-outline';

export interface ClassIndex {
  hasPackage(name: string): boolean;
  /** Declared here, but not by a few helpers that were put into a library's package. */
  ownsPackage(name: string): boolean;
  hasType(qualifiedName: string): boolean;
  /** The file that declares a top-level type. Of several, the one nearest to `importer`. */
  fileOf(qualifiedName: string, importer: string): string | undefined;
}

/** Of all files, those whose packages start alike. */
const LEAST_OWN_SHARE = 1 / 50;

function rootOf(packageName: string): string {
  return packageName.split('.', 2).join('.');
}

/** For each folder, the best of the files below it. Tests lose, as other modules seldom see them. */
function bestByFolder(files: readonly string[]): Map<string, string> {
  const best = new Map<string, string>();
  for (const file of sortedBy(files, (path) => [Number(/(?:^|\/)src\/test\//.test(path)), path]))
    for (const folder of foldersAround(file)) if (!best.has(folder)) best.set(folder, file);
  return best;
}

/** The class by which Java calls the top-level functions of a Kotlin file. */
function facadeOf(file: string): string[] {
  if (!file.endsWith('.kt')) return [];
  const name = file.slice(file.lastIndexOf('/') + 1, -'.kt'.length).replace(/\W/g, '_');
  return [`${name.charAt(0).toUpperCase()}${name.slice(1)}Kt`];
}

export function indexClasses(outlines: ReadonlyMap<string, JvmOutline['shared']>): ClassIndex {
  const packages = new Set<string>();
  const filesByRoot = new Map<string, number>();
  const declared = new Map<string, string[]>();
  outlines.forEach((outline, file) => {
    packages.add(outline.package);
    const root = rootOf(outline.package);
    filesByRoot.set(root, (filesByRoot.get(root) ?? 0) + 1);
    for (const type of [...outline.types, ...facadeOf(file)]) {
      const name = `${outline.package}.${type}`;
      if (!declared.get(name)?.push(file)) declared.set(name, [file]);
    }
  });
  const rivals = new Map<string, Map<string, string>>();
  return {
    hasPackage: (name) => packages.has(name),
    ownsPackage: (name) =>
      packages.has(name) && (filesByRoot.get(rootOf(name)) ?? 0) >= outlines.size * LEAST_OWN_SHARE,
    hasType: (name) => declared.has(name),
    fileOf(name, importer): string | undefined {
      const files = declared.get(name);
      if (!files || files.length === 1) return files?.[0];
      const best = rivals.get(name) ?? bestByFolder(files);
      rivals.set(name, best);
      return best.get(foldersAround(importer).find((folder) => best.has(folder)) ?? '.');
    },
  };
}
