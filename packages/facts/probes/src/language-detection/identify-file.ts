import { ok, type Result } from '@codegenie/errors';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { languageNamed, type Language } from './languages';
import type { PathTraits } from './path-traits';
import { fileNameOf } from './per-folder';
import { cluesOf, sourceReader, type Source } from './source-reader';

export type IdentifiedFile = Omit<Source, 'language'> & {
  readonly file: string;
  readonly language: Language;
};

/** Reads one file and applies its overrides. Null if it is binary or in no known language. */
export async function identifyFile(
  files: ProbeFiles,
  path: string,
  traits: PathTraits,
): Promise<Result<IdentifiedFile | null, Diagnostic>> {
  const parsed = await files.parse(path, sourceReader(cluesOf(fileNameOf(path))));
  if (!parsed.ok) return parsed;
  const source = parsed.value;
  const language = traits.language ?? languageNamed(source?.language ?? '');
  if (!source || !language) return ok(null);
  return ok({ ...source, file: path, language, generated: traits.generated ?? source.generated });
}
