import { mainOf, sortedBy, sortedOnce, type BuiltInFacts } from '@codegenie/probes/facts';
import type { Package } from '../why/chains';
import { markup, type Markup } from './markup';
import { cells, counted, headings, numeral, place, roleTag, table, type Chapter } from './widgets';

/** Rows past these start hidden, since laying out thousands is what makes a page slow. */
const FIRST_ROWS = 15;
const COLUMNS = ['Package', 'Version', 'Ecosystem', 'Scope', 'Licence', 'Where'];
const SCOPES = ['runtime', 'optional', 'unknown', 'dev'];

export function countDistinct(packages: readonly Package[]): number {
  return new Set(packages.map(({ purl }) => purl)).size;
}

function filter(name: string, values: readonly string[]): Markup {
  const options = sortedOnce(values).map((value) => markup`<option>${value}</option>`);
  return markup`<select name="${name}" aria-label="Filter by ${name}"><option value="">Any ${name}</option>${options}</select>`;
}

function rowOf(row: Package, index: number): Markup {
  const content = [
    [
      row.name,
      row.direct === true && markup` <span class="tag direct">direct</span>`,
      roleTag(row.role),
    ],
    row.version === null
      ? markup`<span class="place">not locked</span>`
      : markup`<code>${row.version}</code>`,
    row.ecosystem,
    row.scope,
    row.license,
    place(row),
  ];
  return markup`<tr data-scope="${row.scope}" data-role="${row.role}"${index >= FIRST_ROWS && markup` hidden`}>${cells(content)}</tr>\n`;
}

function searchable(packages: readonly Package[]): Markup {
  const rows = sortedBy(packages, ({ role, direct, scope }) => [
    Number(role !== 'main'),
    Number(direct !== true),
    SCOPES.indexOf(scope),
  ]);
  const licensed = packages.some(({ license }) => license !== null) ? 'licensed' : 'unlicensed';
  return markup`<div class="card" id="packages"><div class="filters" role="search">
<input type="search" aria-label="Search packages" placeholder="Search by name, version, licence or file" autocomplete="off" spellcheck="false">
${filter(
  'scope',
  packages.map(({ scope }) => scope),
)}${filter(
    'role',
    packages.map(({ role }) => role),
  )}</div>
<table class="${licensed}" aria-label="Packages">${headings(COLUMNS)}<tbody>${rows.map(rowOf)}</tbody></table>
<div class="paging"><span role="status"></span><button type="button">Show more</button></div></div>`;
}

export function dependenciesChapter({
  packages,
  lockfiles,
}: BuiltInFacts['dependencies']): Chapter {
  const main = mainOf(packages);
  const direct = countDistinct(main.filter((row) => row.direct === true));
  const locks = mainOf(lockfiles).map((lock) => [
    place(lock),
    lock.format,
    numeral(lock.packages),
    lock.in_sync === false
      ? markup`<span class="tag alert">no</span>`
      : lock.in_sync
        ? 'yes'
        : 'unknown',
  ]);
  return {
    title: 'Dependencies',
    summary:
      packages.length === 0
        ? 'None found'
        : `${counted(countDistinct(main), 'package')}, ${numeral(direct)} direct. The table has a row for each file that names one`,
    body: [
      packages.length > 0 && searchable(packages),
      table('Lockfiles', ['File', 'Format', 'Packages', 'In sync'], locks),
    ],
  };
}
