import type { Package } from '@codegenie/answer-kit';
import { mainOf, sortedBy, type BuiltInFacts } from '@codegenie/probes/facts';
import { markup, type Markup } from './markup';
import { packageSearch, type SearchedRow } from './package-search';
import { counted, numeral, place, roleTag, table, type Chapter } from './widgets';

const COLUMNS = ['Package', 'Version', 'Ecosystem', 'Scope', 'Licence', 'Where'];
const SCOPES = ['runtime', 'optional', 'unknown', 'dev'];

export function countDistinct(packages: readonly Package[]): number {
  return new Set(packages.map(({ purl }) => purl)).size;
}

function rowOf(row: Package): SearchedRow {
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
  return { cells: content, facets: { scope: row.scope, role: row.role } };
}

function searchable(packages: readonly Package[]): Markup {
  const rows = sortedBy(packages, ({ role, direct, scope }) => [
    Number(role !== 'main'),
    Number(direct !== true),
    SCOPES.indexOf(scope),
  ]);
  const licensed = packages.some(({ license }) => license !== null) ? 'licensed' : 'unlicensed';
  return packageSearch({
    placeholder: 'Search by name, version, licence or file',
    className: licensed,
    columns: COLUMNS,
    rows: rows.map(rowOf),
  });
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
