import { compareText, type Role } from '@codegenie/probe-contract';

type Key = string | number | null | undefined;

function compareKeys(a: Key, b: Key): number {
  return typeof a === 'number' && typeof b === 'number'
    ? a - b
    : compareText(String(a ?? ''), String(b ?? ''));
}

/** Sorted by each of a row's keys in turn: numbers by size, and text by code unit. */
export function sortedBy<Row>(rows: Iterable<Row>, keysOf: (row: Row) => readonly Key[]): Row[] {
  const keyed = Array.from(rows, (row) => ({ row, keys: keysOf(row) }));
  keyed.sort((a, b) => {
    for (let index = 0; index < a.keys.length; index += 1) {
      const order = compareKeys(a.keys[index], b.keys[index]);
      if (order !== 0) return order;
    }
    return 0;
  });
  return keyed.map(({ row }) => row);
}

/** Groups keep the order of their first rows. */
export function groupedBy<Row>(
  rows: Iterable<Row>,
  keyOf: (row: Row) => string,
): Map<string, [Row, ...Row[]]> {
  const groups = new Map<string, [Row, ...Row[]]>();
  for (const row of rows) {
    const key = keyOf(row);
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  return groups;
}

export function sortedOnce(values: Iterable<string>): string[] {
  return [...new Set(values)].sort();
}

/** Summaries count these alone. */
export function mainOf<Row extends { readonly role: Role }>(rows: readonly Row[]): Row[] {
  return rows.filter((row) => row.role === 'main');
}

/** How many folders down a path is. What is nearer the root tends to matter more. */
export function depthOf(path: string): number {
  return path === '.' ? 0 : path.split('/').length;
}

/** For a summary, which reads better without its nulls and empty lists. */
export function withoutBlanks<Row extends object>(
  row: Row,
): { [Name in keyof Row]?: NonNullable<Row[Name]> } {
  const isBlank = (value: unknown): boolean =>
    value === null ||
    value === undefined ||
    (typeof value === 'object' && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(row).filter(([, value]) => !isBlank(value))) as {
    [Name in keyof Row]?: NonNullable<Row[Name]>;
  };
}
