import { err, ok, type Result } from '@codegenie/errors';
import { treeDigest } from '@codegenie/hashing';
import {
  isInside,
  kindOf,
  listFolder,
  readFile,
  realPathOf,
  type PathKind,
} from '@codegenie/safe-fs';
import { basename, join, relative } from 'node:path';
import type { PluginRejected } from './rejection';

const MAX_PLUGIN_BYTES = 256 * 2 ** 20;

type Pair = readonly [path: string, content: Uint8Array];

function collectPairs(root: string, plugin: string): Result<Pair[], PluginRejected> {
  const pairs: Pair[] = [];
  const pending: { path: string; kind: PathKind }[] = [{ path: '.', kind: 'folder' }];
  let room = MAX_PLUGIN_BYTES;
  for (const { path, kind } of pending) {
    const unreadable = (reason: string): Result<never, PluginRejected> =>
      err({ kind: 'UnreadablePlugin', plugin, file: join(plugin, path), reason });
    if (kind === 'folder') {
      const entries = listFolder(join(root, path));
      if (!entries) return unreadable('cannot be listed');
      for (const entry of entries) pending.push({ path: join(path, entry.name), kind: entry.kind });
    } else if (kind === 'link') {
      const target = realPathOf(join(root, path));
      if (target === undefined || !isInside(root, target))
        return err({ kind: 'SymlinkEscape', plugin, link: join(plugin, path) });
      // No file's path ends in a slash, so a link cannot pass for a file that holds its target's name.
      pairs.push([`${path}/`, Buffer.from(relative(root, target))]);
    } else {
      const bytes = readFile(join(root, path), room);
      if (!bytes.ok)
        return unreadable(
          bytes.problem === 'too_large'
            ? 'takes its plugin past 256 MB'
            : 'is not a readable, regular file',
        );
      room -= bytes.value.length;
      pairs.push([path, bytes.value]);
    }
  }
  return ok(pairs);
}

/** The SHA-256 of every path and byte in a plugin's folder, as 64 hex digits. Modes and times do not count. */
export function computePluginTreeDigest(folder: string): Result<string, PluginRejected> {
  const plugin = basename(folder);
  if (kindOf(folder) === 'link') return err({ kind: 'SymlinkEscape', plugin, link: plugin });
  const root = realPathOf(folder);
  if (root === undefined) return err({ kind: 'MissingPluginDirectory', plugin });
  const pairs = collectPairs(root, plugin);
  return pairs.ok ? ok(treeDigest(pairs.value)) : pairs;
}
