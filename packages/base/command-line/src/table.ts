const MANY_ROWS = 20;

/** In a long table, a few long cells stick out instead of widening every row. */
function widthOf(lengths: number[]): number {
  const sorted = lengths.toSorted((a, b) => a - b);
  return sorted.length > MANY_ROWS
    ? Math.max(lengths[0] ?? 0, sorted[Math.floor(sorted.length * 0.95)] ?? 0)
    : (sorted.at(-1) ?? 0);
}

/** Pads each cell to the width of its column. */
export function alignColumns(rows: readonly (readonly string[])[]): string[] {
  const columns: number[][] = [];
  // A row of one cell is a remark, and sets no width.
  for (const row of rows.filter((cells) => cells.length > 1))
    row.forEach((cell, column) => (columns[column] ??= []).push(cell.length));
  const widths = columns.map(widthOf);
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}
