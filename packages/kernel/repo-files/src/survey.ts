import { systemCodeOf } from '@codegenie/errors';
import { outermostFolder } from '@codegenie/path-patterns';
import type { Gap } from '@codegenie/probe-contract';
import { lstatSync, type Stats } from 'node:fs';
import { diskPath } from './file-names';

export const MAX_FILE_BYTES = 64 * 2 ** 20;

export interface ListedFile {
  readonly path: string;
  readonly inode: number;
  readonly size: number;
  readonly mtimeMs: number;
  readonly ctimeMs: number;
}

/** Sorts candidate paths into files and gaps, by what is really on disk. */
export class Survey {
  readonly files: ListedFile[] = [];
  readonly gaps = new Map<string, Gap['reason']>();
  readonly #root: string;
  readonly #isExcluded: (path: string) => boolean;
  readonly #falseFolderAround = outermostFolder((folder) => !this.#isRealFolder(folder));

  constructor(root: string, isExcluded: (path: string) => boolean) {
    this.#root = root;
    this.#isExcluded = isExcluded;
  }

  addGap(path: string, reason: Gap['reason']): void {
    if (!this.#isExcluded(path)) this.gaps.set(path, reason);
  }

  /** Gives false if nothing is at the path. */
  addPath(path: string): boolean {
    if (this.#isExcluded(path)) return true;
    const stats = this.#falseFolderAround(path) === undefined ? this.#lstat(path) : undefined;
    if (!stats) return false;
    if (stats.isFile()) {
      this.files.push({
        path,
        inode: stats.ino,
        size: stats.size,
        mtimeMs: stats.mtimeMs,
        ctimeMs: stats.ctimeMs,
      });
      if (stats.size > MAX_FILE_BYTES) this.gaps.set(path, 'too_large');
    } else if (!stats.isDirectory())
      this.gaps.set(path, stats.isSymbolicLink() ? 'symlink' : 'unreadable');
    return true;
  }

  /** git still lists `a/b` after `a` has become a link, and reading it would leave the repository. */
  #isRealFolder(folder: string): boolean {
    // A crafted index can hold `..`.
    if (folder === '..' || folder.endsWith('/..')) return false;
    return this.#lstat(folder)?.isDirectory() === true;
  }

  #lstat(path: string): Stats | undefined {
    try {
      return lstatSync(diskPath(this.#root, path), { throwIfNoEntry: false });
    } catch (error) {
      if (systemCodeOf(error) !== 'ENOTDIR') this.gaps.set(path, 'unreadable');
      return undefined;
    }
  }
}
