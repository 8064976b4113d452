import { posix } from 'node:path';

/** An empty segment, `.` or `..`. */
const UNTIDY = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** `relative` as seen from `folder`. The root is `.`, and what lies outside it starts with `..`. */
export function pathIn(folder: string, relative: string): string {
  const tail = relative.startsWith('./') ? relative.slice(2) : relative;
  const joined = folder === '.' ? tail : `${folder}/${tail}`;
  if (!UNTIDY.test(joined)) return joined;
  const path = posix.join(folder, relative);
  return path.endsWith('/') ? path.slice(0, -1) : path;
}

/** The folders around a file, nearest first, ending with `.`. */
export function foldersAround(file: string): string[] {
  const folders: string[] = [];
  for (let end = file.lastIndexOf('/'); end > 0; end = file.lastIndexOf('/', end - 1))
    folders.push(file.slice(0, end));
  folders.push('.');
  return folders;
}

export function isRelative(specifier: string): boolean {
  return /^\.\.?(?:\/|$)/.test(specifier);
}
