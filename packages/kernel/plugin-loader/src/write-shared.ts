import { CodegenieError } from '@codegenie/errors';
import { writeFileAtomically } from '@codegenie/safe-fs';

/** Plugins and their lock are meant to be committed and shared, and hold nothing private. */
const SHARED_FILE_MODE = 0o644;

/** Writes a file of the plugins folder. That is moved by `--plugins`, so a failure names that option. */
export function writeShared(path: string, text: string): void {
  try {
    writeFileAtomically(path, text, SHARED_FILE_MODE);
  } catch (cause) {
    if (!(cause instanceof CodegenieError)) throw cause;
    const hint = cause.hint.replace('--out', '--plugins');
    throw new CodegenieError(cause.code, cause.message, hint, { cause });
  }
}
