// A gather's second thread runs this very program, which it is told by an argument. Asking
// `node:worker_threads` would cost every run a millisecond.
import { join } from 'node:path';
import type { Worker } from 'node:worker_threads';

/** No command line can hold a NUL. */
export const AS_THREAD = '\0thread';

/** With fewer, the thread's start costs what it saves. With more, its memory would take a run past 1 GB. */
const UNREAD_FILES = { least: 4000, most: 100_000 };
/** Smaller than V8's own, and no slower. They save 20 MB, and the address space that `ulimit -v` may not leave. */
const LIMITS = { maxYoungGenerationSizeMb: 12, codeRangeSizeMb: 32 };

export async function startThread(unreadFiles: number): Promise<Worker | undefined> {
  const { least, most } = UNREAD_FILES;
  if (unreadFiles < least || unreadFiles > most) return undefined;
  if ((await import('node:os')).availableParallelism() < 2) return undefined;
  const { Worker } = await import('node:worker_threads');
  return new Worker(join(__dirname, 'main.js'), { argv: [AS_THREAD], resourceLimits: LIMITS });
}

export async function serveAsThread(): Promise<void> {
  const { parentPort } = await import('node:worker_threads');
  const { serveProbe } = await import('@codegenie/gather/thread');
  if (parentPort) await serveProbe(parentPort);
}
