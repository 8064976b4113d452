// One way to search every list: words, or `name@range`. The exact name comes first.
import { compileCondition, type Scheme, type Subject } from '@codegenie/versions';
import type { Params } from './route';
import { distinct } from './rows';
import type { Facet } from './view';

export interface Query {
  /** In lower case. */
  readonly words: readonly string[];
  readonly range?: string;
}

export function queryOf(typed: string = ''): Query {
  // The `@` of a scope starts a word, and that of a range follows one.
  const [, name = typed, range] = /^(.*?\S)@(.*)$/s.exec(typed.trim()) ?? [];
  const words = name.toLowerCase().split(/\s+/).filter(Boolean);
  return { words, range: range?.trim() || undefined };
}

/** Python takes `-`, `_` and `.` in a name for the same. */
function folded(text: string): string {
  return text.toLowerCase().replace(/[-_.]+/g, '-');
}

function rankOf(name: string, typed: string): number {
  const own = folded(name);
  const wanted = folded(typed);
  const last = own.slice(Math.max(own.lastIndexOf('/'), own.lastIndexOf(':')) + 1);
  const tests = [
    name.toLowerCase() === typed,
    own === wanted,
    last === wanted,
    own.startsWith(wanted) || last.startsWith(wanted),
    own.includes(wanted),
    true,
  ];
  return tests.indexOf(true);
}

/** Of the best rows of two lists, whether the first's name fits at least as well. */
export function fitsAsWell(
  first: { readonly name: string } | undefined,
  second: { readonly name: string } | undefined,
  { words }: Query,
): boolean {
  const typed = words.join(' ');
  return (
    first !== undefined && (!second || rankOf(first.name, typed) <= rankOf(second.name, typed))
  );
}

/** The rows that have every word in their name or their other text. Equals keep their order. */
export function search<Row extends { readonly name: string }>(
  rows: readonly Row[],
  { words }: Query,
  textOf: (row: Row) => readonly (string | null | undefined)[] = () => [],
): readonly Row[] {
  if (words.length === 0) return rows;
  const wanted = words.map(folded);
  return rows
    .filter((row) => {
      const text = folded([row.name, ...textOf(row)].join('\n'));
      return wanted.every((word) => text.includes(word));
    })
    .map((row) => ({ row, rank: rankOf(row.name, words.join(' ')) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ row }) => row);
}

/** What cannot be judged is not ruled out, and neither is anything by a range that is half typed. */
export function isInRange(scheme: Scheme, range: string | undefined, subject: Subject): boolean {
  return range === undefined || compileCondition(scheme, range)?.(subject) !== 'no';
}

/** A range that means nothing filters nothing, and the reader has to be told. */
export function isMeaningless(schemes: readonly Scheme[], range: string | undefined): boolean {
  const distinctSchemes = distinct(schemes);
  return (
    range !== undefined &&
    distinctSchemes.length > 0 &&
    distinctSchemes.every((scheme) => !compileCondition(scheme, range))
  );
}

/** A facet for each of these that tells rows apart, and the rows that have the chosen values. */
export function faceted<Row>(
  rows: readonly Row[],
  params: Params,
  valuesOf: Readonly<Record<string, (row: Row) => readonly string[]>>,
): { readonly facets: Facet[]; readonly rows: readonly Row[] } {
  const all = Object.entries(valuesOf);
  const facets = all.map(([name, of]) => ({
    name,
    any: `Any ${name}`,
    values: distinct([...rows.flatMap(of), params[name] ?? []].flat()).sort(),
  }));
  const chosen = all.filter(([name]) => params[name]);
  return {
    facets: facets.filter(({ name, values }) => values.length > 1 || params[name]),
    rows: rows.filter((row) => chosen.every(([name, of]) => of(row).includes(params[name] ?? ''))),
  };
}
