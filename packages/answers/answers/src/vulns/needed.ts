import type { Package } from '@codegenie/answer-kit';

/** With all that these packages need, at any remove. Each gets the value of the nearest. */
export function withNeeded<Value>(
  starts: Iterable<readonly [Package, Value]>,
  packages: readonly Package[],
): Map<Package, Value> {
  const byPurl = new Map(packages.map((row) => [`${row.file}\0${row.purl}`, row]));
  const reached = new Map(starts);
  for (const [parent, value] of reached) {
    for (const purl of parent.depends_on) {
      const child = byPurl.get(`${parent.file}\0${purl}`);
      if (child && !reached.has(child)) reached.set(child, value);
    }
  }
  return reached;
}
