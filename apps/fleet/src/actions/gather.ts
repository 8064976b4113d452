import type { Host } from '@codegenie/command-line';
import { timed, timedMethods, type Run } from '@codegenie/fleet';
import { gatherFleet, localEngine, openScannerPool, type Workshop } from '@codegenie/inventory';
import { availableParallelism } from 'node:os';
import { build } from '../build';
import type { RunFlags } from '../commands/base';
import { SCANNER } from '../allowlist';
import { gitOf, writableStoreOf } from './open';
import { runRecorded } from './recorded';
import type { TemporalRequest } from './temporal';

const MOST_SCANNERS = 8;
const JOBS_PER_SCANNER = 4;

export interface GatherRequest {
  readonly store?: string;
  readonly worktree: boolean;
  readonly plugins?: string;
  readonly restart: boolean;
  readonly concurrency?: number;
  /** Set if workers do the scanning. */
  readonly temporal?: TemporalRequest;
}

/** Gives `work` all that a job needs on this machine, and how many jobs to keep in flight. */
export async function inWorkshop<Value>(
  host: Host,
  {
    concurrency,
    ...place
  }: Pick<Workshop, 'store' | 'home' | 'lock'> & { readonly concurrency?: number },
  work: (workshop: Workshop, inFlight: number) => Promise<Value>,
): Promise<Value> {
  const size = concurrency ?? Math.min(availableParallelism(), MOST_SCANNERS);
  const pool = openScannerPool({ size, ...SCANNER });
  try {
    return await work(
      { ...place, client: build, git: gitOf(host), scan: pool.scan },
      size * JOBS_PER_SCANNER,
    );
  } finally {
    await pool.close();
  }
}

/** A wrong path is one error, not one for each repository. */
async function pluginsOf({ fleet }: Run, plugins: string | undefined): Promise<string | undefined> {
  if (plugins === undefined) return undefined;
  return (await import('@codegenie/gather')).pluginsFolder({ plugins, home: fleet.places.home });
}

function timedWorkshop(run: Run, workshop: Workshop): Workshop {
  return {
    ...workshop,
    git: timedMethods(run, 'git', workshop.git),
    scan: (...args) => timed(run, 'scan', () => workshop.scan(...args)),
  };
}

export async function runGather(
  host: Host,
  flags: RunFlags,
  request: GatherRequest,
): Promise<number> {
  const remote =
    request.temporal &&
    (await import('./temporal')).remoteEngine(host, request.temporal, request.concurrency);
  return runRecorded(host, flags, {
    async perform(run) {
      const options = {
        ...request,
        store: writableStoreOf(run.fleet, request.store),
        plugins: await pluginsOf(run, request.plugins),
      };
      if (remote) {
        const engine = remote(run, options.store);
        return timed(run, 'workers', () => gatherFleet(run, { ...options, engine }));
      }
      const place = {
        store: options.store,
        concurrency: request.concurrency,
        home: run.fleet.places.home,
        lock: run.lock,
      };
      return inWorkshop(host, place, (workshop, inFlight) =>
        gatherFleet(run, {
          ...options,
          engine: localEngine(timedWorkshop(run, workshop), inFlight),
        }),
      );
    },
  });
}
