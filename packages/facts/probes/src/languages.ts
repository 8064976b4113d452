// An entry point of its own, since it loads the table of all languages.
import { isCode, languagesWithExtension } from './language-detection/languages';
import { knownExtensionOf } from './language-detection/languages';

/** The languages that a file of this name may be counted under. Only its content can tell them apart. */
export function languagesNamedBy(fileName: string): string[] {
  const extension = knownExtensionOf(fileName);
  // GCC's machine descriptions also end in `.md`.
  const candidates = extension === '.md' ? [] : languagesWithExtension(extension);
  return candidates.filter(isCode).map(({ group }) => group);
}
