import {
  COLORS,
  counted,
  markup,
  numeral,
  packageSearch,
  shareChart,
  table,
  type Chapter,
  type Content,
} from '@codegenie/answers/html';
import { sortedBy } from '@codegenie/probes/facts';
import type { Problem } from '../problems';
import type { Usage } from './census';
import { spreadOf } from './spread';

/** With these, the page of a thousand repositories stays at a few megabytes. */
const MOST_ROWS = 2000;
const VERSIONS_IN_ALL = 20_000;
const COLUMNS = ['Repositories', 'Versions', 'Commonest'];

export function repositories(count: number): string {
  return `${numeral(count)} ${count === 1 ? 'repository' : 'repositories'}`;
}

function summaryOf({ length }: readonly Usage[], order: string): string {
  if (length === 0) return 'None found';
  const rest =
    length > MOST_ROWS
      ? `. These are the first ${numeral(MOST_ROWS)}, and "find" knows the rest`
      : '';
  return `${numeral(length)}, by ${order}${rest}`;
}

function cellsOf(usage: Usage, rows: number): Content[] {
  const limit = Math.floor(VERSIONS_IN_ALL / Math.min(rows, MOST_ROWS));
  return [numeral(usage.users.count), numeral(usage.versions.size), spreadOf(usage, limit)];
}

export function problemsChapter(problems: readonly Problem[]): Chapter {
  const rows = problems.map(({ target, reason }) => [target, reason]);
  return {
    title: 'Gaps',
    summary: `${counted(problems.length, 'reason')} why this page may be incomplete`,
    body: table('Missing or failed', ['Repository', 'Why'], rows),
  };
}

export function languagesChapter(usages: readonly Usage[]): Chapter {
  const sorted = sortedBy(usages, ({ size, name }) => [-size, name]);
  const shares = sorted.map(({ name, size, users }) => ({
    name,
    size,
    note: repositories(users.count),
  }));
  const rest = shares.length > COLORS + 1 ? shares.splice(COLORS) : [];
  if (rest.length > 0)
    shares.push({
      name: `${rest.length} others`,
      size: rest.reduce((sum, { size }) => sum + size, 0),
      note: '',
    });
  const rows = rest.map(({ name, note, size }) => [name, note, numeral(size)]);
  return {
    title: 'Languages',
    summary: summaryOf(usages, 'share of bytes'),
    body: usages.length > 0 && [
      shareChart(shares),
      table('The others', ['Language', 'In', 'Bytes'], rows),
    ],
  };
}

export function versionsChapter(title: string, caption: string, usages: readonly Usage[]): Chapter {
  const rows = sortedBy(usages, ({ users, versions, name }) => [-users.count, -versions.size, name])
    .slice(0, MOST_ROWS)
    .map((usage) => [usage.name, ...cellsOf(usage, usages.length)]);
  return {
    title,
    summary: summaryOf(usages, 'how many repositories use each'),
    body: table(caption, ['Name', ...COLUMNS], rows),
  };
}

export function packagesChapter(usages: readonly Usage[]): Chapter {
  const sorted = sortedBy(usages, (one) => [
    -one.versions.size,
    -one.users.count,
    one.name,
    one.ecosystem,
  ]);
  const rows = sorted.slice(0, MOST_ROWS).map((usage) => ({
    cells: [
      markup`${usage.name} <span class="tag">${usage.ecosystem}</span>`,
      ...cellsOf(usage, usages.length),
    ],
    facets: { ecosystem: usage.ecosystem ?? '', use: usage.isDirect ? 'direct' : 'only indirect' },
  }));
  return {
    title: 'Dependencies',
    summary: summaryOf(usages, 'how many versions of each are in use'),
    body:
      rows.length > 0 &&
      packageSearch({
        placeholder: 'Search by name',
        className: 'fleet',
        columns: ['Package', ...COLUMNS],
        rows,
      }),
  };
}
