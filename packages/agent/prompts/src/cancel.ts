import { PromptError } from './errors';

export function cancelled(signal: AbortSignal): PromptError {
  return new PromptError('CANCELLED', 'the run was cancelled', 'run it again', {
    cause: signal.reason,
  });
}

/** Ends as soon as `signal` aborts, even if `work` pays it no heed. */
export async function unlessAborted<Value>(
  signal: AbortSignal | undefined,
  work: () => Promise<Value>,
  errorFor: (signal: AbortSignal) => Error = cancelled,
): Promise<Value> {
  if (!signal) return work();
  if (signal.aborted) throw errorFor(signal);
  let onAbort = (): void => undefined;
  const aborted = new Promise<never>(
    (_, reject) => (onAbort = (): void => reject(errorFor(signal))),
  );
  signal.addEventListener('abort', onAbort);
  try {
    return await Promise.race([aborted, work()]);
  } finally {
    signal.removeEventListener('abort', onAbort);
  }
}

/** Gives `work` a signal that also aborts after `seconds`, unless that is 0 or unset, and then throws `onTimeout()`. */
export async function withDeadline<Value>(
  {
    seconds,
    signal,
    onTimeout,
  }: { seconds: number | undefined; signal: AbortSignal | undefined; onTimeout: () => Error },
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const inner = new AbortController();
  const abort = (): void => inner.abort(signal?.reason);
  const timer = seconds ? setTimeout(abort, seconds * 1000) : undefined;
  if (signal?.aborted) abort();
  signal?.addEventListener('abort', abort);
  try {
    return await unlessAborted(
      inner.signal,
      () => work(inner.signal),
      () => (signal?.aborted ? cancelled(signal) : onTimeout()),
    );
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}
