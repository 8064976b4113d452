/** A part of an answer, for a terminal or an agent. Cells are repository text: make them inert before printing. */
export interface Section {
  readonly title: string;
  readonly rows: readonly (readonly string[])[];
  /** How many rows are worth showing on a terminal. */
  readonly limit?: number;
  /** The same rows for a reader with no width to keep to, if their cells were shortened. */
  readonly wideRows?: () => Section['rows'];
}

export function cite({
  file,
  line,
}: {
  readonly file: string;
  readonly line?: number | null;
}): string {
  return typeof line === 'number' ? `${file}:${line}` : file;
}

/** Nothing if there are no rows. */
export function section(title: string, rows: Section['rows'], limit?: number): Section[] {
  return rows.length === 0 ? [] : [{ title, rows, limit }];
}
