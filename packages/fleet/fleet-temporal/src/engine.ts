import { CodegenieError, messageOf } from '@codegenie/errors';
import { writeFailure, type Engine, type Job, type JobResult } from '@codegenie/inventory';
import type { Sdk, Server } from './binding';
import { removeBatches, takeReport, workflowIdOf, writeBatch } from './exchange';
import { follow, type FollowOptions } from './follow';
import { forStore } from './portable';
import { onServer } from './sdk';
import { ACTIVITY_OPTIONS, type Ending } from './workflow';

/** Temporal allows 2,000 pending activities, and warns of a history of over 10,000 events. */
const MOST_PAGE_SIZE = 1000;

export interface EngineOptions extends FollowOptions {
  readonly store: string;
  /** How many jobs are given out at once, among all workers. */
  readonly inFlight?: number;
  /** How many jobs one run of the workflow does before it continues as new. */
  readonly pageSize?: number;
}

/** What stopped the workers, such as a folder that cannot be written, may stop this too. */
function record(store: string, { repository }: Job, reason: string): string {
  try {
    writeFailure(store, repository.key, reason);
    return '';
  } catch (error) {
    return `; the store does not show this, as ${messageOf(error)}`;
  }
}

function resultOf(store: string, batch: string, job: Job, ending: Ending): JobResult {
  if (ending.kind === 'not-in-store') {
    throw new CodegenieError(
      'ENGINE_UNAVAILABLE',
      `a worker cannot find this run's jobs: its store is not ${store}`,
      'give gather and every worker the same shared folder as --store, or give each store its own --task-queue',
    );
  }
  if (ending.kind === 'exhausted') {
    const reason = `no worker finished it in ${ACTIVITY_OPTIONS.retry.maximumAttempts} attempts; see the workers' output`;
    return { status: 'failed', checks: [], reason: reason + record(store, job, reason) };
  }
  const report = takeReport(store, batch, ending.digest);
  if ('result' in report) return report.result;
  throw new CodegenieError('PLUGIN_REJECTED', report.rejection.message, report.rejection.hint);
}

/** Has workers do the jobs. The caller holds the store's lock, as `gatherFleet` does. */
export function temporalEngine(sdk: Sdk, server: Server, options: EngineOptions): Engine {
  const { store, inFlight = 64 } = options;
  const pageSize = Math.min(options.pageSize ?? 500, MOST_PAGE_SIZE);
  return async (jobs, onResult) => {
    const id = workflowIdOf(store);
    const client = await onServer(server, () => sdk.connect(server, id));
    try {
      // Without its batch, a killed gather's workflow stops even if it is on another server.
      removeBatches(store);
      if (jobs.length === 0) return;
      const batch = writeBatch(store, jobs.map(forStore));
      const plan = { batch, total: jobs.length, first: 0, pageSize, inFlight };
      await onServer(server, () => client.start(plan));
      for await (const ending of follow(client, server, plan, options)) {
        const job = jobs[ending.index];
        if (job) onResult(job, resultOf(store, batch, job, ending));
      }
    } finally {
      // It may have ended already, or the server may be gone.
      await client.terminate().catch(() => undefined);
      removeBatches(store);
      await client.close();
    }
  };
}
