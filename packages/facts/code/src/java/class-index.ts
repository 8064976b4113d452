import { sortedBy } from '@codegenie/probe-kit';
import { foldersAround } from '../folders';
import type { JvmOutline } from './jvm-outline';

/** What the repository declares in one package. */
export interface JvmPackage {
  /** False for a few helpers that were put into a library's package. */
  readonly isOwn: boolean;
  has(type: string): boolean;
  /** The file that declares a top-level type. Of several, the one nearest to `importer`. */
  fileOf(type: string, importer: string): string | undefined;
}

/** Finds a package by its name. */
export type ClassIndex = (name: string) => JvmPackage | undefined;

type Outlines = ReadonlyMap<string, JvmOutline['shared']>;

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

function packageOf(files: readonly string[], outlines: Outlines, isOwn: boolean): JvmPackage {
  const declared = new Map<string, string[]>();
  for (const file of files) {
    for (const type of [...(outlines.get(file)?.types ?? []), ...facadeOf(file)])
      if (!declared.get(type)?.push(file)) declared.set(type, [file]);
  }
  const rivals = new Map<string, Map<string, string>>();
  return {
    isOwn,
    has: (type) => declared.has(type),
    fileOf(type, importer): string | undefined {
      const declaring = declared.get(type);
      if (!declaring || declaring.length === 1) return declaring?.[0];
      const best = rivals.get(type) ?? bestByFolder(declaring);
      rivals.set(type, best);
      return best.get(foldersAround(importer).find((folder) => best.has(folder)) ?? '.');
    },
  };
}

/** A package's types are indexed when it is first asked for, since one batch of files needs few. */
export function indexClasses(outlines: Outlines): ClassIndex {
  const filesByPackage = new Map<string, string[]>();
  outlines.forEach(({ package: name }, file) => {
    if (!filesByPackage.get(name)?.push(file)) filesByPackage.set(name, [file]);
  });
  const countByRoot = new Map<string, number>();
  filesByPackage.forEach(({ length }, name) => {
    const root = rootOf(name);
    countByRoot.set(root, (countByRoot.get(root) ?? 0) + length);
  });
  const indexed = new Map<string, JvmPackage>();
  return (name) => {
    const files = filesByPackage.get(name);
    if (files && !indexed.has(name)) {
      const isOwn = (countByRoot.get(rootOf(name)) ?? 0) >= outlines.size * LEAST_OWN_SHARE;
      indexed.set(name, packageOf(files, outlines, isOwn));
    }
    return indexed.get(name);
  };
}
