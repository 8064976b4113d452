import { judge, type MatchedRow, type Query, type Row } from '@codegenie/inventory';
import type { Snapshot } from '../matches';

/** One of a campaign's conditions, with the repository before the change and after it. */
export interface Comparison {
  /** It has that one condition, without `not` or `definite`. */
  readonly query: Query;
  readonly before: Snapshot;
  readonly after: Snapshot;
}

export function matchedIn(query: Query, rows: readonly Row[]): readonly MatchedRow[] {
  return judge(query, rows).rows;
}

/** A row is the same wherever in its file it has moved to. */
function keyOf({ kind, ecosystem, name, version, range, digest, claimed, file }: Row): string {
  return JSON.stringify([kind, ecosystem, name, version, range, digest, claimed, file]);
}

/** Those of `items` that `others` lacks. If it has one and `items` has two, the second is among them. */
export function surplusBy<Item>(
  items: readonly Item[],
  others: readonly Item[],
  key: (item: Item) => string,
): Item[] {
  const left = new Map<string, number>();
  for (const other of others) left.set(key(other), (left.get(key(other)) ?? 0) + 1);
  return items.filter((item) => {
    const count = left.get(key(item)) ?? 0;
    left.set(key(item), count - 1);
    return count <= 0;
  });
}

export function surplus(rows: readonly Row[], others: readonly Row[]): Row[] {
  return surplusBy(rows, others, keyOf);
}

/** The images whose tags these runtime rows were read from. */
export function imagesBehind(runtimes: readonly Row[], rows: readonly Row[]): Row[] {
  return rows.filter(
    (image) =>
      image.kind === 'image' &&
      runtimes.some(
        ({ kind, file, line, version, ci }) =>
          kind === 'runtime' &&
          file === image.file &&
          // An image in CI is cited at its job.
          (ci === true || line === image.line) &&
          version === /^\d+(?:\.\d+)*/.exec(image.version ?? '')?.[0],
      ),
  );
}
