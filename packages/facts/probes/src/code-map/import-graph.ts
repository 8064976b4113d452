import { groupedBy } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import type { ImportRow } from './facts';

/** For each file, the positions of the files that it imports. A Go folder stands for its files, tests aside. */
export function linksOf(paths: readonly string[], imports: readonly ImportRow[]): number[][] {
  const positions = new Map<string, number>();
  paths.forEach((path, position) => positions.set(path, position));
  const packages = groupedBy(
    paths.filter((path) => path.endsWith('.go') && !path.endsWith('_test.go')),
    (path) => posix.dirname(path),
  );
  const links = paths.map((): number[] => []);
  for (const { file, target } of imports) {
    if (target === null) continue;
    for (const path of packages.get(target) ?? [target]) {
      const position = positions.get(path);
      if (position !== undefined && path !== file) links[positions.get(file) ?? -1]?.push(position);
    }
  }
  return links.map((targets) => [...new Set(targets)]);
}
