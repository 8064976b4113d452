// The symbols of a repository, as remembered steps: read each batch of files, then link its imports.
// Nothing here looks across files. That is left to the question, so an edit costs one parse.
import type { Result } from '@codegenie/errors';
import type { Diagnostic, JsonValue, Part, Steps } from '@codegenie/probe-contract';
import type { LanguageEntry } from '@codegenie/symbols/building';
import { findSources } from '../outlining/find-sources';
import type { Outlined } from '../outlining/job';
import type { Identify } from '../outlining/outline-reader';
import { openOutliner, type Outliner } from '../outlining/outliner';
import type { FileSymbols, SymbolLanguage } from './symbol-language';
import { SYMBOL_LANGUAGES } from './languages';
import { linkBatches } from './link-batches';
import { readBatches, type Counts, type ReadBatch } from './read-batches';
import { NO_ROWS, type Keep } from './rows';
import { setAsideFinder, type Sources } from './set-aside';

export interface SymbolIndex {
  /** To be joined in this order. */
  readonly parts: readonly Part[];
  readonly counts: (Counts & { language: string })[];
  readonly warnings: readonly Diagnostic[];
}

export interface Reading<Kept extends JsonValue> {
  readonly identify: Identify;
  /** Ends the child processes. */
  readonly signal: AbortSignal;
  readonly languages: readonly SymbolLanguage[];
  readonly keep: Keep<Kept>;
}

export interface Read<Kept> {
  readonly libraries: readonly Kept[];
  readonly batches: readonly ReadBatch<Kept>[];
  /** One for each batch. */
  readonly links: readonly Kept[];
}

async function symbolsOfText(
  language: SymbolLanguage,
  text: string,
  outliner: Outliner<FileSymbols>,
): Promise<FileSymbols | undefined> {
  const source = { language, bytes: Buffer.from(text), extension: '', group: '', generated: false };
  const [json = ''] = await outliner.outline([source]);
  const read = JSON.parse(json) as Result<Outlined<FileSymbols>, unknown>;
  return (read.ok && read.value?.outline) || undefined;
}

async function entryOf(
  language: SymbolLanguage,
  outliner: Outliner<FileSymbols>,
): Promise<LanguageEntry> {
  const texts = (await language.loadLibrary?.())?.library ?? [];
  const library = await Promise.all(
    texts.map(async (text) => {
      const symbols = await symbolsOfText(language, text, outliner);
      if (symbols?.brokenLine !== null)
        throw new Error(`the library of ${language.id} cannot be read`);
      return { unit: symbols.unit, provided: symbols.provided };
    }),
  );
  return { language: language.id, rules: language.rules, library };
}

/** A family shares its libraries, so Kotlin needs Java's even where there is no Java. */
async function languageParts<Kept extends JsonValue>(
  steps: Steps,
  used: ReadonlySet<SymbolLanguage>,
  outliner: Outliner<FileSymbols>,
  keep: Keep<Kept>,
): Promise<Kept[]> {
  const families = new Set(Array.from(used, ({ rules }) => rules.family));
  const isNeeded = (one: SymbolLanguage): boolean =>
    used.has(one) ||
    SYMBOL_LANGUAGES.find(
      ({ rules }) => families.has(rules.family) && rules.family === one.rules.family,
    ) === one;
  const parts = SYMBOL_LANGUAGES.filter(isNeeded).map(async (language) => {
    const step = await steps.run({ name: `library ${language.id}` }, async (inner) =>
      keep({ ...NO_ROWS, languages: [await entryOf(language, outliner)] }, inner),
    );
    return step.value;
  });
  return Promise.all(parts);
}

function summed(counts: readonly (readonly [string, Counts])[]): SymbolIndex['counts'] {
  return SYMBOL_LANGUAGES.flatMap(({ id }) => {
    const own = counts.filter(([language]) => language === id);
    const sum = (key: keyof Counts): number => own.reduce((total, [, one]) => total + one[key], 0);
    const row = {
      language: id,
      files: sum('files'),
      definitions: sum('definitions'),
      references: sum('references'),
    };
    return own.length > 0 ? row : [];
  });
}

/**
 * A native parser needs a child even for one file, and that is most of the time after an edit. Where
 * such a file is likely to be the edited one, the child starts while the batches are being compared.
 */
function startEarly(languages: readonly SymbolLanguage[], outliner: Outliner<FileSymbols>): void {
  const native = languages.filter(({ hasNativeParser }) => hasNativeParser);
  // If this fails, so does the first real file, which reports it.
  if (native[0] && native.length > languages.filter(({ rules }) => !rules.isTemplate).length / 2)
    symbolsOfText(native[0], '', outliner).catch(() => undefined);
}

export async function readAll<Kept extends JsonValue>(
  steps: Steps,
  { identify, signal, languages, keep }: Reading<Kept>,
): Promise<Read<Kept>> {
  const sources = await findSources(steps, identify, languages);
  const used = new Set(sources.values());
  const setAsideAt = setAsideFinder(steps.files, [...used]);
  const outliner = openOutliner<FileSymbols>(undefined, 'symbols');
  const close = (): void => outliner.close();
  signal.addEventListener('abort', close);
  try {
    startEarly([...sources.values()], outliner);
    const read = (some: Sources, round: number): Promise<ReadBatch<Kept>[]> =>
      readBatches(steps, some, identify, outliner, keep, round);
    const [libraries, first] = await Promise.all([
      languageParts(steps, used, outliner, keep),
      read(sources, 0),
    ]);
    const earlier: ReadBatch<Kept>[] = [];
    const links: Kept[] = [];
    // Each later round reads what was set aside, but is imported in the one before it.
    for (let round = 0, batches = first; batches.length > 0; round += 1) {
      const linked = await linkBatches(steps, { batches, earlier, round }, keep);
      earlier.push(...batches);
      links.push(...linked.map(({ part }) => part));
      const next = setAsideAt(linked.flatMap(({ aside }) => aside));
      batches = next.size > 0 ? await read(next, round + 1) : [];
    }
    return { libraries, batches: earlier, links };
  } finally {
    signal.removeEventListener('abort', close);
    close();
  }
}

/** `signal` ends the child processes. */
export async function indexSymbols(
  steps: Steps,
  identify: Identify,
  signal: AbortSignal,
): Promise<SymbolIndex> {
  const keep: Keep<Part> = (rows, inner) => inner.seal({ ...rows, gaps: [] });
  const reading = { identify, signal, languages: SYMBOL_LANGUAGES, keep };
  const { libraries, batches, links } = await readAll(steps, reading);
  return {
    parts: [...libraries, ...batches.map(({ part }) => part), ...links],
    counts: summed(batches.flatMap(({ counts }) => counts)),
    warnings: batches.flatMap(({ warnings }) => warnings),
  };
}
