import { makeFolder } from '@codegenie/testing';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { computePluginTreeDigest } from '../src';

export function apiWith(probes: Record<string, string>, prelude = '') {
  const definitions = Object.entries(probes).map(
    ([name, rest]) =>
      `defineProbe({ name: '${name}', schema: z.looseObject({}), run: () => ({}), ${rest} })`,
  );
  return `${prelude}\nexport default ({ defineProbe, z }) => ({ probes: [${definitions.join(',')}] });\n`;
}

export function plugin(name: string, { manifest = '', api = apiWith({ [name]: '' }) } = {}) {
  return {
    [`${name}/plugin.yaml`]: `name: ${name}\nversion: 1.10\n${manifest}\n`,
    [`${name}/api.mjs`]: api,
  };
}

export function digestOf(folder: string) {
  const digest = computePluginTreeDigest(folder);
  if (!digest.ok) throw new Error(digest.problem.kind);
  return digest.value;
}

/** A plugins folder with these files, all locked. */
export function lockedFolder(files: Record<string, string>) {
  const root = makeFolder(files);
  const names = new Set(Object.keys(files).map((path) => path.split('/')[0]));
  const lockPath = join(root, 'PLUGINS.lock');
  writeFileSync(
    lockPath,
    JSON.stringify(
      Object.fromEntries([...names].map((name) => [name, digestOf(join(root, name))])),
    ),
  );
  return { root, lockPath };
}
