import { catchingSignal, inert, type Host } from '@codegenie/command-line';
import { placesIn } from '@codegenie/fleet';
import { runWorker } from '@codegenie/fleet-temporal';
import { doJob } from '@codegenie/inventory';
import { once } from 'node:events';
import type { ServerFlags } from '../commands/server';
import { inWorkshop } from './gather';
import { storeOf } from './open';
import { openTemporal } from './temporal';

const LOCK_TIMEOUT_MS = 300_000;

export interface WorkerRequest extends ServerFlags {
  readonly store?: string;
  readonly concurrency?: number;
}

export function work(host: Host, request: WorkerRequest): Promise<void> {
  const { sdk, server } = openTemporal(host, request);
  const places = placesIn(host.env);
  const store = storeOf({ places }, request.store);
  const info = (line: string): void =>
    void host.stderr.write(`${new Date().toISOString()} ${inert(line)}\n`);
  const warn = (line: string): void => info(`warning: ${line}`);
  const onWait = (holder: string): void => warn(`waiting for ${holder}`);
  const lock = { purpose: 'worker', timeoutMs: LOCK_TIMEOUT_MS, onWait };
  const place = { store, lock, home: places.home, concurrency: request.concurrency };
  return inWorkshop(host, place, (workshop, slots) =>
    catchingSignal((signal) =>
      runWorker(sdk, server, {
        store,
        slots,
        info,
        warn,
        doJob: (job) => doJob(job, workshop),
        until: once(signal, 'abort').then(() =>
          info('stopping once its jobs have ended; a second signal stops it now'),
        ),
      }),
    ),
  );
}
