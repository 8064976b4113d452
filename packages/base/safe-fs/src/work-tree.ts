import { dirname, join } from 'node:path';
import { kindOf } from './inspect';

/** The folders above this one in its git work tree, nearest first. There are none at the top, or outside one. */
export function foldersUpToTop(root: string): string[] {
  const folders: string[] = [];
  for (let folder = root; kindOf(join(folder, '.git')) === 'missing'; folders.push(folder)) {
    if (folder === dirname(folder)) return [];
    folder = dirname(folder);
  }
  return folders;
}
