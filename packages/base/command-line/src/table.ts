import { widthOf, wrap } from './text-width';

type Row = readonly string[];

const GAP = '  ';
const MANY_ROWS = 20;
/** No row is padded to match a cell that is wider than this. */
const WIDEST_PADDED = 80;
/** Wrapped any narrower, a column is harder to read than stacked cells. */
const NARROWEST = 8;
/** A table with headings reads well stacked, so it is squeezed less before that. */
const NARROWEST_WITH_HEADINGS = 20;

function isHeadings(row: Row): boolean {
  return row.length > 1 && row.every((cell) => /^[A-Z][A-Z\d_ ]*$/.test(cell));
}

function widest(widths: readonly number[]): number {
  return widths.reduce((most, width) => Math.max(most, width), 0);
}

/** A few long cells stick out instead of widening every row. */
function usualWidth(widths: readonly number[]): number {
  const sorted = widths.filter((width) => width <= WIDEST_PADDED).sort((a, b) => a - b);
  return sorted.length > MANY_ROWS
    ? Math.max(
        sorted[Math.floor(sorted.length * 0.95)] ?? 0,
        Math.min(widths[0] ?? 0, WIDEST_PADDED),
      )
    : widest(sorted);
}

function sum(widths: readonly number[]): number {
  return widths.reduce((total, width) => total + width, 0);
}

/** Narrows the widest columns until all fit in `room`, and none below its least. */
function narrowed(
  widths: readonly number[],
  least: readonly number[],
  room: number,
): number[] | undefined {
  for (let most = Math.min(widest(widths), room); most > 0; most -= 1) {
    const tried = widths.map((width, column) =>
      Math.min(width, Math.max(most, least[column] ?? 0)),
    );
    if (sum(tried) <= room) return tried;
  }
  return undefined;
}

/** Prose wraps before a name or a path is broken, since those get copied. Undefined if nothing fits. */
function fittedWidths(columns: readonly Row[], width: number): number[] | undefined {
  const room = width - GAP.length * (columns.length - 1);
  const whole = columns.map((cells) => widest(cells.map(widthOf)));
  const words = columns.map((cells) =>
    Math.max(NARROWEST, widest(cells.flatMap((cell) => cell.split(' ')).map(widthOf))),
  );
  const hasHeadings = isHeadings(columns.map(([first = '']) => first));
  const narrowest = columns.map(() => (hasHeadings ? NARROWEST_WITH_HEADINGS : NARROWEST));
  return narrowed(whole, words, room) ?? narrowed(whole, narrowest, room);
}

function padded(row: Row, widths: readonly number[]): string {
  return row
    .map((cell, column) => cell + ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell))))
    .join(GAP)
    .trimEnd();
}

function wrapped(row: Row, widths: readonly number[]): Row[] {
  const cells = row.map((cell, column) => wrap(cell, widths[column] ?? 0));
  return Array.from({ length: widest(cells.map((lines) => lines.length)) }, (_, at) =>
    cells.map((lines) => lines[at] ?? ''),
  );
}

/** For more columns than fit side by side: a line for each cell, under its heading if there is one. */
function stacked(rows: readonly Row[], width: number): string[] {
  const [first = [], ...rest] = rows;
  const headings = isHeadings(first) ? first : undefined;
  return (headings ? rest : rows).flatMap((row, index) => {
    if (row.length < 2) return row;
    const cells = row.flatMap((cell, column) =>
      cell === '' ? [] : [[headings?.[column] ?? '', cell]],
    );
    const indent = widest((headings ?? []).map(widthOf));
    const widths = [indent, Math.max(NARROWEST, width - indent - GAP.length)];
    const lines = cells
      .flatMap((pair) => wrapped(pair, widths))
      .map((pair) => padded(pair, widths));
    return index === 0 ? lines : ['', ...lines];
  });
}

/**
 * Pads each cell to the width of its column, one line to a row. Given the `width` of a terminal, long
 * cells wrap inside their columns. A row of one cell is a remark or a line of code, and stays whole.
 */
export function alignColumns(rows: readonly (readonly string[])[], width?: number): string[] {
  const columns: string[][] = [];
  for (const row of rows.filter((cells) => cells.length > 1))
    row.forEach((cell, column) => (columns[column] ??= []).push(cell));
  const fitted = width === undefined ? undefined : fittedWidths(columns, width);
  if (width !== undefined && !fitted && columns.length > 0) return stacked(rows, width);
  const widths = fitted ?? columns.map((cells) => usualWidth(cells.map(widthOf)));
  return rows
    .flatMap((row) => (fitted && row.length > 1 ? wrapped(row, fitted) : [row]))
    .map((row) => padded(row, widths));
}
