import { posix } from 'node:path';
import { groupedBy } from '../rows';
import type { ImportRow } from './facts';

/** For each file, the positions of the files that it imports. A Go folder stands for its files, tests aside. */
export function linksOf(paths: readonly string[], imports: readonly ImportRow[]): number[][] {
  const positions = new Map(paths.map((path, position) => [path, position]));
  const packages = groupedBy(
    paths.filter((path) => path.endsWith('.go') && !path.endsWith('_test.go')),
    (path) => posix.dirname(path),
  );
  const links = paths.map(() => new Set<number>());
  for (const { file, target } of imports) {
    if (target === null) continue;
    for (const path of packages.get(target) ?? [target]) {
      const position = positions.get(path);
      if (position !== undefined && path !== file) links[positions.get(file) ?? -1]?.add(position);
    }
  }
  return links.map((targets) => [...targets]);
}
