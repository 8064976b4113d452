// Rows like the code map's, for the languages that only have a reader of symbols.
import { compareText, forgetfulSteps } from '@codegenie/probe-contract';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { openSymbols, type Dependency, type StoredSymbols } from '@codegenie/symbols';
import type { FileRow, ImportRow } from '../facts';
import type { Identify } from '../outlining/outline-reader';
import { indexSymbols } from './index-symbols';
import type { SymbolLanguage } from './symbol-language';
import { UNMAPPED_LANGUAGES } from './languages';

export interface SymbolImports {
  readonly files: FileRow[];
  readonly imports: ImportRow[];
  /** Names from outside that no import explains. One counts only if a package goes by it. */
  readonly mentions: ImportRow[];
  readonly warnings: readonly Diagnostic[];
}

type Lists = Pick<StoredSymbols, 'languages' | 'batches'> & Record<string, readonly unknown[]>;

function storedOf(lists: Lists): StoredSymbols {
  const { languages, batches } = lists;
  let end = 0;
  const ranges = batches.map(({ files }) => [end, (end += files.length)] as const);
  return {
    languages,
    batches,
    rowsOf: (list, batch) =>
      lists[list]?.slice(...(ranges[batch] ?? [0, 0])).map((row) => JSON.stringify(row)) ?? [],
  };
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

/** Each file's symbols are remembered by its content, so after an edit only the resolving is done again. */
export async function importsBySymbols(
  files: ProbeFiles,
  identify: Identify,
  signal: AbortSignal,
): Promise<SymbolImports> {
  const steps = forgetfulSteps(files);
  const { parts, warnings } = await indexSymbols(steps, identify, signal, UNMAPPED_LANGUAGES);
  const empty = { languages: [], batches: [] };
  const stored = storedOf({ ...empty, ...(parts.length > 0 && steps.join(parts)) });
  const symbols = openSymbols(stored);
  const entries = stored.batches.flatMap((batch) => batch.files);
  const languages = new Map(
    entries.map(({ file, language }) => [
      file,
      UNMAPPED_LANGUAGES.find(({ id }) => id === language),
    ]),
  );
  const all = symbols.dependencies().sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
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
    // The names in what could not be parsed are still followed.
    warnings: warnings.filter(({ code }) => code !== 'PARTLY_PARSED'),
  };
}
