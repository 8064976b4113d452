import { err, ok, type Result } from '@codegenie/errors';
import { kindOf, listFolder, realPathOf } from '@codegenie/safe-fs';
import { join, resolve } from 'node:path';
import { readManifest, type Manifest } from './manifest';
import type { PluginRejected } from './rejection';

export type DiscoveredPlugin = Manifest & { readonly folder: string };

function findExtendsFault(plugins: readonly Manifest[]): PluginRejected | undefined {
  const byName = new Map(plugins.map((plugin) => [plugin.name, plugin]));
  const sound = new Set<string>();
  function visit(
    { name, extends: parents }: Manifest,
    trail: readonly string[],
  ): PluginRejected | undefined {
    if (sound.has(name)) return undefined;
    if (trail.includes(name))
      return { kind: 'CircularExtends', cycle: [...trail.slice(trail.indexOf(name)), name] };
    for (const parentName of parents) {
      const parent = byName.get(parentName);
      const fault = parent
        ? visit(parent, [...trail, name])
        : ({ kind: 'MissingExtends', plugin: name, extends: parentName } as const);
      if (fault) return fault;
    }
    sound.add(name);
    return undefined;
  }
  return plugins.reduce<PluginRejected | undefined>(
    (fault, plugin) => fault ?? visit(plugin, []),
    undefined,
  );
}

export function checkExtends<Plugin extends Manifest>(
  plugins: readonly Plugin[],
): Result<readonly Plugin[], PluginRejected> {
  const fault = findExtendsFault(plugins);
  return fault ? err(fault) : ok(plugins);
}

/** Every folder in `root` that is not hidden is a plugin. Files beside them, such as a README, are not. */
export async function discoverPlugins(
  root: string,
): Promise<Result<DiscoveredPlugin[], PluginRejected>> {
  const realRoot = realPathOf(root) ?? resolve(root);
  const entries = kindOf(realRoot) === 'missing' ? [] : listFolder(realRoot);
  if (!entries)
    return err({
      kind: 'UnreadablePlugin',
      plugin: '.',
      file: root,
      reason: 'is not a readable folder',
    });
  const plugins: DiscoveredPlugin[] = [];
  for (const { name, kind } of entries.filter((entry) => !entry.name.startsWith('.'))) {
    const folder = join(realRoot, name);
    if (kind === 'link' && kindOf(realPathOf(folder) ?? folder) === 'folder')
      return err({ kind: 'SymlinkEscape', plugin: name, link: name });
    if (kind !== 'folder') continue;
    const manifest = await readManifest(folder);
    if (!manifest.ok) return manifest;
    plugins.push({ ...manifest.value, folder });
  }
  return ok(plugins);
}
