import { isExecutable, isInside, realPathOf } from '@codegenie/safe-fs';
import { delimiter, isAbsolute, join } from 'node:path';

/**
 * The absolute path of a program on PATH. One inside `untrustedRoot` is passed over: npm, direnv
 * and virtual environments all put a repository's own folders on PATH.
 */
export function findProgram(name: string, untrustedRoot: string): string | undefined {
  const isTrusted = (path: string): boolean => !isInside(untrustedRoot, realPathOf(path) ?? path);
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => ({ folder, path: join(folder, name) }))
    .find(({ folder, path }) => isExecutable(path) && isTrusted(folder) && isTrusted(path))?.path;
}
