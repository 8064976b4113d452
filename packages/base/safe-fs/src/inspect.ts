import { accessSync, constants, lstatSync, realpathSync, statSync } from 'node:fs';
import { sep } from 'node:path';

export type PathKind = 'file' | 'folder' | 'link' | 'other' | 'missing';

/** `action`'s result, or undefined if the file system refused. */
export function attempt<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** What is at `path`, without following a link there. */
export function kindOf(path: string): PathKind {
  const stats = attempt(() => lstatSync(path, { throwIfNoEntry: false }));
  if (!stats) return 'missing';
  if (stats.isSymbolicLink()) return 'link';
  if (stats.isDirectory()) return 'folder';
  return stats.isFile() ? 'file' : 'other';
}

/** The permission bits of what is at `path`. */
export function modeOf(path: string): number | undefined {
  return attempt(() => lstatSync(path).mode & 0o777);
}

/** Always true on a system that has no user ids. */
export function isOwnedByUser(path: string): boolean {
  return !process.geteuid || attempt(() => lstatSync(path).uid) === process.geteuid();
}

export function realPathOf(path: string): string | undefined {
  return attempt(() => realpathSync.native(path));
}

/** A text that changes whenever the file is written or replaced. */
export function signatureOf(path: string): string | undefined {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
  return stats && `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
}

export function isExecutable(path: string): boolean {
  if (!attempt(() => statSync(path, { throwIfNoEntry: false })?.isFile())) return false;
  return permits(path, constants.X_OK);
}

export function permits(path: string, access: number): boolean {
  try {
    accessSync(path, access);
    return true;
  } catch {
    return false;
  }
}

/** Whether `path` is `folder` or lies below it. Both are absolute and resolved. */
export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}
