import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { outline } from './code-map/javascript/outline';

/** The same place from this package's `src` and `dist`, and from an app's bundle. */
const PROGRAM = join(__dirname, '../dist/outline-thread.mjs');

/** The parser's limits count on the 8 MB of stack that the main thread has. */
const LIMITS = { stackSizeMb: 8, maxYoungGenerationSizeMb: 8 };

/** A large file's tree would swell this thread's heap, which is collected less often. */
const MOST_CHARACTERS_TAKEN_BACK = 2 ** 15;

type Outlined = Awaited<ReturnType<typeof outline>>;
export type Job = {
  readonly id: number;
  readonly text: string;
  readonly extension: string;
  readonly isSmall: boolean;
};
export type Reply = { readonly id: number; readonly outlined: Outlined };

export interface OutlineThread {
  readonly outline: typeof outline;
  /** Call it once all is sent: in its spare moments, this thread then takes the last small jobs back. */
  share(): Promise<void>;
  close(): Promise<void>;
}

function startWorker(program: string, firstTakenBack: Int32Array): Worker | undefined {
  try {
    return new Worker(program, {
      execArgv: [],
      resourceLimits: LIMITS,
      workerData: firstTakenBack,
    });
  } catch {
    // The system or Node's permission model allows no thread.
    return undefined;
  }
}

/** Outlines JavaScript on another thread. That only saves time: if it fails, this one does the work. */
export function startOutlineThread(program: string = PROGRAM): OutlineThread {
  const waiting = new Map<number, (outlined?: Outlined) => void>();
  /** The other thread skips small jobs from this one on. At worst, both do the one where they meet. */
  const firstTakenBack = new Int32Array(new SharedArrayBuffer(4)).fill(2 ** 31 - 1);
  const small: number[] = [];
  let [worker, lastId, isShared] = [startWorker(program, firstTakenBack), 0, false];
  function settle(id: number, outlined?: Outlined): void {
    waiting.get(id)?.(outlined);
    waiting.delete(id);
  }
  worker?.on('message', (json: string) => {
    const { id, outlined } = JSON.parse(json) as Reply;
    settle(id, outlined);
  });
  // An error is followed by an exit.
  worker?.on('error', () => undefined);
  worker?.on('exit', () => {
    worker = undefined;
    for (const id of waiting.keys()) settle(id);
  });
  const ask = (job: Job): Promise<Outlined | undefined> | undefined =>
    worker && !isShared
      ? new Promise((resolve) => {
          waiting.set(job.id, resolve);
          if (job.isSmall) small.push(job.id);
          worker?.postMessage(job);
        })
      : undefined;
  return {
    async outline(text, extension): Promise<Outlined> {
      const isSmall = text.length <= MOST_CHARACTERS_TAKEN_BACK;
      return (
        (await ask({ id: (lastId += 1), text, extension, isSmall })) ?? outline(text, extension)
      );
    },
    async share(): Promise<void> {
      isShared = true;
      // One job in each turn of the event loop, where another probe takes a whole slice.
      for (let id = small.pop(); id !== undefined && waiting.has(id); id = small.pop()) {
        Atomics.store(firstTakenBack, 0, id);
        settle(id);
        await new Promise((resolve) => setImmediate(resolve));
      }
    },
    async close(): Promise<void> {
      await worker?.terminate();
    },
  };
}
