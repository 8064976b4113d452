import { ok, type Result } from '@codegenie/errors';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { languageNamed, type Language } from './languages';
import type { PathTraits } from './path-traits';
import { fileNameOf } from './per-folder';
import { cluesOf, readSource, type Source } from './source-reader';

export type IdentifiedFile = Omit<Source, 'language' | 'lines'> & {
  readonly lines: number;
  readonly file: string;
  readonly language: Language;
};

/** Reads one file and applies its overrides. Null if it is binary or in no known language. */
export async function identifyFile(
  files: ProbeFiles,
  path: string,
  traits: PathTraits,
): Promise<Result<IdentifiedFile | null, Diagnostic>> {
  // Not `files.parse`: remembering a result for each file takes longer than reading its batch again.
  const bytes = await files.read(path);
  if (!bytes.ok) return bytes;
  const source = readSource(cluesOf(fileNameOf(path)), bytes.value);
  const language = traits.language ?? languageNamed(source?.language ?? '');
  if (!source || !language) return ok(null);
  const generated = traits.generated ?? source.generated;
  const { bytes: size, manifest } = source;
  return ok({ file: path, language, generated, bytes: size, lines: source.lines(), manifest });
}
