import { leadingRows } from '@codegenie/probe-contract';
import type { ImportRow } from '../facts';
import type { RankedFiles } from './file-rows';

const CENTRAL_FILES = 15;
const SHOWN_EXPORTS = 6;
const NO_IMPORTS = { imports: 0, in_repository: 0, of_packages: 0, unresolved: 0, computed: 0 };

export type ImportCounts = typeof NO_IMPORTS;

type CentralFile = { file: string; rank: number; importers: number; exports: string[] };

export type Summary = {
  languages: string[];
  totals: { files: number; exports: number } & ImportCounts;
  central_files: CentralFile[];
  central_files_omitted?: number;
};

export function countImports(rows: readonly ImportRow[]): ImportCounts {
  const counts = { ...NO_IMPORTS, imports: rows.length };
  for (const row of rows) {
    if (row.target !== null) counts.in_repository += 1;
    if (row.package !== null) counts.of_packages += 1;
    if (row.specifier === null) counts.computed += 1;
    else if (row.target === null && row.package === null) counts.unresolved += 1;
  }
  return counts;
}

function sumOf(all: readonly ImportCounts[]): ImportCounts {
  const sum = { ...NO_IMPORTS };
  for (const counts of all)
    for (const key of Object.keys(sum) as (keyof ImportCounts)[]) sum[key] += counts[key];
  return sum;
}

/** It counts the files whose role is `main`. */
export function summarize(
  { rows, importers }: RankedFiles,
  counts: readonly ImportCounts[],
): Summary {
  const files = rows.filter(({ role }) => role === 'main');
  const central = files
    .map((row, at) => ({ row, count: importers[at] ?? 0 }))
    .filter(({ row, count }) => !row.generated && count > 0)
    .sort((a, b) => b.row.rank - a.row.rank);
  const leading = leadingRows('central_files', central, CENTRAL_FILES);
  return {
    languages: [...new Set(files.map(({ language }) => language))].sort(),
    totals: {
      files: files.length,
      exports: files.reduce((sum, { exports }) => sum + exports.length, 0),
      ...sumOf(counts),
    },
    ...leading,
    central_files: leading.central_files.map(({ row: { file, rank, exports }, count }) => ({
      file,
      rank,
      importers: count,
      exports: exports.slice(0, SHOWN_EXPORTS).map(({ name }) => name),
    })),
  };
}
