import { markup, type Content, type Markup } from './markup';

const SHOWN_ROWS = 8;

/** A section of the page, with its entry in the navigation. */
export interface Chapter {
  readonly title: string;
  readonly summary: string;
  readonly body: Content;
}

export function numeral(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, noun: string): string {
  return `${numeral(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function headings(columns: readonly string[]): Markup {
  return markup`<thead><tr>${columns.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead>`;
}

export function cells(row: readonly Content[]): Markup[] {
  return row.map((cell) => markup`<td>${cell}</td>`);
}

/** Nothing if there are no rows. The style sheet folds away all but the first few. */
export function table(
  caption: string,
  columns: readonly string[],
  rows: readonly (readonly Content[])[],
): Content {
  if (rows.length === 0) return null;
  const folds = rows.length > SHOWN_ROWS + 2;
  const body = rows.map(
    (row, index) =>
      markup`<tr${folds && index >= SHOWN_ROWS && markup` class="folded"`}>${cells(row)}</tr>\n`,
  );
  return markup`<div class="card"><table><caption>${caption}</caption>${headings(columns)}
<tbody>${body}</tbody></table>${
    folds &&
    markup`<details class="fold"><summary>All ${numeral(rows.length)} rows</summary></details>`
  }</div>`;
}
