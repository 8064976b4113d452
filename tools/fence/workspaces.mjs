import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { foldersIn, packageFoldersIn } from '../build/package-folders.mjs';

export function readJson(...path) {
  return JSON.parse(readFileSync(join(...path), 'utf8'));
}

/** Every project under `root`, with its folder, manifest and Nx tags. */
export function workspacesIn(root) {
  return [...packageFoldersIn(root), ...foldersIn(root, 'apps'), ...foldersIn(root, 'tools')]
    .filter((folder) => existsSync(join(root, folder, 'package.json')))
    .sort()
    .map((folder) => {
      const manifest = readJson(root, folder, 'package.json');
      return { folder, manifest, tags: manifest.nx?.tags ?? [] };
    });
}
