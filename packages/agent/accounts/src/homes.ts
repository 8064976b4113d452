// A keyring or Keychain files a login under its home's path, so a home is never renamed. A second
// login gets a second home at a path that it can keep, and everything else moves to it.
import { CodegenieError } from '@codegenie/errors';
import { kindOf, listFolder, realPathOf } from '@codegenie/safe-fs';
import { mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

export const SQLITE_FILE = /\.sqlite(?:-wal|-shm|-journal)?$/;

export function isFolder(path: string): boolean {
  return kindOf(realPathOf(path) ?? '') === 'folder';
}

export function namesIn(folder: string): string[] {
  return (listFolder(folder) ?? []).map(({ name }) => name);
}

/** Links are unlinked, and never followed. */
export function erase(path: string): void {
  rmSync(path, { recursive: true, force: true });
}

/** The registry can be edited to name any folder, such as `~/.codex`. */
export function requireOurs(home: string, usualPath: string): void {
  const parentOf = (path: string): string => realPathOf(dirname(path)) ?? dirname(path);
  if (parentOf(home) === parentOf(usualPath)) return;
  throw new CodegenieError(
    'OUTPUT_NOT_OURS',
    `${home} is not a home that codegenie made`,
    "change it by hand, or with the vendor's CLI",
  );
}

export function makeHome(path: string): void {
  if (kindOf(path) === 'link') erase(path);
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** No slug has a `+`, so this is nobody else's home. */
export function makeSuccessor(
  usualPath: string,
  home: string,
  settings: readonly string[],
): string {
  mkdirSync(dirname(usualPath), { recursive: true, mode: 0o700 });
  const successor = mkdtempSync(`${usualPath}+`);
  for (const name of settings.filter((one) => kindOf(join(home, one)) !== 'missing'))
    symlinkSync(join(home, name), join(successor, name));
  return successor;
}

/**
 * Moves all but the `login` files to the successor, or moves nothing, and returns how to move them back.
 * The `outdated` ones arrive with `.previous` after their names.
 */
export function handOver(
  home: string,
  successor: string,
  login: readonly string[],
  outdated: readonly string[],
): () => void {
  const placeOf = (name: string): string =>
    join(successor, outdated.includes(name) ? `${name}.previous` : name);
  const moved: string[] = [];
  const undo = (): void => moved.forEach((name) => renameSync(placeOf(name), join(home, name)));
  // The successor's own write-ahead log would corrupt a database that moved in beside it.
  for (const name of namesIn(successor).filter((one) => SQLITE_FILE.test(one)))
    erase(join(successor, name));
  try {
    for (const name of namesIn(home)
      .filter((one) => !login.includes(one))
      .sort()
      .reverse()) {
      erase(placeOf(name));
      renameSync(join(home, name), placeOf(name));
      moved.push(name);
    }
  } catch (error) {
    undo();
    throw error;
  }
  return undo;
}

/** Both tools record absolute paths into their home, which a link keeps true. */
export function retire(home: string, successor: string): void {
  erase(home);
  symlinkSync(successor, home);
}

/** Removes the links that `retire` left, once they lead nowhere. */
export function eraseDeadLinks(usualPath: string): void {
  const folder = dirname(usualPath);
  const slug = basename(usualPath);
  for (const name of namesIn(folder).filter((one) => one.split('+')[0] === slug))
    if (kindOf(join(folder, name)) === 'link' && !realPathOf(join(folder, name)))
      erase(join(folder, name));
}
