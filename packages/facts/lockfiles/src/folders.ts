import { posix } from 'node:path';

// Folders are relative to the repository, without a trailing slash, and the root is `.`.

export function folderOf(file: string): string {
  return posix.dirname(file);
}

/** `relative` as seen from `folder`, or undefined if that is absolute or leaves the repository. */
export function resolveIn(folder: string, relative: string): string | undefined {
  if (relative.startsWith('/')) return undefined;
  const path = posix.join(folder, relative).replace(/\/$/, '');
  return path === '..' || path.startsWith('../') ? undefined : path;
}

export function fileIn(folder: string, name: string): string {
  return folder === '.' ? name : `${folder}/${name}`;
}

/** The folder itself, then each one above it, ending with `.`. */
export function upwardsFrom(folder: string): string[] {
  const folders = [folder];
  for (let at = folder; at !== '.'; folders.push((at = posix.dirname(at))));
  return folders;
}

/** The way from one folder to a path, such as `../../gradlew`, or `.` if they are the same. */
export function relativeTo(folder: string, path: string): string {
  return posix.relative(`/${folder}`, `/${path}`) || '.';
}

/** Quotes a word for a shell, if it needs it. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
