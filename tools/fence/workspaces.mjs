import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export function readJson(...path) {
  return JSON.parse(readFileSync(join(...path), 'utf8'));
}

/** Every project under `root`, with its folder, manifest and Nx tags. */
export function workspacesIn(root) {
  return ['packages', 'apps', 'tools']
    .filter((group) => existsSync(join(root, group)))
    .flatMap((group) => readdirSync(join(root, group)).map((name) => `${group}/${name}`))
    .filter((folder) => existsSync(join(root, folder, 'package.json')))
    .sort()
    .map((folder) => {
      const manifest = readJson(root, folder, 'package.json');
      return { folder, manifest, tags: manifest.nx?.tags ?? [] };
    });
}
