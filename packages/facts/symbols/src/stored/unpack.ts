// The reverse of `pack`. A term is made only when something leads to it, since a question needs few.
// A question is over before this code is optimized, so it indexes its rows and destructures none.
import { KINDS, type Declaration, type Parameter } from '../model/declaration';
import { UNKNOWN, USES, type Site, type Term } from '../model/term';
import { ARITIES, FIELDS, OPS, SITE_OPS } from './layout';
import type { Cell, Code, FieldType, PackedUnit } from './layout';

export interface Unpacked {
  /** The file comes first, and each other one after its parent. */
  readonly declarations: readonly Declaration[];
  /** The references of this name, or all of them, in the order of the source. */
  sites(name?: string): Site[];
}

/** Most lists are empty, and none is changed once it is unpacked. */
const NONE = Object.freeze([]) as never[];

/** By its number, where each term's count of cells is. */
function startsIn(cells: readonly number[]): number[] {
  const starts = [-1];
  for (let at = 0; at < cells.length; at += (cells[at] ?? 0) + 1) starts.push(at);
  return starts;
}

export function unpack({ names, code }: PackedUnit): Unpacked {
  const [rows, cells, lists] = JSON.parse(code) as Code;
  const starts = startsIn(cells);
  const declarations: Declaration[] = [];
  const terms = new Array<Term | undefined>(starts.length);
  const unfilled: number[] = [];
  const text = (number = 0): string => names[number] ?? '';
  const declaration = (number: number): Declaration | undefined => declarations[number];
  const cellOf = (start: number, at: number): number =>
    at < (cells[start] ?? 0) ? (cells[start + 1 + at] ?? 0) : 0;

  function term(number: number | undefined): Term | undefined {
    if (!number) return undefined;
    const found = terms[number];
    const start = starts[number];
    if (found || start === undefined) return found;
    unfilled.push(number);
    return (terms[number] = { op: OPS[cellOf(start, 0)] } as Term);
  }

  const listed = (number: number): Term => term(number) ?? UNKNOWN;
  const termsIn = (cell: Cell | undefined): Term[] =>
    Array.isArray(cell) ? cell.map(listed) : NONE;
  const listAt = <Item>(start: number, itemOf: (number: number) => Item): Item[] =>
    start === 0 ? NONE : lists.slice(start + 1, start + 1 + (lists[start] ?? 0)).map(itemOf);

  function valueOf(type: FieldType, cell: number): unknown {
    switch (type) {
      case 'term':
        return term(cell);
      case 'text':
        return text(cell);
      case 'number':
        return cell;
      case 'use':
        return USES[cell];
      case 'declaration':
        return declaration(cell);
      case 'terms':
        return listAt(cell, listed);
      case 'texts':
        return listAt(cell, text);
      case 'declarations':
        return listAt(cell, declaration);
    }
  }

  function fill(): void {
    for (let number; (number = unfilled.pop());) {
      const one = terms[number] as Term & Record<string, unknown>;
      const start = starts[number] ?? 0;
      const fields = FIELDS[one.op];
      for (let at = 0, field; (field = fields[at]); at += 1)
        one[field.name] = valueOf(field.type, cellOf(start, at + 1));
    }
  }

  function parametersIn(cell: Cell | undefined): Parameter[] {
    if (!Array.isArray(cell)) return NONE;
    const parameters: Parameter[] = [];
    for (let at = 0; at < cell.length; at += 3) {
      const arity = ARITIES[cell[at + 2] ?? 0] ?? 'required';
      parameters.push({ name: text(cell[at]), type: term(cell[at + 1]), arity });
    }
    return parameters;
  }

  for (const row of rows) {
    const line = row[4];
    declarations.push({
      kind: KINDS[row[0]] ?? 'variable',
      name: text(row[1]),
      flags: row[2],
      parent: declarations[row[3]],
      line,
      firstLine: line - (row[5] ?? 0),
      lastLine: line + (row[6] ?? 0),
      type: term(row[7]),
      parameters: parametersIn(row[8]),
      supertypes: termsIn(row[9]),
      typeParameters: termsIn(row[10]),
    });
  }
  fill();

  function sites(name?: string): Site[] {
    const wanted = name === undefined ? undefined : names.indexOf(name);
    const found: Site[] = [];
    if (wanted === -1) return found;
    for (let number = 1; number < starts.length; number += 1) {
      const start = starts[number] ?? 0;
      // A site's line is never 0, so none of the cells before it is left out.
      if (wanted !== undefined && cells[start + 2] !== wanted) continue;
      if (cellOf(start, 0) < SITE_OPS && cellOf(start, 2) !== 0) found.push(term(number) as Site);
    }
    fill();
    return found.sort((a, b) => a.line - b.line);
  }

  return { declarations, sites };
}
