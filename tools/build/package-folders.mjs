import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** The folders directly in `parent`, relative to `root`. */
export function foldersIn(root, parent) {
  if (!existsSync(join(root, parent))) return [];
  return readdirSync(join(root, parent), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => `${parent}/${name}`);
}

/** Each `packages/<layer>/<name>`, relative to `root`. */
export function packageFoldersIn(root) {
  return foldersIn(root, 'packages').flatMap((layer) => foldersIn(root, layer));
}
