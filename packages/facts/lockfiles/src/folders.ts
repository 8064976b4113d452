import { posix } from 'node:path';

// Folders are relative to the repository, without a trailing slash, and the root is `.`.

/** Names alone, with no `.`, `..` or empty part. Nearly every path is, and `node:path` is slow to find that out. */
function isNormal(path: string): boolean {
  return !/(?:^|\/)\.{0,2}(?:\/|$)/.test(path);
}

export function folderOf(file: string): string {
  const slash = file.lastIndexOf('/');
  return slash > 0 && slash < file.length - 1 ? file.slice(0, slash) : posix.dirname(file);
}

/** `relative` as seen from `folder`, or undefined if that is absolute or leaves the repository. */
export function resolveIn(folder: string, relative: string): string | undefined {
  if (relative.startsWith('/')) return undefined;
  if (isNormal(relative) && (folder === '.' || isNormal(folder))) return fileIn(folder, relative);
  const path = posix.join(folder, relative).replace(/\/$/, '');
  return path === '..' || path.startsWith('../') ? undefined : path;
}

export function fileIn(folder: string, name: string): string {
  return folder === '.' ? name : `${folder}/${name}`;
}

/** The folder itself, then each one above it, ending with `.`. */
export function upwardsFrom(folder: string): string[] {
  const folders = [folder];
  for (let at = folder; at !== '.'; folders.push((at = folderOf(at))));
  return folders;
}

/** The way from one folder to a path, such as `../../gradlew`, or `.` if they are the same. */
export function relativeTo(folder: string, path: string): string {
  if (folder === '.' && isNormal(path)) return path;
  if (path.startsWith(`${folder}/`) && isNormal(path)) return path.slice(folder.length + 1);
  return posix.relative(`/${folder}`, `/${path}`) || '.';
}

/** Quotes a word for a shell, if it needs it. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
