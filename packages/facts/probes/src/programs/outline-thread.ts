// The thread that outlines JavaScript beside the main one. If it ends, the main one takes over.
import { parentPort, workerData } from 'node:worker_threads';
import { outline } from '../code-map/javascript/outline';
import type { Job, Reply } from '../outline-thread';

const firstTakenBack = workerData as Int32Array;

async function answer({ id, text, extension, isSmall }: Job): Promise<void> {
  if (isSmall && id >= Atomics.load(firstTakenBack, 0)) return;
  const reply: Reply = { id, outlined: await outline(text, extension) };
  // JSON is quicker to take in than a structured clone.
  parentPort?.postMessage(JSON.stringify(reply));
}

parentPort?.on('message', (job: Job) => void answer(job).catch(() => process.exit(1)));
