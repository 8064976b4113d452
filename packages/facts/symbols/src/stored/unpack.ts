// The reverse of `pack`. A term is made only when something leads to it, since a question needs few.
// A question is over before this code is optimized, so it indexes its rows and destructures none.
import type { Declaration, Parameter } from '../model/declaration';
import { UNKNOWN, USES, type Site, type Term } from '../model/term';
import { decodeCells, type Cells } from './cells';
import { ARITIES, COLUMNS, FIELDS, HEADER_CELLS, OPS, SITE_OPS } from './layout';
import type { FieldType, PackedUnit } from './layout';
import { StoredDeclaration, type Reader } from './stored-declaration';

export interface Unpacked {
  /** The file comes first, and each other one after its parent. */
  readonly declarations: readonly Declaration[];
  /** The references of this name, or all of them, in the order of the source. */
  readonly sites: (name?: string) => Site[];
}

/** Most lists are empty, and none is changed once it is unpacked. */
const NONE = Object.freeze([]) as never[];

/** By its number, where each term's count of cells is. One more says where the lists start. */
function startsIn(cells: Cells): Int32Array {
  const starts = new Int32Array((cells[1] ?? 0) + 2);
  let at = HEADER_CELLS + (cells[0] ?? 0) * COLUMNS;
  for (let number = 1; number < starts.length; number += 1) {
    starts[number] = at;
    at += (cells[at] ?? 0) + 1;
  }
  return starts;
}

export function unpack({ names: [defined, others], code }: PackedUnit): Unpacked {
  const names = defined.concat(others);
  const cells = decodeCells(code);
  const starts = startsIn(cells);
  const listsStart = starts.at(-1) ?? 0;
  const declarations: Declaration[] = [];
  const terms = new Map<number, Term>();
  const unfilled: number[] = [];
  const text = (number = 0): string => names[number] ?? '';
  const declaration = (number: number): Declaration | undefined => declarations[number];
  const cellOf = (start: number, at: number): number =>
    at < (cells[start] ?? 0) ? (cells[start + 1 + at] ?? 0) : 0;

  /** It has its fields only after `filled`. */
  function begun(number: number | undefined): Term | undefined {
    if (!number) return undefined;
    let term = terms.get(number);
    if (!term) {
      terms.set(number, (term = { op: OPS[cellOf(starts[number] ?? 0, 0)] } as Term));
      unfilled.push(number);
    }
    return term;
  }

  const listed = (number: number): Term => begun(number) ?? UNKNOWN;

  function listAt<Item>(list: number | undefined, itemOf: (number: number) => Item): Item[] {
    if (!list) return NONE;
    const start = listsStart + list;
    const items: Item[] = [];
    for (let at = 1; at <= (cells[start] ?? 0); at += 1) items.push(itemOf(cells[start + at] ?? 0));
    return items;
  }

  function valueOf(type: FieldType, cell: number): unknown {
    switch (type) {
      case 'term':
        return begun(cell);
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

  function filled<Value>(value: Value): Value {
    for (let number; (number = unfilled.pop());) {
      const one = terms.get(number) as Term & Record<string, unknown>;
      const start = starts[number] ?? 0;
      const fields = FIELDS[one.op];
      for (let at = 0, field; (field = fields[at]); at += 1)
        one[field.name] = valueOf(field.type, cellOf(start, at + 1));
    }
    return value;
  }

  function parameters(list: number | undefined): Parameter[] {
    const numbers = listAt(list, Number);
    const found: Parameter[] = [];
    for (let at = 0; at < numbers.length; at += 3) {
      const arity = ARITIES[numbers[at + 2] ?? 0] ?? 'required';
      found.push({ name: text(numbers[at]), type: begun(numbers[at + 1]), arity });
    }
    return filled(found);
  }

  function sites(name?: string): Site[] {
    const wanted = name === undefined ? undefined : names.indexOf(name);
    const found: Site[] = [];
    if (wanted === -1) return found;
    for (let number = 1; number < starts.length - 1; number += 1) {
      const start = starts[number] ?? 0;
      // A site's line is never 0, so none of the cells before it is left out.
      if (wanted !== undefined && cells[start + 2] !== wanted) continue;
      if (cellOf(start, 0) < SITE_OPS && cellOf(start, 2) !== 0) found.push(begun(number) as Site);
    }
    return filled(found).sort((a, b) => a.line - b.line);
  }

  const reader: Reader = {
    cells,
    declarations,
    text,
    term: (number) => filled(begun(number)),
    terms: (list) => filled(listAt(list, listed)),
    parameters,
  };
  for (let at = 0; at < (cells[0] ?? 0); at += 1)
    declarations.push(new StoredDeclaration(reader, HEADER_CELLS + at * COLUMNS));
  return { declarations, sites };
}
