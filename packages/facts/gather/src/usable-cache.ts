import type { CacheStore } from '@codegenie/cache-store';
import { CodegenieError } from '@codegenie/errors';
import type { Listing } from '@codegenie/repo-files';
import { isInside } from '@codegenie/safe-fs';
import type { CollectOptions } from './options';
import { boundToToken, claimCache, wasWrittenHere } from './own-cache';
import type { Site } from './site';

/** Whoever can commit a cache could make it say anything. */
function reasonToDistrust(site: Site, listing: Listing): string | undefined {
  const { path } = site.cache.folder;
  if (listing.isTracked(path))
    return 'it is committed in the repository; remove it with "git rm -r --cached"';
  const gitCannotTell = listing.warnings.some(({ code }) => code !== 'NOT_A_GIT_REPOSITORY');
  return gitCannotTell && isInside(site.root, path)
    ? 'git cannot say whether it is committed; move it with --cache-dir'
    : undefined;
}

/** The cache, ready for use, or undefined if this run has to do without. */
export async function usableCache(
  site: Site,
  listing: Listing,
  options: CollectOptions,
): Promise<CacheStore | undefined> {
  if (options.cache === false) return undefined;
  const reason = reasonToDistrust(site, listing);
  if (reason !== undefined) {
    site.inspect(site.cache.folder);
    site.logger.warn('cache.committed', { message: `the cache is ignored because ${reason}` });
    return undefined;
  }
  try {
    // By naming a place, the user vouches for what is in it. That is how CI restores a cache.
    const isVouchedFor = options.cacheDir !== undefined || options.out !== undefined;
    const wasOwn = !isVouchedFor && wasWrittenHere(site.cache);
    site.prepare(site.cache.folder);
    if (!isVouchedFor) await claimCache(site, wasOwn);
    return boundToToken(site.cache);
  } catch (error) {
    const isHarmless =
      error instanceof CodegenieError &&
      (error.code === 'OUTPUT_NOT_WRITABLE' || error.code === 'LOCK_TIMEOUT') &&
      options.cacheDir === undefined;
    if (!isHarmless) throw error;
    site.logger.warn('cache.write.failed', {
      message: `running without a cache: ${error.message}`,
    });
    return undefined;
  }
}
