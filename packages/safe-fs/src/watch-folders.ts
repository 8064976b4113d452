import { watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';
import { attempt, kindOf } from './inspect';

export interface FolderWatcher {
  /** Adds folders, each without what is below it. One that the system cannot watch is passed over. */
  add(folders: Iterable<string>): void;
  close(): void;
}

/** Calls `onChange` after any change in the watched folders. A folder made in one of them is watched too. */
export function watchFolders(onChange: () => void): FolderWatcher {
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
        if (event === 'rename' && name !== null) drop(path);
        if (
          event === 'rename' &&
          name !== 'node_modules' &&
          !watchers.has(path) &&
          kindOf(path) === 'folder'
        )
          start(path);
        onChange();
      }),
    );
    if (watcher)
      watchers.set(
        folder,
        watcher.on('error', () => drop(folder)),
      );
  }

  return {
    add(folders): void {
      for (const folder of folders) if (!watchers.has(folder)) start(folder);
    },
    close: () => [...watchers.keys()].forEach(drop),
  };
}
