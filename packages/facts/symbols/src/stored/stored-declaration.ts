import { KINDS, type Declaration, type Kind, type Parameter } from '../model/declaration';
import type { Term } from '../model/term';
import type { Cells } from './cells';
import { Column, LOW_FLAG_BITS } from './layout';

/** One file's cells, and what they stand for. */
export interface Reader {
  readonly cells: Cells;
  readonly declarations: readonly Declaration[];
  text(number: number | undefined): string;
  term(number: number | undefined): Term | undefined;
  terms(list: number | undefined): Term[];
  parameters(list: number | undefined): Parameter[];
}

/** Its terms are made when they are first asked for, and for most declarations that is never. */
export class StoredDeclaration implements Declaration {
  readonly kind: Kind;
  readonly name: string;
  readonly flags: number;
  readonly parent: Declaration | undefined;
  readonly #reader: Reader;
  readonly #start: number;
  #parameters: Parameter[] | undefined;
  #supertypes: Term[] | undefined;
  #typeParameters: Term[] | undefined;

  constructor(reader: Reader, start: number) {
    const { cells } = reader;
    this.#reader = reader;
    this.#start = start;
    this.kind = KINDS[cells[start + Column.kind] ?? 0] ?? 'variable';
    this.name = reader.text(cells[start + Column.name]);
    this.flags =
      (cells[start + Column.lowFlags] ?? 0) |
      ((cells[start + Column.highFlags] ?? 0) << LOW_FLAG_BITS);
    this.parent = reader.declarations[cells[start + Column.parent] ?? 0];
  }

  get line(): number {
    return this.#cell(Column.line);
  }

  get firstLine(): number {
    return this.line - this.#cell(Column.linesBefore);
  }

  get lastLine(): number {
    return this.line + this.#cell(Column.linesAfter);
  }

  get type(): Term | undefined {
    return this.#reader.term(this.#cell(Column.type));
  }

  get parameters(): Parameter[] {
    return (this.#parameters ??= this.#reader.parameters(this.#cell(Column.parameters)));
  }

  get supertypes(): Term[] {
    return (this.#supertypes ??= this.#reader.terms(this.#cell(Column.supertypes)));
  }

  get typeParameters(): Term[] {
    return (this.#typeParameters ??= this.#reader.terms(this.#cell(Column.typeParameters)));
  }

  #cell(column: number): number {
    return this.#reader.cells[this.#start + column] ?? 0;
  }
}
