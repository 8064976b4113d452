import { posix } from 'node:path';

/** For a recipe that handles files by their names, in any folder. */
export function named(...names: string[]): (file: string) => boolean {
  return (file) => names.includes(posix.basename(file));
}

export function isBelow(folder: string, file: string): boolean {
  return folder === '.' || file.startsWith(`${folder}/`);
}
