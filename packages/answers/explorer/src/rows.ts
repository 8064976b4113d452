// As in @codegenie/probe-kit, which a page cannot take with it.

/** Groups keep the order of their first rows. */
export function groupedBy<Row, Key>(
  rows: Iterable<Row>,
  keyOf: (row: Row) => Key,
): Map<Key, [Row, ...Row[]]> {
  const groups = new Map<Key, [Row, ...Row[]]>();
  for (const row of rows) {
    const group = groups.get(keyOf(row));
    if (group) group.push(row);
    else groups.set(keyOf(row), [row]);
  }
  return groups;
}

export function distinct<Value>(values: Iterable<Value>): Value[] {
  return [...new Set(values)];
}
