import { leadingRows } from '@codegenie/probe-contract';
import { mainOf, sortedBy } from '@codegenie/probe-kit';
import type { Facts, ImportRow, Summary } from './facts';
import { linksOf } from './import-graph';

const CENTRAL_FILES = 15;
const SHOWN_EXPORTS = 6;

export function summarize(facts: Facts): Summary {
  const files = mainOf(facts.files);
  const paths = new Set(files.map(({ file }) => file));
  const imports = facts.imports.filter(({ file }) => paths.has(file));
  const having = (test: (row: ImportRow) => boolean): number => imports.filter(test).length;
  const importers = files.map(() => 0);
  for (const target of linksOf([...paths], imports).flat())
    importers[target] = (importers[target] ?? 0) + 1;
  const central = files.flatMap(({ file, rank, generated, exports }, position) => {
    const count = importers[position] ?? 0;
    return generated || count === 0
      ? []
      : [
          {
            file,
            rank,
            importers: count,
            exports: exports.slice(0, SHOWN_EXPORTS).map(({ name }) => name),
          },
        ];
  });
  return {
    languages: [...new Set(files.map(({ language }) => language))].sort(),
    totals: {
      files: files.length,
      exports: files.reduce((sum, { exports }) => sum + exports.length, 0),
      imports: imports.length,
      in_repository: having((row) => row.target !== null),
      of_packages: having((row) => row.package !== null),
      unresolved: having(
        (row) => row.specifier !== null && row.target === null && row.package === null,
      ),
      computed: having((row) => row.specifier === null),
    },
    ...leadingRows(
      'central_files',
      sortedBy(central, ({ rank }) => [-rank]),
      CENTRAL_FILES,
    ),
  };
}
