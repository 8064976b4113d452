import type { BlobReference, CacheStore } from '@codegenie/cache-store';
import type { Plan, ProbeExecution } from '@codegenie/coordinator';
import { findGit } from '@codegenie/exec-allowlist';
import { createFileSet, listWorkTree, type Listing } from '@codegenie/repo-files';
import { join } from 'node:path';
import type { CollectOptions } from './options';
import type { Roster } from './roster';
import type { Site } from './site';
import { usableCache } from './usable-cache';

/** One look at a repository: its listing, and the plan for probing it. */
export interface Session {
  readonly site: Site;
  readonly plan: Plan;
  readonly cache: CacheStore | undefined;
  readonly plugins: Roster['plugins'];
  readonly gitVersion: string | undefined;
  /** Keeps what was learnt about files, and notes the use of the cache. */
  close(executions: Readonly<Record<string, ProbeExecution>>): Promise<void>;
}

export function blobsOf(executions: Readonly<Record<string, ProbeExecution>>): BlobReference[] {
  return Object.values(executions).flatMap((execution) =>
    execution.kind === 'skipped' ? [] : (execution.blob ?? []),
  );
}

function logListing({ logger }: Site, listing: Listing): void {
  for (const warning of listing.warnings) logger.warn('listing.warning', warning);
  for (const file of listing.escapingLinks) {
    logger.warn('probe.symlink.escaped', {
      file,
      message: `${file} links out of the repository, and was skipped`,
    });
  }
}

export async function openSession(
  site: Site,
  roster: Roster,
  options: CollectOptions,
): Promise<Session> {
  const { root, home, settings, logger } = site;
  const git = await findGit(root, {
    file: home === undefined ? undefined : join(home, '.codegenie', '.tool-cache.json'),
    refresh: options.refreshTools,
    onInvalid: () =>
      logger.warn('tool_cache.invalid', { message: 'the tool cache was damaged, and is rebuilt' }),
  });
  const listing = await listWorkTree(root, {
    git,
    exclude: settings.exclude,
    outputFolders: [site.context.path, site.cache.folder.path],
  });
  logListing(site, listing);
  const cache = usableCache(site, listing, options);
  const files = createFileSet(listing, { memos: cache?.memos, roles: settings.roles });
  const plan: Plan = {
    ...(await roster.lineUp(cache)),
    config: { roles: settings.roles },
    maxConcurrent: settings.max_concurrent_probes,
    files,
    cache,
    logger,
    home,
  };
  async function close(executions: Readonly<Record<string, ProbeExecution>>): Promise<void> {
    await files.save();
    await cache?.markUsed(blobsOf(executions));
  }
  return { site, plan, cache, plugins: roster.plugins, gitVersion: git.version, close };
}
