// The reverse of `pack`. A term is made only when something leads to it, since a question needs few.
import { KINDS, type Declaration, type Parameter } from '../model/declaration';
import { UNKNOWN, USES, type Site, type Term } from '../model/term';
import { ARITIES, FIELDS, OPS, SITE_OPS } from './layout';
import type { Cell, Code, PackedUnit } from './layout';

export interface Unpacked {
  /** The file comes first, and each other one after its parent. */
  readonly declarations: readonly Declaration[];
  /** The references of this name, or all of them, in the order of the source. */
  sites(name?: string): Site[];
}

function numbersIn(cell: Cell | undefined): number[] {
  return Array.isArray(cell) ? cell : [];
}

export function unpack({ names, code }: PackedUnit): Unpacked {
  const [rows, termRows] = JSON.parse(code) as Code;
  const declarations: Declaration[] = [];
  const terms = new Map<number, Term>();
  const unfilled: [Term, Cell[]][] = [];
  const text = (cell: Cell | undefined): string => names[Number(cell ?? 0)] ?? '';

  function term(cell: Cell | undefined): Term | undefined {
    const number = Number(cell ?? 0);
    const row = termRows[number - 1];
    let found = terms.get(number);
    if (found || !row) return found;
    found = { op: OPS[Number(row[0])] } as Term;
    terms.set(number, found);
    unfilled.push([found, row]);
    return found;
  }

  const termsIn = (cell: Cell | undefined): Term[] =>
    numbersIn(cell).map((n) => term(n) ?? UNKNOWN);
  const values = {
    number: (cell: Cell): unknown => cell,
    use: (cell: Cell): unknown => USES[Number(cell)],
    text,
    texts: (cell: Cell): unknown => numbersIn(cell).map(text),
    term,
    terms: termsIn,
    declaration: (cell: Cell): unknown => declarations[Number(cell)],
    declarations: (cell: Cell): unknown => numbersIn(cell).map((at) => declarations[at]),
  };

  function fill(): void {
    for (let next; (next = unfilled.pop());) {
      const [one, row] = next;
      let at = 0;
      for (const [field, type] of FIELDS[one.op])
        Reflect.set(one, field, values[type](row[(at += 1)] ?? 0));
    }
  }

  function parametersIn(cell: Cell | undefined): Parameter[] {
    const all = numbersIn(cell);
    return Array.from({ length: all.length / 3 }, (_, at) => ({
      name: text(all[at * 3]),
      type: term(all[at * 3 + 1]),
      arity: ARITIES[all[at * 3 + 2] ?? 0] ?? 'required',
    }));
  }

  for (const row of rows) {
    const [kind, name, flags, parent, line, before = 0, after = 0, type, ...lists] = row;
    declarations.push({
      kind: KINDS[kind] ?? 'variable',
      name: text(name),
      flags,
      parent: declarations[parent],
      line,
      firstLine: line - before,
      lastLine: line + after,
      type: term(type),
      parameters: parametersIn(lists[0]),
      supertypes: termsIn(lists[1]),
      typeParameters: termsIn(lists[2]),
    });
  }
  fill();

  function sites(name?: string): Site[] {
    const wanted = name === undefined ? undefined : names.indexOf(name);
    const found: Site[] = [];
    termRows.forEach((row, at) => {
      const isReference = Number(row[0]) < SITE_OPS && row[2] !== 0;
      if (isReference && (wanted === undefined || row[1] === wanted))
        found.push(term(at + 1) as Site);
    });
    fill();
    return found.sort((a, b) => a.line - b.line);
  }

  return { declarations, sites };
}
