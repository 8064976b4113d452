// A thread beside the plugin, which works even while the plugin's own thread spins. It ends the
// process group if memory runs away outside the heap limit (in buffers), or if codegenie is gone.
import { workerData } from 'node:worker_threads';
import { OUT_OF_MEMORY_SIGNAL } from '../protocol';

const INTERVAL_MS = 25;
/** Node itself, with three threads and a young generation. */
const OVERHEAD_MB = 200;

const { memoryMb, parentPid } = workerData as { memoryMb: number; parentPid: number };

setInterval(() => {
  if (process.ppid !== parentPid) process.kill(-process.pid, 'SIGKILL');
  if (process.memoryUsage.rss() > (memoryMb + OVERHEAD_MB) * 2 ** 20)
    process.kill(process.pid, OUT_OF_MEMORY_SIGNAL);
}, INTERVAL_MS);
