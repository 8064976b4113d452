// All files of a repository. A file is unpacked when a question first needs it, and a shard is opened
// only if one of its files is.
import type { Declaration } from '../model/declaration';
import type { Rules } from '../model/rules';
import type { RowsByFile, RowText, StoredSymbols } from '../stored/facts';
import { mayHold } from '../stored/name-filter';
import { EXTENDED, namespaceOf } from '../stored/pack';
import { Evaluation } from './evaluation';
import { Namespaces } from './namespaces';
import { sourceOf, type Source } from './source';
import type { Unit } from './unit';

export class Program {
  /** All but the templates. */
  readonly sources: readonly Source[];
  readonly #stored: StoredSymbols;
  readonly #batches: readonly Source[][];
  readonly #libraries: readonly Source[];
  readonly #rows = new Map<string, readonly RowText[]>();
  readonly #names: (readonly string[] | undefined)[] = [];
  readonly #holders = new Map<string, readonly Source[]>();
  readonly #namespaces = new Map<string, Namespaces>();
  readonly #builtins = new Map<string, Declaration | undefined>();
  readonly #whole = new Evaluation();
  readonly #shallow = new Evaluation();
  #isShallow = false;
  #byFile: Map<string, Source> | undefined;

  constructor(stored: StoredSymbols) {
    this.#stored = stored;
    const rulesOf = new Map(stored.languages.map(({ language, rules }) => [language, rules]));
    this.#batches = stored.batches.map(({ files }, batch) =>
      files.map((entry, row) => {
        const rules = rulesOf.get(entry.language);
        if (!rules) throw new Error(`the symbols have no rules for ${entry.language}`);
        const read = <List extends keyof RowsByFile>(list: List): RowsByFile[List] =>
          JSON.parse(this.#rowsOf(list, batch)[row]?.toString() ?? '[]') as RowsByFile[List];
        return sourceOf(this, entry, rules, read);
      }),
    );
    this.sources = this.#batches.flat().filter(({ rules }) => !rules.isTemplate);
    this.#libraries = stored.languages.flatMap(({ language, rules, library }) =>
      library.map(({ unit, provided }) => {
        const rows = { ...unit, descriptions: [], links: [] };
        const entry = { file: '', language, role: 'vendored', provided } as const;
        return sourceOf(this, entry, rules, (list) => rows[list]);
      }),
    );
  }

  get evaluation(): Evaluation {
    return this.#isShallow ? this.#shallow : this.#whole;
  }

  /** Whether a declaration is taken by itself, without the assignments to it or its specializations. */
  get isShallow(): boolean {
    return this.#isShallow;
  }

  /** What is worked out meanwhile is remembered apart, so that no answer depends on an earlier one. */
  shallowly<Result>(work: () => Result): Result {
    const before = this.#isShallow;
    this.#isShallow = true;
    try {
      return work();
    } finally {
      this.#isShallow = before;
    }
  }

  sourceAt(file: string): Source | undefined {
    this.#byFile ??= new Map(this.sources.map((source) => [source.file, source]));
    return this.#byFile.get(file);
  }

  /** Those of `sources` that declare or use this name. */
  naming(name: string): Source[] {
    return this.#holding(name).filter(({ rules }) => !rules.isTemplate);
  }

  /** Those that define it, or for which a tool generates it. */
  defining(name: string): Source[] {
    return this.naming(name).filter((source) => source.names()[0].includes(name));
  }

  templatesNaming(name: string): Source[] {
    return this.#holding(name).filter(({ rules }) => rules.isTemplate);
  }

  namespaces({ family }: Rules): Namespaces {
    const known =
      this.#namespaces.get(family) ??
      new Namespaces(
        [...this.sources, ...this.#libraries].filter(({ rules }) => rules.family === family),
      );
    this.#namespaces.set(family, known);
    return known;
  }

  /** A type of the library of this file's language, or else of its family. */
  builtin({ language, rules }: Unit, name: string): Declaration | undefined {
    const key = `${language} ${name}`;
    if (!this.#builtins.has(key)) {
      const offers = this.#libraries.filter(
        (one) =>
          one.rules.family === rules.family &&
          one.provided.some((row) => row[0] !== EXTENDED && row.includes(name, 1)),
      );
      const source = offers.find((one) => one.language === language) ?? offers[0];
      const found = (source?.load().declarations ?? []).filter(
        (one) => one.name === name && one.parent && namespaceOf(one.parent) !== undefined,
      );
      this.#builtins.set(
        key,
        found.find(({ kind }) => kind !== 'variable' && kind !== 'extension' && kind !== 'import'),
      );
    }
    return this.#builtins.get(key);
  }

  #holding(name: string): readonly Source[] {
    const quoted = JSON.stringify(name);
    // A search for text that starts with a quote would stop at every name.
    const rest = quoted.slice(1);
    const holds = (names = ''): boolean => names.includes(rest) && names.includes(quoted);
    const found =
      this.#holders.get(name) ??
      this.#batches.flatMap((sources, batch) => {
        if (!mayHold(this.#stored.batches[batch]?.names ?? '', name)) return [];
        const rows = (this.#names[batch] ??= this.#rowsOf('names', batch).map(String));
        return sources.filter((_, row) => holds(rows[row]));
      });
    this.#holders.set(name, found);
    return found;
  }

  #rowsOf(list: keyof RowsByFile, batch: number): readonly RowText[] {
    const key = `${list} ${batch}`;
    const rows = this.#rows.get(key) ?? this.#stored.rowsOf(list, batch);
    this.#rows.set(key, rows);
    return rows;
  }
}
