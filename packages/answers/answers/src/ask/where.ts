import {
  cite,
  describeGaps,
  factsOf,
  section,
  type Section,
  type WithGaps,
} from '@codegenie/answer-kit';
import type { Context } from '../catalog/define-answer';
import { definitionRows, describeDefinitions, type DefinitionRow } from '../symbols/definitions';
import { lookUp, undefinedName } from '../symbols/look-up';
import { symbolGaps, symbolsOf } from '../symbols/open';
import { sourceTextIn } from '../symbols/source-text';
import { where, type WhereAnswer } from '../where';

type Answer = WithGaps<WhereAnswer & { readonly definitions: readonly DefinitionRow[] }>;

export async function ask(
  context: Context,
  { symbol, source = false }: { symbol: string; source?: boolean },
): Promise<Answer> {
  const knowledge = await context.know();
  const symbols = symbolsOf(knowledge);
  const found = lookUp(knowledge, symbols, symbol);
  const isExported = factsOf(knowledge, 'code_map').files.some(({ exports }) =>
    exports.some(({ name }) => name === symbol),
  );
  if (found.length === 0 && !isExported) throw undefinedName(knowledge, symbols, symbol);
  return {
    symbol,
    definitions: definitionRows(symbols, found, source ? sourceTextIn(knowledge.root) : undefined),
    exports: isExported ? where(knowledge, symbol).exports : [],
    gaps: symbolGaps(knowledge, { touched: symbols.mentioning(found[0]?.name ?? symbol) }),
  };
}

export function describe({ definitions, exports, gaps }: Answer): Section[] {
  const elsewhere = exports.filter(({ file }) => !definitions.some((one) => one.file === file));
  return [
    ...describeDefinitions(definitions),
    ...section(
      definitions.length > 0 ? 'Also exported by' : 'Exported by',
      elsewhere.map((row) => [cite(row), row.kind, row.role === 'main' ? '' : row.role]),
    ),
    ...describeGaps(gaps),
  ];
}
