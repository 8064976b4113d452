// The names that Deno gives to the repository's own files: those of an import map, and of a workspace's members.
import { ok } from '@codegenie/errors';
import { at, entriesOf, parseJsonc, textOf, type Node } from '@codegenie/parsers';
import type { ProbeFiles } from '@codegenie/probe-contract';
import { groupedBy, textReader } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import { foldersAround, isRelative, pathIn } from '../folders';
import type { AliasLookup } from './aliases';
import { DENO_CONFIGS } from './language';
import { bestMatch } from './patterns';
import type { Alias } from './stated-aliases';

type Scope = { folder: string; aliases: Alias[] };
type DenoConfig = { scopes: Scope[]; exports: Alias[]; isWorkspace: boolean };

/** One that leads out of the repository has no target, and still hides those of the maps around it. */
function aliasOf([name, node]: readonly [string, Node | undefined]): Alias {
  const target = textOf(node) ?? '';
  const rest = name.endsWith('/') ? '*' : '';
  return { pattern: name + rest, targets: isRelative(target) ? [target + rest] : [] };
}

const denoReader = textReader<DenoConfig>('deno', (text) => {
  const parsed = parseJsonc(text);
  if (!parsed.ok) return parsed;
  const root = parsed.value;
  const name = textOf(at(root, 'name'));
  const exported = at(root, 'exports');
  const entries = exported?.kind === 'map' ? entriesOf(exported) : [['.', exported] as const];
  const maps = [...entriesOf(at(root, 'scopes')), ['./', at(root, 'imports')] as const];
  return ok({
    scopes: maps
      .filter(([folder]) => isRelative(folder))
      .map(([folder, map]) => ({ folder, aliases: entriesOf(map).map(aliasOf) })),
    exports: entries.flatMap(([path, node]) =>
      name === undefined ? [] : aliasOf([name + path.slice(1), node]),
    ),
    isWorkspace: at(root, 'workspace') !== undefined,
  });
});

/** A config that cannot be read is reported with the packages. */
export async function readDenoAliases(
  files: ProbeFiles,
): Promise<(file: string) => AliasLookup | undefined> {
  const configs = new Map<string, DenoConfig>();
  for (const file of files.list(DENO_CONFIGS)) {
    const read = await files.parse(file, denoReader);
    if (read.ok) configs.set(posix.dirname(file), read.value);
  }
  const tables = [...configs].flatMap(([base, { scopes, exports }]) => {
    const around = foldersAround(pathIn(base, 'deno.json'));
    const workspace = around.find((folder) => configs.get(folder)?.isWorkspace) ?? base;
    const homeOf = (folder: string): string => posix.join(base, folder, '.').replace(/\/$/, '');
    return [
      ...scopes.map(({ folder, aliases }) => ({ home: homeOf(folder), base, aliases })),
      { home: workspace, base, aliases: exports },
    ];
  });
  const byHome = groupedBy(tables, ({ home }) => home);
  const hasManifest = (folder: string): boolean =>
    configs.has(folder) || files.has(pathIn(folder, 'package.json'));
  return (file) => {
    const around = configs.size > 0 ? foldersAround(file) : [];
    // An npm package below a Deno project has rules of its own.
    if (!configs.has(around.find(hasManifest) ?? '')) return undefined;
    const nearestFirst = around.flatMap((folder) => byHome.get(folder) ?? []);
    return (specifier) => {
      for (const { base, aliases } of nearestFirst) {
        const match = bestMatch(aliases, specifier);
        if (match) return match.targets.map((target) => pathIn(base, match.fill(target)));
      }
      return [];
    };
  };
}
