// Finds a file by the end of its path, for languages whose search paths are set by the build.
import { sharedFolders } from '@codegenie/symbols/building';
import { posix } from 'node:path';

/** A function that gives the paths with an ending: the nearest to `from` first, and then the shortest. */
export function endingFinder(paths: Iterable<string>): (ending: string, from: string) => string[] {
  const byName = new Map<string, string[]>();
  for (const path of paths) {
    const name = posix.basename(path);
    if (!byName.get(name)?.push(path)) byName.set(name, [path]);
  }
  return (ending, from) =>
    (byName.get(posix.basename(ending)) ?? [])
      .filter((path) => `/${path}`.endsWith(`/${ending}`))
      .sort((a, b) => sharedFolders(b, from) - sharedFolders(a, from) || a.length - b.length);
}
