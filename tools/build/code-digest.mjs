import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { packageFoldersIn } from './package-folders.mjs';

function closureOf(workspace, name, found = new Set()) {
  const folder = packageFoldersIn(workspace).find((one) => one.endsWith(`/${name}`));
  if (found.has(folder)) return found;
  found.add(folder);
  const manifest = JSON.parse(readFileSync(join(workspace, folder, 'package.json'), 'utf8'));
  for (const dependency of Object.keys(manifest.dependencies ?? {})) {
    if (dependency.startsWith('@codegenie/')) closureOf(workspace, dependency.split('/')[1], found);
  }
  return found;
}

/**
 * A digest of all code that can shape a built-in probe's result: the sources of `gather` and of
 * what it depends on, and the lockfile. It is in every cache key, so an upgrade never serves old facts.
 */
export function codeDigest(workspace) {
  const sources = [...closureOf(workspace, 'gather')].flatMap((home) => {
    const folder = join(home, 'src');
    return readdirSync(join(workspace, folder), { recursive: true }).map((file) =>
      join(folder, file),
    );
  });
  const hash = createHash('sha256');
  for (const file of ['package-lock.json', ...sources.sort()]) {
    if (!statSync(join(workspace, file)).isFile()) continue;
    const content = readFileSync(join(workspace, file));
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  return `sha256:${hash.digest('hex')}`;
}
