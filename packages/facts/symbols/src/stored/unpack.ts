// The reverse of `pack`. A term is made only when something leads to it, since a question needs few.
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

// A question is over before this code is optimized, so it indexes its rows and destructures none.
export function unpack({ names, code }: PackedUnit): Unpacked {
  const [rows, termRows] = JSON.parse(code) as Code;
  const declarations: Declaration[] = [];
  const terms = new Array<Term | undefined>(termRows.length + 1);
  const unfilled: number[] = [];
  const text = (cell: Cell | undefined): string => names[(cell ?? 0) as number] ?? '';
  const declaration = (cell: Cell): Declaration | undefined => declarations[cell as number];

  function term(cell: Cell | undefined): Term | undefined {
    if (!cell) return undefined;
    const number = cell as number;
    const found = terms[number];
    if (found) return found;
    const row = termRows[number - 1];
    if (!row) return undefined;
    unfilled.push(number);
    return (terms[number] = { op: OPS[row[0] as number] } as Term);
  }

  const listed = (number: number): Term => term(number) ?? UNKNOWN;
  const termsIn = (cell: Cell | undefined): Term[] =>
    Array.isArray(cell) ? cell.map(listed) : NONE;

  function valueOf(type: FieldType, cell: Cell): unknown {
    switch (type) {
      case 'term':
        return term(cell);
      case 'text':
        return text(cell);
      case 'use':
        return USES[cell as number];
      case 'declaration':
        return declaration(cell);
      case 'terms':
        return termsIn(cell);
      case 'texts':
        return Array.isArray(cell) ? cell.map(text) : NONE;
      case 'declarations':
        return Array.isArray(cell) ? cell.map(declaration) : NONE;
      default:
        return cell;
    }
  }

  function fill(): void {
    for (let number; (number = unfilled.pop());) {
      const one = terms[number] as Term & Record<string, unknown>;
      const row = termRows[number - 1] ?? NONE;
      const fields = FIELDS[one.op];
      for (let at = 0, field; (field = fields[at]); at += 1)
        one[field.name] = valueOf(field.type, row[at + 1] ?? 0);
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
    termRows.forEach((row, at) => {
      const isWanted = wanted === undefined || row[1] === wanted;
      if (isWanted && (row[0] as number) < SITE_OPS && row[2] !== 0)
        found.push(term(at + 1) as Site);
    });
    fill();
    return found.sort((a, b) => a.line - b.line);
  }

  return { declarations, sites };
}
