import type { BlobReference, CacheStore } from '@codegenie/cache-store';
import type { Plan, ProbeExecution } from '@codegenie/coordinator';
import { CodegenieError } from '@codegenie/errors';
import {
  createFileSet,
  listCommit,
  listWorkTree,
  type FileSet,
  type Listing,
} from '@codegenie/repo-files';
import type { CollectOptions } from './options';
import type { Roster } from './roster';
import type { Site } from './site';
import { usableCache } from './usable-cache';

declare const CODE_DIGEST: string;

/** One look at a repository: its listing, and the plan for probing it. */
export interface Session {
  readonly site: Site;
  readonly plan: Plan;
  readonly cache: CacheStore | undefined;
  readonly plugins: Roster['plugins'];
  readonly gitVersion: string | undefined;
  readonly startThread: CollectOptions['startThread'];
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

/** By moment, and then by all that decides a listing. */
const listings = new WeakMap<object, Map<string, Listing>>();

export async function list(site: Site, { moment = {} }: CollectOptions): Promise<Listing> {
  const { root, commit } = site;
  const options = {
    exclude: site.settings.exclude,
    outputFolders: [site.context.path, site.cache.folder.path],
  };
  const git = await site.git();
  if (commit) return listCommit(root, commit, { ...options, git });
  const known = listings.get(moment) ?? new Map<string, Listing>();
  const key = JSON.stringify([root, options]);
  const listing = known.get(key) ?? (await listWorkTree(root, { ...options, git }));
  listings.set(moment, known.set(key, listing));
  return listing;
}

/** A bare repository has no files on disk to scan, and no place of its own for output. */
export async function refuseBare(site: Site, { out }: CollectOptions): Promise<void> {
  if (!(await site.git()).isBare || (site.commit && out !== undefined)) return;
  throw new CodegenieError(
    'BAD_USAGE',
    `${site.root} is a bare repository`,
    'read one of its commits: gather --ref <ref> --out <dir>',
  );
}

export async function openFiles(
  site: Site,
  options: CollectOptions,
): Promise<{ files: FileSet; cache: CacheStore | undefined }> {
  await refuseBare(site, options);
  const listing = await list(site, options);
  logListing(site, listing);
  const cache = await usableCache(site, listing, options);
  return {
    cache,
    files: createFileSet(listing, {
      memos: cache?.memos,
      roles: site.settings.roles,
      codeDigest: CODE_DIGEST,
    }),
  };
}

export async function openSession(
  site: Site,
  roster: Roster,
  options: CollectOptions,
): Promise<Session> {
  const { home, settings, logger } = site;
  const { files, cache } = await openFiles(site, options);
  const plan: Plan = {
    ...(await roster.lineUp(cache)),
    config: { roles: settings.roles },
    maxConcurrent: settings.max_concurrent_probes,
    files,
    cache,
    logger,
    home,
    signal: options.signal,
  };
  async function close(executions: Readonly<Record<string, ProbeExecution>>): Promise<void> {
    await files.save();
    await cache?.markUsed(blobsOf(executions));
  }
  return {
    site,
    plan,
    cache,
    plugins: roster.plugins,
    gitVersion: (await site.git()).version,
    startThread: options.startThread,
    close,
  };
}
