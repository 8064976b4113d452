import { sortedOnce } from '@codegenie/probes/facts';
import { markup, type Content, type Markup } from './markup';
import { cells, headings } from './widgets';

/** Rows past these start hidden, since laying out thousands is what makes a page slow. */
const FIRST_ROWS = 15;

export interface SearchedRow {
  readonly cells: readonly Content[];
  /** Each becomes a filter. The names are ours, and must be lower-case words. */
  readonly facets: Readonly<Record<string, string>>;
}

interface Search {
  readonly placeholder: string;
  readonly className: string;
  readonly columns: readonly string[];
  readonly rows: readonly SearchedRow[];
}

function filter(name: string, rows: readonly SearchedRow[]): Markup {
  const values = sortedOnce(rows.flatMap(({ facets }) => facets[name] ?? []));
  const options = values.map((value) => markup`<option>${value}</option>`);
  return markup`<select name="${name}" aria-label="Filter by ${name}"><option value="">Any ${name}</option>${options}</select>`;
}

function rowOf(row: SearchedRow, index: number): Markup {
  const data = Object.entries(row.facets).map(([name, value]) => markup` data-${name}="${value}"`);
  return markup`<tr${data}${index >= FIRST_ROWS && markup` hidden`}>${cells(row.cells)}</tr>\n`;
}

/** The table that the page's script searches, filters and pages. A page has at most one. */
export function packageSearch({ placeholder, className, columns, rows }: Search): Markup {
  return markup`<div class="card" id="packages"><div class="filters" role="search">
<input type="search" aria-label="Search packages" placeholder="${placeholder}" autocomplete="off" spellcheck="false">
${Object.keys(rows[0]?.facets ?? {}).map((name) => filter(name, rows))}</div>
<table class="${className}" aria-label="Packages">${headings(columns)}<tbody>${rows.map(rowOf)}</tbody></table>
<div class="paging"><span role="status"></span><button type="button">Show more</button></div></div>`;
}
