import { groupedBy, sortedBy } from '@codegenie/probe-kit';
import { foldersAround } from '../folders';
import type { JavaOutline } from './outline';

export interface ClassIndex {
  hasPackage(name: string): boolean;
  /** The file that declares a top-level type. Of several, the one nearest to `importer`. */
  fileOf(qualifiedName: string, importer: string): string | undefined;
}

/** For each folder, the best of the files below it. Tests lose, as other modules seldom see them. */
function bestByFolder(files: readonly string[]): Map<string, string> {
  const best = new Map<string, string>();
  for (const file of sortedBy(files, (path) => [Number(/(?:^|\/)src\/test\//.test(path)), path]))
    for (const folder of foldersAround(file)) if (!best.has(folder)) best.set(folder, file);
  return best;
}

export function indexClasses(outlines: ReadonlyMap<string, JavaOutline>): ClassIndex {
  const packages = new Set(Array.from(outlines.values(), (outline) => outline.package));
  const declared = groupedBy(
    Array.from(outlines).flatMap(([file, outline]) =>
      outline.types.map((type) => ({ file, name: `${outline.package}.${type}` })),
    ),
    ({ name }) => name,
  );
  const rivals = new Map<string, Map<string, string>>();
  for (const [name, rows] of declared)
    if (rows.length > 1) rivals.set(name, bestByFolder(rows.map(({ file }) => file)));
  return {
    hasPackage: (name) => packages.has(name),
    fileOf(name, importer): string | undefined {
      const best = rivals.get(name);
      if (!best) return declared.get(name)?.[0].file;
      return best.get(foldersAround(importer).find((folder) => best.has(folder)) ?? '.');
    },
  };
}
