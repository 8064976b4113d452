import type { EventEmitter } from 'node:events';

const SECOND_CTRL_C_MS = 10_000;

export interface PoolOptions {
  readonly concurrency: number;
  /** Told what a Ctrl-C did. */
  readonly onInterrupt: (message: string) => void;
  /** What emits `SIGINT`. By default, the process. */
  readonly interrupts?: Pick<EventEmitter, 'on' | 'off'>;
  readonly now?: () => number;
}

/**
 * Gives the results in the items' order, and undefined for any that was never started. The first
 * Ctrl-C starts nothing new, and a second soon after aborts the rest. So does an error, which is thrown.
 */
export async function runPool<Item, Value>(
  items: readonly Item[],
  { concurrency, onInterrupt, interrupts = process, now = Date.now }: PoolOptions,
  work: (item: Item, signal: AbortSignal) => Promise<Value>,
): Promise<(Value | undefined)[]> {
  const results = items.map((): Value | undefined => undefined);
  const queue = items.entries();
  const controller = new AbortController();
  let interruptedAt: number | undefined;
  function onSignal(): void {
    const isSecond = interruptedAt !== undefined && now() - interruptedAt <= SECOND_CTRL_C_MS;
    interruptedAt = now();
    onInterrupt(
      isSecond
        ? 'stopping what is running'
        : 'starting nothing new; press Ctrl-C again within 10 s to stop what is running',
    );
    if (isSecond) controller.abort();
  }
  async function lane(): Promise<void> {
    for (const [index, item] of queue) {
      if (interruptedAt !== undefined || controller.signal.aborted) return;
      results[index] = await work(item, controller.signal).catch((error: unknown) => {
        controller.abort();
        throw error;
      });
    }
  }
  interrupts.on('SIGINT', onSignal);
  const lanes = await Promise.allSettled(
    Array.from({ length: Math.min(concurrency, items.length) }, lane),
  );
  interrupts.off('SIGINT', onSignal);
  const failed = lanes.find((one) => one.status === 'rejected');
  if (failed) throw failed.reason;
  return results;
}
