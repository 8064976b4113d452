import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { outline } from './code-map/javascript/outline';

/** The same place from this package's `src` and `dist`, and from an app's bundle. */
const PROGRAM = join(__dirname, '../dist/outline-thread.mjs');

/** The parser's limits count on the 8 MB of stack that the main thread has. */
const LIMITS = { stackSizeMb: 8, maxYoungGenerationSizeMb: 8 };

type Outlined = Awaited<ReturnType<typeof outline>>;
export type Job = { readonly id: number; readonly text: string; readonly extension: string };
export type Reply = { readonly id: number; readonly outlined: Outlined };

export interface OutlineThread {
  readonly outline: typeof outline;
  close(): Promise<void>;
}

function startWorker(program: string): Worker | undefined {
  try {
    return new Worker(program, { execArgv: [], resourceLimits: LIMITS });
  } catch {
    // The system or Node's permission model allows no thread.
    return undefined;
  }
}

/** Outlines JavaScript on another thread. That only saves time: if it fails, this one does the work. */
export function startOutlineThread(program: string = PROGRAM): OutlineThread {
  const waiting = new Map<number, (outlined?: Outlined) => void>();
  let [worker, lastId] = [startWorker(program), 0];
  worker?.on('message', (json: string) => {
    const { id, outlined } = JSON.parse(json) as Reply;
    waiting.get(id)?.(outlined);
    waiting.delete(id);
  });
  // An error is followed by an exit.
  worker?.on('error', () => undefined);
  worker?.on('exit', () => {
    worker = undefined;
    for (const giveBack of waiting.values()) giveBack();
  });
  const ask = (job: Job): Promise<Outlined | undefined> =>
    new Promise((resolve) => {
      waiting.set(job.id, resolve);
      worker?.postMessage(job);
    });
  return {
    outline: async (text, extension) =>
      (worker && (await ask({ id: (lastId += 1), text, extension }))) ?? outline(text, extension),
    async close(): Promise<void> {
      await worker?.terminate();
    },
  };
}
