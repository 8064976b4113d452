import { isExecutable, isInside, realPathOf } from '@codegenie/safe-fs';
import { delimiter, isAbsolute, join, resolve } from 'node:path';

function isOutside(untrustedRoot: string, path: string): boolean {
  return ![resolve(path), realPathOf(path) ?? path].some((form) => isInside(untrustedRoot, form));
}

/**
 * PATH without relative folders and those inside `untrustedRoot`: npm, direnv and virtual
 * environments all put a repository's own folders on it.
 */
export function trustedFolders(untrustedRoot: string): string[] {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && isOutside(untrustedRoot, folder));
}

/** The absolute path of a program on PATH. One inside `untrustedRoot` is passed over. */
export function findProgram(name: string, untrustedRoot: string): string | undefined {
  return trustedFolders(untrustedRoot)
    .map((folder) => join(folder, name))
    .find((path) => isExecutable(path) && isOutside(untrustedRoot, path));
}
