import { groupedBy, type BuiltInFacts } from '@codegenie/probes/facts';
import { posix } from 'node:path';

export type Project = BuiltInFacts['build_system']['projects'][number];

/** The folders above a path, nearest first, ending with `.`. */
export function foldersAbove(path: string): string[] {
  const folders = [posix.dirname(path)];
  for (
    let folder = posix.dirname(path);
    folder !== '.';
    folders.push((folder = posix.dirname(folder)))
  );
  return folders;
}

export function isWithin(folder: string, path: string): boolean {
  return folder === '.' || path === folder || path.startsWith(`${folder}/`);
}

/** A function from a file to the projects in the nearest folder that has any. A fixture's manifest claims nothing. */
export function projectFinder(projects: readonly Project[]): (file: string) => readonly Project[] {
  const byFolder = groupedBy(
    projects.filter(({ role }) => role !== 'fixture'),
    ({ path }) => path,
  );
  return (file) =>
    byFolder.get(foldersAbove(file).find((folder) => byFolder.has(folder)) ?? '') ?? [];
}

/** All that can be reached from `starts`, themselves included, in the order found. */
export function reachable(
  starts: Iterable<string>,
  next: (from: string) => Iterable<string>,
): Set<string> {
  const found = new Set(starts);
  for (const from of found) for (const to of next(from)) found.add(to);
  return found;
}
