// The names that Deno gives to the repository's own files: those of an import map, and of a workspace's members.
import { ok } from '@codegenie/errors';
import { at, entriesOf, parseJsonc, textOf } from '@codegenie/parsers';
import type { ProbeFiles } from '@codegenie/probe-contract';
import { textReader } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import { foldersAround, isRelative } from '../folders';
import { DENO_CONFIGS } from './language';
import type { Alias } from './stated-aliases';

type DenoConfig = { imports: Alias[]; exports: Alias[]; isWorkspace: boolean };

/** They hold for the files in `home`, and their targets are relative to `base`. */
export interface PlacedAliases {
  readonly home: string;
  readonly base: string;
  readonly aliases: readonly Alias[];
}

function aliasOf(name: string, target: string | undefined): Alias | [] {
  if (target === undefined || !isRelative(target)) return [];
  const rest = name.endsWith('/') ? '*' : '';
  return { pattern: name + rest, targets: [target + rest] };
}

const denoReader = textReader<DenoConfig>('deno', (text) => {
  const parsed = parseJsonc(text);
  if (!parsed.ok) return parsed;
  const root = parsed.value;
  const name = textOf(at(root, 'name'));
  const exported = at(root, 'exports');
  const entries = exported?.kind === 'map' ? entriesOf(exported) : [['.', exported] as const];
  return ok({
    imports: entriesOf(at(root, 'imports')).flatMap(([key, node]) => aliasOf(key, textOf(node))),
    exports: entries.flatMap(([path, node]) =>
      name === undefined ? [] : aliasOf(name + path.slice(1), textOf(node)),
    ),
    isWorkspace: at(root, 'workspace') !== undefined,
  });
});

/** A config that cannot be read is reported with the packages. */
export async function readDenoAliases(files: ProbeFiles): Promise<PlacedAliases[]> {
  const configs = new Map<string, DenoConfig>();
  for (const file of files.list(DENO_CONFIGS)) {
    const read = await files.parse(file, denoReader);
    if (read.ok) configs.set(posix.dirname(file), read.value);
  }
  return [...configs].flatMap(([base, { imports, exports }]) => {
    const around = foldersAround(posix.join(base, 'deno.json'));
    const workspace = around.find((folder) => configs.get(folder)?.isWorkspace) ?? base;
    return [
      { home: base, base, aliases: imports },
      { home: workspace, base, aliases: exports },
    ];
  });
}
