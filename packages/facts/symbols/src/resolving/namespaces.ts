// Which files share which names, for one family of languages. This opens no file until it is asked.
import { posix } from 'node:path';
import { Flag, has, type Declaration } from '../model/declaration';
import { sharedFolders } from '../model/nearness';
import { EXTENDED, listOf, namespaceOf } from '../stored/pack';
import type { Source } from './source';
import { unitOf } from './unit';
import { lastPartOf } from './value';

type Home = Pick<Source, 'file' | 'rules'>;

const NONE: readonly never[] = [];

/** Where a package is a folder, two of one name are different packages. */
export function keyOf({ file, rules }: Home, namespace: string): string {
  return rules.sharing === 'folder' && file !== ''
    ? `${posix.dirname(file)}\0${namespace}`
    : namespace;
}

/** Of rivals, as when two modules each have a class of one name, those nearest to the file. */
export function nearestTo(file: string, rivals: readonly Declaration[]): readonly Declaration[] {
  if (rivals.length < 2) return rivals;
  const scores = rivals.map((rival) => sharedFolders(file, unitOf(rival).file));
  const best = scores.reduce((a, b) => Math.max(a, b));
  return rivals.filter((_, at) => scores[at] === best);
}

export class Namespaces {
  readonly #rows = new Map<string, [Source, readonly string[]][]>();
  readonly #tables = new Map<string, Map<string, Source[]>>();
  readonly #found = new Map<readonly Source[], readonly Declaration[]>();
  readonly #anywhere = new Map<string, readonly Declaration[]>();
  readonly #packages = new Map<string, Set<string>>();
  #prefixes: Set<string> | undefined;
  #lastParts: Set<string> | undefined;

  constructor(sources: readonly Source[]) {
    for (const source of sources) {
      for (const row of source.provided) {
        const key = keyOf(source, row[0]);
        if (!this.#rows.get(key)?.push([source, row])) this.#rows.set(key, [[source, row]]);
        if (key === row[0] || row[0] === EXTENDED) continue;
        const folder = posix.dirname(source.file);
        this.#packages.set(folder, (this.#packages.get(folder) ?? new Set<string>()).add(row[0]));
      }
    }
  }

  /** Also if it is only the start of a namespace's name. */
  has(key: string): boolean {
    return this.#allPrefixes().has(key);
  }

  /** False only if the namespace has neither a member nor an inner namespace of this name. */
  mayHold(key: string, name: string): boolean {
    this.#lastParts ??= new Set(Array.from(this.#allPrefixes(), lastPartOf));
    return this.sharing(key, name).length > 0 || this.#lastParts.has(lastPartOf(name));
  }

  /** Whether the language's library has a part of it. */
  isStandard(key: string): boolean {
    return this.#rows.get(key)?.some(([{ file }]) => file === '') ?? false;
  }

  /** The name of the package that an import of this folder gives. */
  packageIn(folder: string): string | undefined {
    const names = [...(this.#packages.get(folder) ?? [])];
    return names.find((name) => name !== 'main' && !name.endsWith('_test'));
  }

  sharing(key: string, name: string): readonly Source[] {
    let table = this.#tables.get(key);
    if (!table) {
      this.#tables.set(key, (table = new Map<string, Source[]>()));
      for (const [source, row] of this.#rows.get(key) ?? [])
        for (const one of row.slice(1)) if (!table.get(one)?.push(source)) table.set(one, [source]);
    }
    return table.get(name) ?? NONE;
  }

  shared(key: string, name: string): readonly Declaration[] {
    return this.#declarations(key, name, (one, source) => {
      const namespace = has(one, Flag.shared) && one.parent ? namespaceOf(one.parent) : undefined;
      return (
        namespace !== undefined && one.kind !== 'namespace' && keyOf(source, namespace) === key
      );
    });
  }

  sharedAnywhere(name: string): readonly Declaration[] {
    const found =
      this.#anywhere.get(name) ??
      [...this.#rows.keys()].flatMap((key) => (key === EXTENDED ? [] : this.shared(key, name)));
    this.#anywhere.set(name, found);
    return found;
  }

  /** The blocks that extend some type of this name. */
  extensions(home: Home, name: string): readonly Declaration[] {
    return this.#declarations(keyOf(home, EXTENDED), name, ({ kind }) => kind === 'extension');
  }

  /** The assignments in a list, to some member of this name. */
  assignments(list: string, name: string): readonly Declaration[] {
    return this.#declarations(list, name, (one) => listOf(one) === list);
  }

  #allPrefixes(): ReadonlySet<string> {
    if (!this.#prefixes) {
      this.#prefixes = new Set();
      for (const name of this.#rows.keys()) {
        for (let end = name.length; end > 0; end = name.lastIndexOf('.', end - 1))
          this.#prefixes.add(name.slice(0, end));
      }
    }
    return this.#prefixes;
  }

  #declarations(
    key: string,
    name: string,
    belongs: (declaration: Declaration, source: Source) => boolean,
  ): readonly Declaration[] {
    const sources = this.sharing(key, name);
    if (sources.length === 0) return NONE;
    const found =
      this.#found.get(sources) ??
      sources.flatMap((source) =>
        source.load().declarations.filter((one) => one.name === name && belongs(one, source)),
      );
    this.#found.set(sources, found);
    return found;
  }
}
