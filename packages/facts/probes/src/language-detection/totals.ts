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

export function rowOf({ language, bytes, lines }: IdentifiedFile): LanguageRow {
  return { name: language.group, files: 1, bytes, lines };
}

/** One row for each language, by name. */
export function summed(parts: readonly LanguageRow[]): LanguageRow[] {
  const rows = new Map<string, LanguageRow>();
  for (const { name, files, bytes, lines } of parts) {
    const row = rows.get(name) ?? { name, files: 0, bytes: 0, lines: 0 };
    row.files += files;
    row.bytes += bytes;
    row.lines += lines;
    rows.set(name, row);
  }
  return [...rows.values()].sort((a, b) => compareText(a.name, b.name));
}

export function totalsOf(parts: readonly LanguageRow[]): Facts {
  const languages = summed(parts);
  const counts = Object.fromEntries(languages.map((row) => [row.name, row.files]));
  return { language_stack: { primary: primaryOf(languages), counts }, languages };
}

export function summarize({ language_stack, languages }: Facts): Summary {
  return { language_stack, ...leadingRows('languages', largestFirst(languages)) };
}
