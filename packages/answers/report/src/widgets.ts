import { cite } from '@codegenie/answer-kit';
import type { Role } from '@codegenie/probe-contract';
import { markup, type Content, type Markup } from './markup';

const SHOWN_ROWS = 8;
const SHOWN_ITEMS = 6;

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

export function place(row: Parameters<typeof cite>[0]): Markup {
  const steps = cite(row).split('/');
  const breakable = steps.map((step, index) => [index > 0 && markup`/<wbr>`, step]);
  return markup`<span class="place">${breakable}</span>`;
}

export function roleTag(role: Role): Content {
  return role !== 'main' && markup` <span class="tag">${role}</span>`;
}

/** An image's digest is cut short, and kept whole in the tooltip. */
function codeLine(text: string): Markup {
  const short = text.replace(/(@sha256:\w{8})\w+/, '$1…');
  return short === text
    ? markup`<code>${text}</code>`
    : markup`<code title="${text}">${short}</code>`;
}

/** One to a line, with the tail of a long list folded away. */
export function lines(items: readonly Markup[]): Markup {
  const rest = items.slice(SHOWN_ITEMS);
  return markup`<div class="lines">${items.slice(0, SHOWN_ITEMS)}${
    rest.length > 0 &&
    markup`<details><summary>${numeral(rest.length)} more</summary>${rest}</details>`
  }</div>`;
}

export function codeLines(texts: readonly string[]): Markup {
  return lines(texts.map(codeLine));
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
