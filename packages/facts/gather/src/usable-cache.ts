import type { CacheStore } from '@codegenie/cache-store';
import { CodegenieError } from '@codegenie/errors';
import type { Listing } from '@codegenie/repo-files';
import { isInside } from '@codegenie/safe-fs';
import type { CollectOptions } from './options';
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
export function usableCache(
  site: Site,
  listing: Listing,
  options: CollectOptions,
): CacheStore | undefined {
  if (options.cache === false) return undefined;
  const reason = reasonToDistrust(site, listing);
  if (reason !== undefined) {
    site.inspect(site.cache.folder);
    site.logger.warn('cache.committed', { message: `the cache is ignored because ${reason}` });
    return undefined;
  }
  try {
    site.prepare(site.cache.folder);
    return site.cache;
  } catch (error) {
    const isHarmless =
      error instanceof CodegenieError &&
      error.code === 'OUTPUT_NOT_WRITABLE' &&
      options.cacheDir === undefined;
    if (!isHarmless) throw error;
    site.logger.warn('cache.write.failed', {
      message: `running without a cache: ${error.message}`,
    });
    return undefined;
  }
}
