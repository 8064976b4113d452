/** A part of an answer, for a terminal or an agent. Cells are repository text: make them inert before printing. */
export interface Section {
  readonly title: string;
  readonly rows: readonly (readonly string[])[];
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

/** Nothing if there are no rows. Past `limit`, the rest are counted. */
export function section(
  title: string,
  rows: readonly (readonly string[])[],
  limit: number = Infinity,
): Section[] {
  const rest = rows.length > limit ? [[`… and ${rows.length - limit} more (--json has all)`]] : [];
  return rows.length === 0 ? [] : [{ title, rows: [...rows.slice(0, limit), ...rest] }];
}
