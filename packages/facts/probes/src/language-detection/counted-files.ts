import { compileGlobs } from '@codegenie/path-patterns';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { identifyFile, type IdentifiedFile } from './identify-file';
import { MAYBE_CODE } from './inputs';
import { isCode, languagesWithExtension } from './languages';
import type { PathTraits } from './path-traits';
import { fileNameOf } from './per-folder';
import { cluesOf } from './source-reader';

/** `unknown` is a name that says nothing, on a file that may still have a shebang. */
type Prospect = 'ruled_out' | 'unknown' | 'likely';

const mayBeCode = compileGlobs(MAYBE_CODE);

function prospectOf(path: string, traits: PathTraits): Prospect {
  const { generated, detectable, language } = traits;
  if (generated || detectable === false) return 'ruled_out';
  if (language) return detectable || isCode(language) ? 'likely' : 'ruled_out';
  const { named, extension } = cluesOf(fileNameOf(path));
  const candidates = named ? [named] : languagesWithExtension(extension);
  if (candidates.length === 0) return mayBeCode(path) ? 'unknown' : 'ruled_out';
  // GCC's machine descriptions also end in `.md`, but are not worth reading all Markdown for.
  return detectable || (extension !== '.md' && candidates.some(isCode)) ? 'likely' : 'ruled_out';
}

/** Those of these files that count towards the totals. */
export async function findCountedFiles(
  files: ProbeFiles,
  paths: readonly string[],
  traitsOf: (path: string) => PathTraits | undefined,
): Promise<{ counted: IdentifiedFile[]; warnings: Diagnostic[] }> {
  const counted: IdentifiedFile[] = [];
  const warnings: Diagnostic[] = [];
  for (const path of paths) {
    const traits = traitsOf(path);
    if (!traits) continue;
    const prospect = prospectOf(path, traits);
    if (prospect === 'ruled_out') continue;
    // An override can bring in a file whose content was not declared.
    await files.follow(path);
    const identified = await identifyFile(files, path, traits);
    if (!identified.ok) {
      if (prospect === 'likely') warnings.push(identified.problem);
      continue;
    }
    const file = identified.value;
    if (file && !file.generated && (traits.detectable ?? isCode(file.language))) counted.push(file);
  }
  return { counted, warnings };
}
