export interface Deadline {
  /** Aborts when time is up, when the run is cancelled, and on `end`. */
  readonly signal: AbortSignal;
  /** Throws once time is up, even if no timer has had the chance to fire. */
  readonly check: () => void;
  hasPassed(): boolean;
  /** Settles like `work`, or rejects when time is up. */
  race<Value>(work: Promise<Value>): Promise<Value>;
  end(): void;
}

export function startDeadline(seconds: number, cancellation?: AbortSignal): Deadline {
  const controller = new AbortController();
  const { signal } = controller;
  const endsAt = process.uptime() + seconds;
  let hasPassed = false;
  const expire = (): void => {
    hasPassed ||= !signal.aborted;
    controller.abort(new Error('the probe ran out of time'));
  };
  const timer = setTimeout(expire, seconds * 1000);
  const cancel = (): void => controller.abort(new Error('the run was cancelled'));
  cancellation?.addEventListener('abort', cancel);
  return {
    signal,
    check(): void {
      if (process.uptime() > endsAt) expire();
      signal.throwIfAborted();
    },
    hasPassed: () => hasPassed,
    race: (work) =>
      new Promise((resolve, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason as Error));
        work.then(resolve, reject);
      }),
    end(): void {
      clearTimeout(timer);
      cancellation?.removeEventListener('abort', cancel);
      controller.abort(new Error('the probe has ended'));
    },
  };
}
