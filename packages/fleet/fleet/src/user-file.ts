import { CodegenieError } from '@codegenie/errors';
import { readFile, realPathOf } from '@codegenie/safe-fs';

const MAX_BYTES = 16 * 2 ** 20;

/** A file that the user keeps, which may be a link into their dotfiles. Undefined if there is none. */
export function readUserFile(path: string): Buffer | undefined {
  const read = readFile(realPathOf(path) ?? path, MAX_BYTES);
  if (read.ok) return read.value;
  if (read.problem === 'missing') return undefined;
  throw new CodegenieError(
    'CONFIG_UNREADABLE',
    `${path} cannot be read (${read.problem.replaceAll('_', ' ')})`,
    'it must be a readable file of at most 16 MB',
  );
}
