import { compareText, leadingRows } from '@codegenie/probe-contract';
import type { Facts, LanguageRow, Summary } from './facts';
import type { IdentifiedFile } from './identify-file';
import { languageNamed, type Language } from './languages';

function largestFirst(rows: readonly LanguageRow[]): LanguageRow[] {
  return rows.toSorted((a, b) => b.bytes - a.bytes || compareText(a.name, b.name));
}

function primaryOf(rows: readonly LanguageRow[]): string | null {
  const ranked = largestFirst(rows);
  const largestOf = (type: Language['type']): LanguageRow | undefined =>
    ranked.find(({ name }) => languageNamed(name)?.type === type);
  return (largestOf('programming') ?? largestOf('markup') ?? ranked[0])?.name ?? null;
}

export function totalsOf(files: Iterable<IdentifiedFile>): Facts {
  const rows = new Map<string, LanguageRow>();
  for (const { language, bytes, lines } of files) {
    const row = rows.get(language.group) ?? { name: language.group, files: 0, bytes: 0, lines: 0 };
    row.files += 1;
    row.bytes += bytes;
    row.lines += lines;
    rows.set(row.name, row);
  }
  const languages = [...rows.values()].sort((a, b) => compareText(a.name, b.name));
  const counts = Object.fromEntries(languages.map((row) => [row.name, row.files]));
  return { language_stack: { primary: primaryOf(languages), counts }, languages };
}

export function summarize({ language_stack, languages }: Facts): Summary {
  return { language_stack, ...leadingRows('languages', largestFirst(languages)) };
}
