import { readdirSync, watch, type FSWatcher } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt, kindOf } from './inspect';

/** Of one tree that appears at once. It may be a whole build's output, which nobody wants watched. */
const MOST_NEW_FOLDERS = 500;
const NEVER_WATCHED = ['node_modules', '.git'];

export interface FolderWatcher {
  /** Adds folders, each without what is below it. One that the system cannot watch is passed over. */
  add(folders: Iterable<string>): void;
  close(): void;
}

/**
 * Calls `onChange` after any change in the watched folders. A folder made in one of them is watched
 * too, with those inside it, unless it `isPassedOver`.
 */
export function watchFolders(
  onChange: () => void,
  isPassedOver: (folder: string) => boolean = () => false,
): FolderWatcher {
  const watchers = new Map<string, FSWatcher>();

  function drop(folder: string): void {
    watchers.get(folder)?.close();
    watchers.delete(folder);
  }

  function start(folder: string): void {
    const watcher = attempt(() =>
      watch(folder, (event, name) => {
        const path = join(folder, name ?? '');
        // A folder that was replaced needs a new watch.
        if (event === 'rename' && name !== null) {
          drop(path);
          if (kindOf(path) === 'folder') startTree(path);
        }
        onChange();
      }),
    );
    if (watcher)
      watchers.set(
        folder,
        watcher.on('error', () => drop(folder)),
      );
  }

  /** By the time that a folder is heard of, `mkdir -p` or a move has put others inside it. */
  function startTree(top: string): void {
    const found = [top];
    for (const folder of found) {
      if (NEVER_WATCHED.includes(basename(folder)) || isPassedOver(folder)) continue;
      drop(folder);
      start(folder);
      for (const entry of attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [])
        if (entry.isDirectory() && found.length < MOST_NEW_FOLDERS)
          found.push(join(folder, entry.name));
    }
  }

  return {
    add(folders): void {
      for (const folder of folders) if (!watchers.has(folder)) start(folder);
    },
    close: () => [...watchers.keys()].forEach(drop),
  };
}
