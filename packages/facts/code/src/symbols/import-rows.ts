// Rows like the code map's, for the languages that only have a reader of symbols. They take every name
// to be resolved. So after an edit that leaves its file's surface as it was, only its own batch is.
import { identityDigest } from '@codegenie/hashing';
import type { Diagnostic, Part, Steps } from '@codegenie/probe-contract';
import { openSymbols, type Dependency, type Symbols } from '@codegenie/symbols';
import type { FileEntry } from '@codegenie/symbols/building';
import type { FileRow, ImportRow } from '../facts';
import type { Identify } from '../outlining/outline-reader';
import { readAll, type Read } from './index-symbols';
import { UNMAPPED_LANGUAGES } from './languages';
import type { Rows } from './rows';
import type { SymbolLanguage } from './symbol-language';

export interface SymbolImports {
  /** Of `files`, `imports` and `mentions`. The last are names from outside that no import explains. */
  readonly parts: readonly Part[];
  readonly counts: { readonly files: number; readonly imports: number };
  readonly warnings: readonly Diagnostic[];
}

type ImportLists = { files: FileRow[]; imports: ImportRow[]; mentions: ImportRow[] };

function symbolsIn({ libraries, batches, links }: Read<Rows>): Symbols {
  const filled = batches.flatMap(({ part }, at) =>
    part.batches.length > 0 ? { ...part, links: links[at]?.links ?? [] } : [],
  );
  return openSymbols({
    languages: libraries.flatMap(({ languages }) => languages),
    batches: filled.flatMap((rows) => rows.batches),
    rowsOf: (list, batch) => filled[batch]?.[list].map((row) => JSON.stringify(row)) ?? [],
  });
}

function rowOf(
  { kind, name, ...place }: Dependency,
  language: SymbolLanguage | undefined,
): ImportRow {
  const { file, line, target } = place;
  if (kind === 'import')
    return {
      file,
      line,
      specifier: name,
      kind: name === null ? 'dynamic' : 'static',
      target,
      package: place.package,
    };
  const specifier = name?.replaceAll('.', language?.separator ?? '.') ?? null;
  const root = kind === 'use' ? null : (name?.split('.', 1)[0] ?? null);
  return {
    file,
    line,
    specifier,
    kind: 'static',
    target,
    package: root,
    ...(kind !== 'open' && { implicit: true }),
  };
}

function listsOf(symbols: Symbols, entries: readonly FileEntry[]): ImportLists {
  const languages = new Map(
    entries.map(({ file, language }) => [
      file,
      UNMAPPED_LANGUAGES.find(({ id }) => id === language),
    ]),
  );
  const all = symbols.dependenciesOf([...languages.keys()]);
  const rowsOf = (areMentions: boolean): ImportRow[] =>
    all
      .filter(({ kind }) => (kind === 'mention') === areMentions)
      .map((one) => rowOf(one, languages.get(one.file)));
  return {
    files: entries.map(({ file, language, role }) => ({
      file,
      language: /\.c$/.test(file) ? 'c' : (languages.get(file)?.names[0] ?? language),
      role,
      generated: false,
      rank: 0,
      exports: symbols.exportedBy(file).map(({ name, kind, line }) => ({ name, kind, line })),
    })),
    imports: rowsOf(false),
    mentions: rowsOf(true),
  };
}

export async function importsBySymbols(
  steps: Steps,
  identify: Identify,
  signal: AbortSignal,
): Promise<SymbolImports> {
  const keep = (rows: Rows): Rows => ({ ...rows, descriptions: [] });
  const read = await readAll(steps, { identify, signal, languages: UNMAPPED_LANGUAGES, keep });
  const symbols = symbolsIn(read);
  const batches = read.batches.map(({ name, digest, part }, at) => ({
    name,
    entries: part.batches.flatMap(({ files }) => files),
    own: [digest, read.links[at]?.links ?? []],
  }));
  const surfaces: string[] = [];
  for (const { name, entries, own } of batches) {
    const { value } = await steps.run({ name: `surface ${name}`, given: own }, () => {
      const surface = symbols.surfaceOf(entries.map(({ file }) => file));
      return Promise.resolve(identityDigest(JSON.stringify(surface)));
    });
    surfaces.push(value);
  }
  const basis = identityDigest(surfaces.join());
  const parts: Part[] = [];
  const counts = { files: 0, imports: 0 };
  for (const { name, entries, own } of batches) {
    const { value } = await steps.run({ name: `depend ${name}`, given: [basis, own] }, (inner) => {
      const lists = listsOf(symbols, entries);
      return Promise.resolve({ part: inner.seal(lists), imports: lists.imports.length });
    });
    parts.push(value.part);
    counts.files += entries.length;
    counts.imports += value.imports;
  }
  const warnings = read.batches.flatMap((batch) => batch.warnings);
  // The names in what could not be parsed are still followed.
  return { parts, counts, warnings: warnings.filter(({ code }) => code !== 'PARTLY_PARSED') };
}
