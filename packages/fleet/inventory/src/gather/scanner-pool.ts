import { CodegenieError, messageOf } from '@codegenie/errors';
import { startNodeChild, type NodeChild } from '@codegenie/exec-allowlist';
import * as z from 'zod';
import { scan, scanRequest, type Scanner } from './scan';

const HEAP_MB = 4096;
/** Past every probe's own timeout, so only a scan that is stuck gets this far. */
const STUCK_MS = 30 * 60_000;

const reply = z.union([
  z.object({
    digest: z.string(),
    commit: z.string().nullable(),
    failed_probes: z.array(z.string()),
  }),
  z.object({ error: z.string(), hint: z.string(), isOfPlugins: z.boolean() }),
]);

export interface ScannerPool {
  readonly scan: Scanner;
  /** Waits for the processes to end, so that `time` counts their work as ours. */
  close(): Promise<void>;
}

export interface PoolOptions {
  readonly size: number;
  /** A Node script, and the arguments that make it call `serveScans`. */
  readonly script: string;
  readonly args: readonly string[];
}

interface Worker extends ScannerPool {
  isAlive(): boolean;
}

function startWorker({ script, args }: PoolOptions): Worker {
  let isAlive = true;
  let answer = (_reply: unknown): void => undefined;
  const child: NodeChild = startNodeChild(script, args, {
    cwd: '/',
    heapMb: HEAP_MB,
    onMessage: (message) => answer(message),
  });
  void child.ended.then(({ exitCode, signal, output }) => {
    isAlive = false;
    const cause = /out of memory/.test(output)
      ? 'ran out of memory'
      : `ended with ${signal ?? String(exitCode)}`;
    answer({
      error: `its scanning process ${cause}`,
      hint: 'run "codegenie gather" on it',
      isOfPlugins: false,
    });
  });
  return {
    isAlive: () => isAlive,
    async close(): Promise<void> {
      child.kill();
      await child.ended;
    },
    async scan(request): ReturnType<Scanner> {
      const timer = setTimeout(() => child.kill(), STUCK_MS);
      const message = await new Promise((resolve) => {
        answer = resolve;
        child.send(request);
      });
      clearTimeout(timer);
      const result = reply.parse(message);
      if (!('error' in result)) return result;
      throw new CodegenieError(
        result.isOfPlugins ? 'PLUGIN_REJECTED' : 'FACTS_UNAVAILABLE',
        result.error,
        result.hint,
      );
    },
  };
}

/** Scans in child processes, started as they are needed. A crash costs one repository. */
export function openScannerPool(options: PoolOptions): ScannerPool {
  const places = Array.from({ length: options.size }, (): { worker?: Worker } => ({}));
  const free = [...places];
  const waiting: ((place: (typeof places)[number]) => void)[] = [];
  return {
    async scan(request): ReturnType<Scanner> {
      const place =
        free.pop() ?? (await new Promise<(typeof places)[number]>((take) => waiting.push(take)));
      try {
        if (!place.worker?.isAlive()) place.worker = startWorker(options);
        return await place.worker.scan(request);
      } finally {
        const next = waiting.shift();
        if (next) next(place);
        else free.push(place);
      }
    },
    async close(): Promise<void> {
      await Promise.all(places.flatMap(({ worker }) => worker?.close() ?? []));
    },
  };
}

async function replyTo(message: unknown): Promise<z.infer<typeof reply>> {
  try {
    return await scan(scanRequest.parse(message));
  } catch (error) {
    const known = error instanceof CodegenieError ? error : undefined;
    return {
      error: messageOf(error),
      hint: known?.hint ?? 'this is a bug',
      isOfPlugins: known?.code === 'PLUGIN_REJECTED',
    };
  }
}

/** The child's side of a pool. It resolves when the parent is gone. */
export function serveScans(): Promise<void> {
  process.on(
    'message',
    (message) => void replyTo(message).then((result) => process.send?.(result)),
  );
  return new Promise((resolve) => {
    if (process.connected) process.once('disconnect', resolve);
    else resolve();
  });
}
