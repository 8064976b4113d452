// The first step, over each batch of files: their symbols, read and sealed.
import type { Diagnostic, JsonValue, ProbeFiles, Steps } from '@codegenie/probe-contract';
import { batchesOf } from '@codegenie/probe-kit';
import { filterOf, type FileEntry } from '@codegenie/symbols/building';
import { sourceFile, sourceReader, type Identify } from '../outlining/outline-reader';
import type { Outliner } from '../outlining/outliner';
import { NO_ROWS, type Keep, type Rows } from './rows';
import type { FileSymbols, SymbolLanguage } from './symbol-language';

/** Enough to keep every child busy, and few enough that their results do not pile up. */
const FILES_AT_ONCE = 256;

export type Counts = { files: number; definitions: number; references: number };

/** What linking needs of a file. */
export type Importer = { file: string; language: string; specifiers: string[]; shared: JsonValue };

type BatchValue<Kept> = {
  part: Kept;
  /** For each row of the part. Null if its language has no linker. */
  importers: (Importer | null)[];
  counts: [language: string, Counts][];
  warnings: Diagnostic[];
};

export type ReadBatch<Kept> = BatchValue<Kept> & {
  readonly name: string;
  /** Changes with its files' symbols. */
  readonly digest: string;
};

interface Read {
  readonly file: string;
  readonly language: SymbolLanguage;
  readonly symbols: FileSymbols;
}

/** An edit seals its batch again, and every question looks at each batch. This keeps both costs low. */
function batchSizeFor(files: number): number {
  if (files < 500) return 8;
  return files < 5000 ? 32 : 64;
}

/** A NUL in a string makes a file look binary. It is still code, unless it is a video with the extension `.ts`. */
function orByName(identify: Identify, { names: [group = ''], rules }: SymbolLanguage): Identify {
  const byName = { group, generated: false, lines: (): number => 1 };
  // A template counts as HTML, or as the language around it.
  if (rules.isTemplate) return () => ({ dialect: '', of: () => byName });
  return (name) => {
    const identifier = identify(name);
    const fallback = /\.m?ts$/.test(name) ? undefined : byName;
    return { dialect: identifier.dialect, of: (bytes) => identifier.of(bytes) ?? fallback };
  };
}

function warningsOf({ file, symbols: { brokenLine } }: Read): Diagnostic[] {
  const message = 'a part of the code cannot be parsed';
  return brokenLine === null ? [] : [{ code: 'PARTLY_PARSED', message, file, line: brokenLine }];
}

function countsOf(all: readonly Read[]): [string, Counts][] {
  const counts = new Map<string, Counts>();
  for (const { language, symbols } of all) {
    const sum = counts.get(language.id) ?? { files: 0, definitions: 0, references: 0 };
    counts.set(language.id, {
      files: sum.files + 1,
      definitions: sum.definitions + symbols.descriptions.length / 2,
      references: sum.references + symbols.references,
    });
  }
  return [...counts];
}

function rowsOf(all: readonly Read[], listed: ProbeFiles): Rows {
  const files = all.map(({ file, language, symbols }): FileEntry => ({
    file,
    language: language.id,
    role: listed.roleOf(file),
    provided: symbols.provided,
  }));
  const names = filterOf(new Set(all.flatMap(({ symbols }) => symbols.unit.names.flat())));
  return {
    ...NO_ROWS,
    batches: all.length > 0 ? [{ files, names }] : [],
    names: all.map(({ symbols }) => symbols.unit.names),
    code: all.map(({ symbols }) => symbols.unit.code),
    descriptions: all.map(({ symbols }) => symbols.descriptions),
  };
}

/** `round` tells these batches from those of another call. */
export async function readBatches<Kept extends JsonValue>(
  steps: Steps,
  sources: ReadonlyMap<string, SymbolLanguage>,
  identify: Identify,
  outliner: Outliner<FileSymbols>,
  keep: Keep<Kept>,
  round: number,
): Promise<ReadBatch<Kept>[]> {
  const reader = sourceReader(outliner);

  async function readBatch(inner: Steps, paths: readonly string[]): Promise<BatchValue<Kept>> {
    const listed = paths.flatMap((file) => {
      const language = sources.get(file);
      return language ? { file, language } : [];
    });
    const results = await inner.parseAll(
      listed.map(({ file, language }) => sourceFile(language, file, orByName(identify, language))),
      reader,
    );
    const all = listed.flatMap(({ file, language }, at): Read | [] => {
      const read = results[at];
      const symbols = read?.ok && read.value?.outline;
      return symbols ? { file, language, symbols } : [];
    });
    return {
      part: keep(rowsOf(all, inner.files), inner),
      importers: all.map(({ file, language, symbols: { specifiers, shared } }) =>
        language.loadLinking ? { file, language: language.id, specifiers, shared } : null,
      ),
      counts: countsOf(all),
      warnings: [
        ...results.flatMap((one) => (one.ok ? [] : one.problem)),
        ...all.flatMap(warningsOf),
      ],
    };
  }

  const queue = batchesOf([...sources.keys()], batchSizeFor(sources.size)).entries();
  const done: ReadBatch<Kept>[] = [];
  async function work(): Promise<void> {
    for (const [at, { name: end, paths }] of queue) {
      const name = `${round} ${end}`;
      const { value, digest } = await steps.run({ name: `read ${name}`, paths }, (inner) =>
        readBatch(inner, paths),
      );
      done[at] = { ...value, name, digest };
    }
  }
  await Promise.all(Array.from({ length: FILES_AT_ONCE / batchSizeFor(sources.size) }, work));
  return done;
}
