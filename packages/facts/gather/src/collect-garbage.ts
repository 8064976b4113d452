import { pruneRecords } from '@codegenie/audit';
import type { GcReport } from '@codegenie/cache-store';
import type { PlaceOptions } from './options';
import { openSite } from './site';

export interface GarbageReport extends GcReport {
  readonly runsRemoved: number;
}

const NOTHING: GcReport = {
  entriesRemoved: 0,
  entriesKept: 0,
  orphanBlobs: 0,
  temporaryFiles: 0,
  bytesFreed: 0,
};

/** Collects the cache and prunes run records. It is safe beside a running gather, and makes no folder. */
export async function collectGarbage(
  path: string,
  options: PlaceOptions = {},
): Promise<GarbageReport> {
  const site = await openSite(path, options);
  const { context, cache, settings } = site;
  const hasCache = site.inspect(cache.folder);
  const hasContext = site.inspect(context);
  const inCache = hasCache ? await cache.gc(settings.cache_ttl_hours) : NOTHING;
  if (!hasContext) return { ...inCache, runsRemoved: 0 };
  return context.withLock(() => {
    const runs = pruneRecords(context, settings.retain_runs);
    const strays = context.removeStrays();
    return {
      ...inCache,
      runsRemoved: runs.removed,
      temporaryFiles: inCache.temporaryFiles + strays.length,
      bytesFreed: strays.reduce((sum, bytes) => sum + bytes, inCache.bytesFreed + runs.bytes),
    };
  });
}
