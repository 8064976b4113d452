import { compareDigests, type ArtifactDigests } from '@codegenie/audit';
import { CodegenieError } from '@codegenie/errors';
import { newRunId } from '@codegenie/probe-contract';
import { watchFolders } from '@codegenie/safe-fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gatherOnce, type GatherReport } from './gather';
import { holdLog } from './held-log';
import type { GatherOptions } from './options';
import type { Session } from './session';

/** A save or a checkout is many events. */
const SETTLE_MS = 100;
/** Events get lost, on network drives and past the system's limit of watches. So it also looks now and then. */
const LOOK_AGAIN = { atLeastMs: 5000, timesTheLastRun: 20 };

export interface WatchOptions extends Omit<GatherOptions, 'ref' | 'cache'> {
  readonly signal?: AbortSignal;
  /** Called for the first gather, and for each that changes the artifact. */
  readonly onReport: (report: GatherReport) => void;
  /** Called for a later gather that fails, as on a config that is half edited. Watching goes on. */
  readonly onError: (error: CodegenieError) => void;
}

async function foldersOf({ site, plan }: Session): Promise<string[]> {
  const folders = new Set(['.', '.codegenie']);
  for (const { path } of plan.files.listing.files)
    for (let folder = dirname(path); !folders.has(folder); folder = dirname(folder))
      folders.add(folder);
  const { workTree } = await site.git();
  return [
    ...Array.from(folders, (folder) => join(site.root, folder)),
    ...(workTree === undefined ? [] : [join(workTree, '.git')]),
  ];
}

/**
 * Keeps the artifact current until `signal` aborts. A look that finds no file changed writes no record.
 * One that finds no fact changed logs nothing, since a log inside the repository would wake it again.
 */
export async function watch(
  path: string,
  { signal, onReport, onError, ...options }: WatchOptions,
): Promise<void> {
  let woken = new AbortController();
  const wake = (): void => woken.abort();
  // Each look takes a lock in there, which must not count as a change.
  let outputs: readonly string[] = [];
  const watcher = watchFolders(wake, (folder) => outputs.includes(folder));
  const runId = options.runId ?? newRunId();
  let lastError: string | undefined;
  let reported: ArtifactDigests | undefined;

  async function look(round: number): Promise<void> {
    const held = holdLog(options.logger);
    try {
      const { report, session, digests } = await gatherOnce(
        path,
        {
          ...options,
          runId: `${runId}-${round}`,
          logger: round === 1 ? options.logger : held.logger,
        },
        round === 1,
      );
      outputs = [session.site.context.path, session.site.cache.folder.path];
      watcher.add(await foldersOf(session));
      if (reported && lastError === undefined && compareDigests(reported, digests).length === 0)
        return;
      [reported, lastError] = [digests, undefined];
      held.release();
      onReport(report);
    } catch (error) {
      if (round === 1 || !(error instanceof CodegenieError)) throw error;
      if (lastError !== error.message) onError(error);
      lastError = error.message;
    }
  }

  signal?.addEventListener('abort', wake);
  try {
    for (let round = 1; !signal?.aborted; round += 1) {
      woken = new AbortController();
      const startedAt = performance.now();
      await look(round);
      // Nothing was watched during the first gather, so the second follows at once.
      const idleMs =
        round === 1
          ? 0
          : Math.max(
              LOOK_AGAIN.atLeastMs,
              LOOK_AGAIN.timesTheLastRun * (performance.now() - startedAt),
            );
      await sleep(idleMs, undefined, { signal: woken.signal }).catch(() => sleep(SETTLE_MS));
    }
  } finally {
    signal?.removeEventListener('abort', wake);
    watcher.close();
  }
}
