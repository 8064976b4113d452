import type { Backend } from './backends';
import { unlessAborted } from './cancel';
import { CapacityError } from './errors';

/** Runs `work` when its back end has room, first come first served. */
export type Gate = <Value>(
  signal: AbortSignal | undefined,
  work: () => Promise<Value>,
) => Promise<Value>;

export function gateFor({
  id,
  max_running: mostRunning = Infinity,
  max_waiting: mostWaiting = Infinity,
}: Backend): Gate {
  const running = new Set<object>();
  const waiting = new Map<object, () => void>();
  function leave(ticket: object): void {
    waiting.delete(ticket);
    const [next] = waiting;
    if (!running.delete(ticket) || !next) return;
    waiting.delete(next[0]);
    running.add(next[0]);
    next[1]();
  }
  function enter(ticket: object): Promise<void> {
    if (running.size < mostRunning) running.add(ticket);
    else if (mostRunning === 0 || waiting.size >= mostWaiting) throw new CapacityError(id);
    return running.has(ticket)
      ? Promise.resolve()
      : new Promise((admit) => waiting.set(ticket, admit));
  }
  return async (signal, work) => {
    const ticket = {};
    // At once, so that whoever cancels can use the place in the same turn.
    const onAbort = (): void => leave(ticket);
    signal?.addEventListener('abort', onAbort);
    try {
      await unlessAborted(signal, () => enter(ticket));
      return await unlessAborted(signal, work);
    } finally {
      signal?.removeEventListener('abort', onAbort);
      leave(ticket);
    }
  };
}
