import {
  compareDigests,
  digestsOnDisk,
  openContextFolder,
  verifyAudit,
  YAML_FILE,
  type ArtifactDigests,
  type AuditReport,
  type Mismatch,
  type RunRecord,
} from '@codegenie/audit';
import { CodegenieError } from '@codegenie/errors';
import { makeScratchFolder } from '@codegenie/safe-fs';
import { basename, dirname } from 'node:path';
import { gather } from './gather';
import type { PlaceOptions } from './options';
import { findPlugins } from './plugins';
import { openSite, type Site } from './site';

export interface VerifyReport extends AuditReport {
  readonly replayed: boolean;
}

interface VerifyOptions extends PlaceOptions {
  /** Also gather again, without the cache and in a temporary folder, and compare with the newest record. */
  readonly replay?: boolean;
}

type Replayable = ArtifactDigests & Pick<RunRecord, 'selection' | 'plugins'>;

/** Without a record, the artifact speaks for itself. Otherwise a shipped one could opt out of its replay. */
function unrecordedRun({ context }: Site): Replayable {
  const digests = digestsOnDisk(context);
  const only = Object.keys(digests.raw_sha256).map((file) => basename(file, '.json'));
  return { ...digests, selection: { task: 'gather', only, skip: [] }, plugins: {} };
}

async function replay(site: Site, record: Replayable, options: PlaceOptions): Promise<Mismatch[]> {
  const present = (await findPlugins(site, options))?.digests ?? {};
  const absent = Object.keys(record.plugins).find((name) => !Object.hasOwn(present, name));
  if (absent !== undefined) {
    throw new CodegenieError(
      'BAD_USAGE',
      `the run to replay had the plugin "${absent}"`,
      'give the same --plugins as it had',
    );
  }
  const { generatedAtIn } = await import('./publish');
  const time = new Date(generatedAtIn(site.context.read(YAML_FILE)?.toString()) ?? 0);
  const scratch = makeScratchFolder();
  try {
    const elsewhere = {
      out: scratch.path,
      cacheDir: undefined,
      cache: false,
      generatedAt: Number.isNaN(time.getTime()) ? undefined : time,
    };
    // By name, because a record may come from the repository, and must not set `home` or the like.
    const { task, only, skip, ref } = record.selection;
    const { artifactPath } = await gather(site.root, {
      ...options,
      task,
      only,
      skip,
      ref,
      ...elsewhere,
    });
    const differing = compareDigests(
      record,
      digestsOnDisk(openContextFolder(dirname(artifactPath))),
    );
    return differing.map(({ file }) => ({
      file: `context/${file}`,
      problem: 'differs from a fresh gather',
    }));
  } finally {
    scratch.remove();
  }
}

/** Checks the artifact, the chain of run records and the cache. It writes nothing in the repository. */
export async function verify(path: string, options: VerifyOptions = {}): Promise<VerifyReport> {
  const site = await openSite(path, options);
  const { context, cache } = site;
  if (
    !site.inspect(context) ||
    !(context.has(YAML_FILE) || context.has('runs') || context.has('raw'))
  ) {
    throw new CodegenieError(
      'NOTHING_GATHERED',
      `there is no artifact in ${context.path}`,
      'run "codegenie gather" first, or give the same --out',
    );
  }
  const report = await verifyAudit(context, site.inspect(cache.folder) ? cache : undefined);
  if (!options.replay || report.state === 'interrupted') return { ...report, replayed: false };
  const run = report.state === 'unaudited' ? unrecordedRun(site) : report.newest;
  if (!run) return { ...report, replayed: false };
  return {
    ...report,
    replayed: true,
    mismatches: [...report.mismatches, ...(await replay(site, run, options))],
  };
}
