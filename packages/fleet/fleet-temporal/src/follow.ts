import { CodegenieError } from '@codegenie/errors';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Server, WorkflowClient } from './binding';
import { onServer } from './sdk';
import { pageEnd, type Ending, type Plan } from './workflow';

export interface FollowOptions {
  /** How long to go on while no worker answers. */
  readonly workerTimeoutMs?: number;
  readonly pollMs?: number;
  /** Ends the workflow, and the gather with it. */
  readonly signal?: AbortSignal;
  warn(message: string): void;
}

function untilAborted<Value>(work: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(new Error('interrupted'));
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

/** Asks until a worker answers. Undefined once the workflow has ended. */
async function ask(
  client: WorkflowClient,
  server: Server,
  seen: number,
  options: FollowOptions,
): Promise<Ending[] | undefined> {
  const { workerTimeoutMs = 60_000, pollMs = 500, signal } = options;
  const deadline = Date.now() + workerTimeoutMs;
  for (let misses = 0; await onServer(server, () => client.isRunning()); misses++) {
    const endings = await untilAborted(client.endingsAfter(seen), signal);
    if (endings) return endings;
    if (Date.now() >= deadline) {
      throw new CodegenieError(
        'ENGINE_UNAVAILABLE',
        `no worker answers on the task queue "${server.taskQueue}"`,
        'start "codegenie-fleet worker" with the same --address, --namespace, --task-queue and --store',
      );
    }
    if (misses === 0) options.warn(`waiting for a worker on the task queue "${server.taskQueue}"`);
    await sleep(pollMs, undefined, { signal });
  }
  return undefined;
}

/** Gives each job's ending once, as it comes, through all runs of the workflow. */
export async function* follow(
  client: WorkflowClient,
  server: Server,
  plan: Plan,
  options: FollowOptions,
): AsyncGenerator<Ending> {
  let page = plan;
  let seen = 0;
  const next = (): ReturnType<typeof ask> =>
    ask(client, server, seen, options).catch((error: unknown) => {
      // With every result in hand, losing the workers or the server costs nothing.
      if (seen < plan.total) throw error;
      return undefined;
    });
  for (let endings = await next(); endings; endings = await next()) {
    yield* endings;
    seen += endings.length;
    if (endings.length > 0 && seen === pageEnd(page)) {
      await onServer(server, () => client.acknowledge(seen));
      page = { ...page, first: seen };
    }
    await sleep(options.pollMs ?? 500, undefined, { signal: options.signal });
  }
  if (seen === plan.total) return;
  throw new CodegenieError(
    'ENGINE_UNAVAILABLE',
    `the workflow was ended after ${seen} of ${plan.total} repositories`,
    'gather again, which goes on from there',
  );
}
