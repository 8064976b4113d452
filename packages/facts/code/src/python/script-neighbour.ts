import { posix } from 'node:path';
import { pathIn } from '../folders';
import { STANDARD_LIBRARY } from './standard-library';

/** The file that an import of a package loads instead, if its importer lies in a package but is run as a script. */
export function scriptNeighbour(
  name: string,
  importer: string,
  files: { has(path: string): boolean },
): string | undefined {
  if (STANDARD_LIBRARY.has(name)) return undefined;
  const beside = pathIn(posix.dirname(importer), `${name}.py`);
  return beside !== importer && files.has(beside) ? beside : undefined;
}
