// What a view is made of. Views are plain data from pure functions, and only `ui/` turns them into elements.
import type { Place } from './data/common';
import type { Drawing } from './graph/drawing';
import type { Params } from './route';

export type Tone = 'plain' | 'good' | 'warm' | 'bad';

/** The parts of a list stand side by side. `false`, `null` and `undefined` stand for nothing. */
export type Cell =
  | string
  | number
  | false
  | null
  | undefined
  | readonly Cell[]
  | { readonly kind: 'link'; readonly text: Cell; readonly href: string }
  | { readonly kind: 'code' | 'place'; readonly text: string }
  | { readonly kind: 'tag'; readonly text: string; readonly tone: Tone }
  | { readonly kind: 'note'; readonly content: Cell }
  | { readonly kind: 'lines' | 'commas'; readonly items: readonly Cell[]; readonly shown: number };

export interface Table {
  readonly kind: 'table';
  readonly title: string;
  readonly columns: readonly string[];
  readonly count: number;
  /** Only the rows that are shown are ever made. */
  rowAt(index: number): readonly Cell[];
  /** How many rows are shown at first. */
  readonly first: number;
  /** What is said if there are no rows. Without this, the table is left out. */
  readonly empty?: Cell;
}

export interface Share {
  readonly name: string;
  readonly size: number;
  readonly note: string;
  readonly href: string;
}

export type Block =
  | Table
  | { readonly kind: 'facts'; readonly rows: readonly (readonly [name: string, value: Cell])[] }
  | {
      readonly kind: 'figures';
      readonly figures: readonly (readonly [name: string, value: number | string, href: string])[];
    }
  | { readonly kind: 'shares'; readonly title: string; readonly shares: readonly Share[] }
  | { readonly kind: 'graph'; readonly caption: Cell; readonly drawing: Drawing }
  | { readonly kind: 'text'; readonly content: Cell };

export interface Facet {
  readonly name: string;
  /** What choosing none of the values means. */
  readonly any: string;
  readonly values: readonly string[];
}

export interface View {
  readonly title: string;
  readonly lead?: Cell;
  /** The search box filters this view, and says so. Otherwise it searches the whole page. */
  readonly filter?: string;
  readonly facets?: readonly Facet[];
  /** Where Enter in the search box leads. */
  readonly best?: string;
  readonly blocks: readonly Block[];
}

export interface Site {
  readonly name: string;
  readonly lead: Cell;
  readonly searchHint: string;
  /** Each view of a tab is listed in it, the tab's own first. */
  readonly tabs: readonly (readonly [title: string, ...views: string[]])[];
  /** Undefined for an address that leads nowhere. */
  viewOf(view: string, params: Params): View | undefined;
}

const FOLDED_AFTER = 4;
/** A list that is a whole view shows more than one that is a part of it. */
export const LONG = 50;

export function link(text: Cell, href: string): Cell {
  return { kind: 'link', text, href };
}

export function code(text: string): Cell {
  return { kind: 'code', text };
}

export function place({ file, line }: Place): Cell {
  return { kind: 'place', text: typeof line === 'number' ? `${file}:${line}` : file };
}

export function tag(text: string, tone: Tone = 'plain'): Cell {
  return { kind: 'tag', text, tone };
}

export function roleTag(role: string): Cell {
  return role !== 'main' && tag(role);
}

/** Smaller, on a line of its own. */
export function note(content: Cell): Cell {
  return { kind: 'note', content };
}

/** One to a line, with the tail behind "and 3 more". */
export function lines(items: readonly Cell[], shown: number = FOLDED_AFTER): Cell {
  return items.length > 0 && { kind: 'lines', items, shown };
}

export function commas(items: readonly Cell[], shown: number = FOLDED_AFTER): Cell {
  return items.length > 0 && { kind: 'commas', items, shown };
}

export function table<Row>(
  title: string,
  rows: readonly Row[],
  columns: Readonly<Record<string, (row: Row) => Cell>>,
  { first = 10, empty }: Partial<Pick<Table, 'first' | 'empty'>> = {},
): Table {
  return {
    kind: 'table',
    title,
    columns: Object.keys(columns),
    count: rows.length,
    rowAt: (index) =>
      rows.slice(index, index + 1).flatMap((row) => Object.values(columns).map((of) => of(row))),
    first,
    empty,
  };
}

/** Without those that have no value. */
export function facts(values: Readonly<Record<string, Cell>>): Block {
  return { kind: 'facts', rows: Object.entries(values).filter(([, value]) => value) };
}

export function numeral(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, one: string, several: string = `${one}s`): string {
  return `${numeral(count)} ${count === 1 ? one : several}`;
}
