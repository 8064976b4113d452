import type { AdvisoryStore } from '@codegenie/advisories';
import type { Knowledge } from '@codegenie/answer-kit';
import {
  changesSince,
  collect,
  mergeBaseOf,
  readCommitted,
  type Changes,
  type Collected,
  type CollectOptions,
} from '@codegenie/gather';
import { isInside, realPathOf } from '@codegenie/safe-fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative } from 'node:path';
import { gapsAbove } from './outside';

/** All that an answer can learn of a repository. Each call reads the current files through the cache, unless it was opened at one `moment`. */
export interface Repository {
  /** The facts of these probes, or of all if there are none. */
  know(
    probes: readonly string[],
    options?: Pick<CollectOptions, 'ref' | 'partialClone'>,
  ): Promise<Collected & Pick<Knowledge, 'outside'>>;
  changesSince(ref: string): Promise<Changes>;
  /** The commit where two refs parted. */
  mergeBase(ref: string, other: string): Promise<string>;
  /** What these files held in a commit, as far as that can be read. */
  readCommitted(ref: string, files: readonly string[]): Promise<Map<string, Uint8Array>>;
  /** Makes an absolute path inside the repository relative to it, and leaves any other as it is. */
  relativePathOf(typed: string): string;
  /** The store of advisories, if there is one, stays open until `work` ends. */
  withAdvisories<Value>(work: (store: AdvisoryStore | undefined) => Promise<Value>): Promise<Value>;
  /** The store's folder, unless it is the default. */
  readonly advisoriesFolder?: string;
}

export interface RepositoryOptions extends Omit<CollectOptions, 'ref' | 'only'> {
  /** The folder of the store of advisories. By default, `~/.codegenie/advisories`. */
  readonly advisories?: string;
}

export async function advisoriesFolderFor({
  advisories,
  home,
}: RepositoryOptions): Promise<string> {
  const { defaultAdvisoriesFolder } = await import('@codegenie/advisories');
  return advisories ?? defaultAdvisoriesFolder(home || homedir());
}

/** Opening a repository reads and writes nothing. */
export function openRepository(folder: string, options: RepositoryOptions = {}): Repository {
  return {
    async know(probes, more): ReturnType<Repository['know']> {
      const collected = await collect(folder, { ...options, ...more, only: probes });
      return { ...collected, outside: gapsAbove(collected.root) };
    },
    changesSince: (ref) => changesSince(folder, ref, options),
    mergeBase: (ref, other) => mergeBaseOf(folder, ref, other, options),
    readCommitted: (ref, files) => readCommitted(folder, ref, files, options),
    advisoriesFolder: options.advisories,
    async withAdvisories<Value>(
      work: (store: AdvisoryStore | undefined) => Promise<Value>,
    ): Promise<Value> {
      const { openAdvisories } = await import('@codegenie/advisories');
      const store = openAdvisories(await advisoriesFolderFor(options));
      try {
        return await work(store);
      } finally {
        store?.close();
      }
    },
    relativePathOf(typed): string {
      const root = isAbsolute(typed) ? realPathOf(folder) : undefined;
      if (root === undefined) return typed;
      const path = join(realPathOf(dirname(typed)) ?? dirname(typed), basename(typed));
      return isInside(root, path) ? relative(root, path) || '.' : typed;
    },
  };
}
