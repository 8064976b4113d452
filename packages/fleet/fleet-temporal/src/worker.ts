import { CodegenieError, messageOf } from '@codegenie/errors';
import type { Job, JobResult } from '@codegenie/inventory';
import { maskCredentials } from '@codegenie/sanitizer';
import type { Sdk, Server, WorkerSettings } from './binding';
import { hasBatch, readBatch, writeReport } from './exchange';
import type { Report } from './formats';
import { forThisMachine } from './portable';
import { onServer } from './sdk';
import { ACTIVITY_OPTIONS, type Receipt, type Ticket } from './workflow';

const HEARTBEAT_MS = 2000;

export interface WorkerOptions {
  readonly store: string;
  /** How many jobs it holds at once. */
  readonly slots: number;
  /** When this resolves, it takes no more jobs and finishes those that it holds. */
  readonly until: Promise<unknown>;
  doJob(job: Job): Promise<JobResult>;
  info(message: string): void;
  warn(message: string): void;
}

async function reportOn(job: Job, index: number, options: WorkerOptions): Promise<Report> {
  try {
    const result = await options.doJob(forThisMachine(job));
    options.info(`${job.repository.name}: ${result.status}`);
    return { index, result };
  } catch (error) {
    if (error instanceof CodegenieError && error.code === 'PLUGIN_REJECTED')
      return { index, rejection: { message: error.message, hint: error.hint } };
    throw new Error(`${job.repository.name}: ${messageOf(error)}`, { cause: error });
  }
}

function performer(options: WorkerOptions): (ticket: Ticket, attempt: number) => Promise<Receipt> {
  const { store } = options;
  let latest: { batch: string; jobs: readonly Job[] } | undefined;
  return async ({ batch, index }, attempt) => {
    if (!hasBatch(store, batch)) {
      options.warn(`a job is not in ${store}: its gather has ended, or has another --store`);
      return { kind: 'not-in-store' };
    }
    if (latest?.batch !== batch) latest = { batch, jobs: readBatch(store, batch).jobs };
    const job = latest.jobs[index];
    if (!job) throw new Error(`the batch has no job ${index}`);
    const report = await reportOn(job, index, options);
    // A fetch that broke off may work next time. The last attempt reports its own reason.
    const isLast = attempt >= ACTIVITY_OPTIONS.retry.maximumAttempts;
    if ('result' in report && report.result.status === 'failed' && !isLast)
      throw new Error(`${job.repository.name}: ${report.result.reason}`);
    // If its gather ended meanwhile, nobody would remove the report.
    if (!hasBatch(store, batch)) return { kind: 'not-in-store' };
    const digest = writeReport(store, batch, report);
    return { kind: 'result' in report ? 'done' : 'rejected', digest };
  };
}

function settingsOf(options: WorkerOptions): WorkerSettings {
  const perform = performer(options);
  return {
    slots: options.slots,
    warn: (message) => options.warn(message),
    async perform(ticket, attempt): Promise<Receipt> {
      const pulse = setInterval(() => attempt.heartbeat(), HEARTBEAT_MS);
      try {
        return await perform(ticket, attempt.number);
      } catch (error) {
        options.warn(`${maskCredentials(messageOf(error))} (attempt ${attempt.number})`);
        throw error;
      } finally {
        clearInterval(pulse);
      }
    },
  };
}

/** Does the jobs of any gather that shares its task queue and store. */
export async function runWorker(sdk: Sdk, server: Server, options: WorkerOptions): Promise<void> {
  const worker = await onServer(server, () => sdk.openWorker(server, settingsOf(options)));
  options.info(
    `taking jobs from "${server.taskQueue}" at ${server.address}, into ${options.store}`,
  );
  await onServer(server, () => worker.run(options.until));
}
