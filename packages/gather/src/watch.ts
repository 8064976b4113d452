import { CodegenieError } from '@codegenie/errors';
import { newRunId } from '@codegenie/probe-contract';
import { watchFolders } from '@codegenie/safe-fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gatherOnce, type GatherReport } from './gather';
import type { GatherOptions } from './options';
import type { Session } from './session';

/** A save or a checkout is many events. */
const SETTLE_MS = 100;
/** Events get lost, on network drives and past the system's limit of watches. So it also looks now and then. */
const LOOK_AGAIN = { atLeastMs: 5000, timesTheLastRun: 20 };

export interface WatchOptions extends Omit<GatherOptions, 'ref' | 'cache'> {
  readonly signal?: AbortSignal;
  /** Called for the first gather, and for each that finds something changed. */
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

/** Keeps the artifact current until `signal` aborts. A look that finds nothing changed writes no record. */
export async function watch(
  path: string,
  { signal, onReport, onError, ...options }: WatchOptions,
): Promise<void> {
  let woken = new AbortController();
  const wake = (): void => woken.abort();
  const watcher = watchFolders(wake);
  const runId = options.runId ?? newRunId();
  let lastError: string | undefined;

  async function look(round: number): Promise<void> {
    try {
      const { report, session, isRepeat } = await gatherOnce(
        path,
        { ...options, runId: `${runId}-${round}` },
        round === 1,
      );
      watcher.add(await foldersOf(session));
      if (round === 1 || !isRepeat || lastError !== undefined) onReport(report);
      lastError = undefined;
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
