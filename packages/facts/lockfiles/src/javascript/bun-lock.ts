import { ok } from '@codegenie/errors';
import {
  at,
  entriesOf,
  itemsOf,
  keysOf,
  parseJsonc,
  textOf,
  textsOf,
  type Node,
} from '@codegenie/parsers';
import { pinnedVersion } from '@codegenie/versions';
import { badShape, textFormat, unknownVersion } from '../format';
import { LOCKS } from './files';
import { hasOnePlatform, usesAddonTool } from './native';
import { integrityOf, sourceOf } from './origin';
import { namesIn } from './overrides';
import { folderIn, splitName } from './specifier';
import type { TreeEntry } from './tree';

function memberFolder(tuple: Node | undefined): string | undefined {
  const [, source] = splitName(textOf(at(tuple, 0)) ?? '');
  if (source === 'root:') return '.';
  return source.startsWith('workspace:') ? source.slice('workspace:'.length) || '.' : undefined;
}

/** A key is a path of names, and what lies under a member's name is in that member's folder. */
function pathOf(key: string, packages: Node | undefined): string {
  const [first = '', ...rest] = namesIn(key);
  const folder = rest.length > 0 ? memberFolder(at(packages, first)) : undefined;
  return [folder ?? `node_modules/${first}`, ...rest].join('/node_modules/');
}

/** The tuple starts with `name@source`. Where its details are depends on the kind of source. */
function fromTuple(path: string, tuple: Node): TreeEntry | [] {
  const [name, source] = splitName(textOf(at(tuple, 0)) ?? '');
  if (name === '') return [];
  const details = itemsOf(tuple).find((item) => item.kind === 'map');
  const folder = memberFolder(tuple) ?? folderIn(source);
  const optionalPeers = new Set(textsOf(at(details, 'optionalPeers')));
  const peers = keysOf(at(details, 'peerDependencies'));
  const needs = keysOf(at(details, 'dependencies'));
  const optional = keysOf(at(details, 'optionalDependencies'));
  return {
    path,
    name,
    version: pinnedVersion('npm', source),
    line: tuple.line,
    needs: [...needs, ...peers.filter((peer) => !optionalPeers.has(peer))],
    canUse: [...optional, ...optionalPeers],
    native: hasOnePlatform(details) || usesAddonTool([...needs, ...optional]),
    source: sourceOf(name, source, textOf(at(tuple, 1)) || source),
    digests: integrityOf(textOf(itemsOf(tuple).at(-1))),
    ...(folder !== undefined && { folder }),
  };
}

function fromWorkspace(key: string, workspace: Node): TreeEntry {
  const folder = key || '.';
  return {
    path: folder,
    folder,
    name: textOf(at(workspace, 'name')) ?? '',
    version: null,
    line: workspace.line,
    needs: keysOf(at(workspace, 'dependencies')),
    canUse: keysOf(at(workspace, 'optionalDependencies')),
  };
}

export const bunLock = textFormat<TreeEntry[]>('bun-lock', LOCKS['bun-lock'], (text) => {
  const parsed = parseJsonc(text);
  if (!parsed.ok) return parsed;
  const version = at(parsed.value, 'lockfileVersion');
  if (!version) return badShape('a Bun lockfile');
  if (!/^[0-3]$/.test(textOf(version) ?? '')) return unknownVersion('0 to 3', version.line);
  const workspaces = at(parsed.value, 'workspaces');
  const packages = at(parsed.value, 'packages');
  if (workspaces?.kind !== 'map') return badShape('a Bun lockfile');
  return ok([
    ...entriesOf(workspaces).map(([key, workspace]) => fromWorkspace(key, workspace)),
    ...entriesOf(packages).flatMap(([key, tuple]) => fromTuple(pathOf(key, packages), tuple)),
  ]);
});
