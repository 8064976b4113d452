// The child process that outlines files for `outlining/child.ts`. Given an argument, it also runs as
// a second thread, which ends the process when one file takes too much memory or CPU time. Nothing
// else could, since native code blocks the first.
import { once } from 'node:events';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import type { Replies } from '../outlining/child';
import { OVER_BUDGET, runJob, type Job } from '../outlining/job';

const BUDGET = { bytes: 2 ** 30, cpuMicroseconds: 10e6 };
const CHECK_EVERY_MS = 20;
const BYTES_PER_TURN = 2 ** 15;

const queue: (readonly Job[])[] = [];

function watch(jobsStarted: Int32Array): void {
  let job = 0;
  let cpuBefore = process.cpuUsage();
  setInterval(() => {
    const current = Atomics.load(jobsStarted, 0);
    if (current !== job) cpuBefore = process.cpuUsage();
    job = current;
    const { user, system } = process.cpuUsage(cpuBefore);
    if (process.memoryUsage.rss() > BUDGET.bytes || user + system > BUDGET.cpuMicroseconds)
      process.kill(process.pid, OVER_BUDGET);
  }, CHECK_EVERY_MS);
}

async function answerAll(jobsStarted: Int32Array): Promise<void> {
  for (let jobs; (jobs = queue[0]); queue.shift()) {
    const replies: Replies[number][] = [];
    let sinceTurn = Infinity;
    for (const job of jobs) {
      // The pipe holds little. Emptying it often builds a store of work for when the parent is busy.
      if (sinceTurn >= BYTES_PER_TURN) {
        await new Promise((resolve) => setImmediate(resolve));
        sinceTurn = 0;
      }
      sinceTurn += job.bytes.length;
      Atomics.add(jobsStarted, 0, 1);
      replies.push(await runJob(job).catch(() => null));
    }
    process.send?.(replies);
  }
}

/** With V8's own budgets, optimizing is over a third of a child's CPU time. These are for Node 20's V8. */
async function optimizeLate(): Promise<void> {
  if (!process.versions.v8.startsWith('11.3.')) return;
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString('--interrupt-budget=1000000 --wasm-tiering-budget=30000000');
}

async function serve(isWatched: boolean): Promise<void> {
  const jobsStarted = new Int32Array(new SharedArrayBuffer(4));
  if (isWatched)
    await once(new Worker(new URL(import.meta.url), { workerData: jobsStarted }), 'online');
  process.on(
    'message',
    (jobs: readonly Job[]) => queue.push(jobs) === 1 && void answerAll(jobsStarted),
  );
  await optimizeLate();
  process.on('disconnect', () => process.exit());
  process.send?.([]);
}

if (isMainThread) void serve(process.argv.length > 2);
else watch(workerData as Int32Array);
