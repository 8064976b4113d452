// Folders have no trailing slash, and the root is `.`.
import { posix } from 'node:path';

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export function parentOf(path: string): string {
  const slash = path.lastIndexOf('/');
  return slash <= 0 ? '.' : path.slice(0, slash);
}

export function joined(folder: string, path: string): string {
  return posix.join(folder, path).replace(/\/$/, '');
}

export function isWithin(folder: string, path: string): boolean {
  return folder === '.' || path === folder || path.startsWith(`${folder}/`);
}

/** A path as seen from a folder that holds it. */
export function below(folder: string, path: string): string {
  return folder === '.' ? path : path.slice(folder.length + 1);
}

/** Each folder that holds the path, the nearest first. */
export function foldersAbove(path: string): string[] {
  const folders = [parentOf(path)];
  for (let folder = parentOf(path); folder !== '.';) folders.push((folder = parentOf(folder)));
  return folders;
}
