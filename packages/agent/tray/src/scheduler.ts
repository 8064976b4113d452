export interface Scheduler {
  readonly isBusy: boolean;
  /** Refreshes now. One that is under way has become stale, and is dropped. */
  refresh(): void;
  /** Resolves once nothing is running. */
  stop(): Promise<void>;
}

interface Job<Outcome> {
  readonly everyMs: number;
  run(signal: AbortSignal): Promise<Outcome>;
  /** Gets the outcome of the latest refresh only. */
  onOutcome(outcome: Outcome): void;
  onError(thrown: unknown): void;
}

/** Refreshes at once, and then `everyMs` after each ends. No two ever overlap. */
export function startScheduler<Outcome>(job: Job<Outcome>): Scheduler {
  let latest: AbortController | undefined;
  let timer: NodeJS.Timeout | undefined;
  let queue = Promise.resolve();
  let isStopped = false;

  function drop(): void {
    clearTimeout(timer);
    latest?.abort();
    latest = undefined;
  }
  async function attempt(signal: AbortSignal): Promise<void> {
    const report = await job.run(signal).then(
      (outcome) => (): void => job.onOutcome(outcome),
      (thrown: unknown) => (): void => job.onError(thrown),
    );
    if (signal.aborted) return;
    latest = undefined;
    timer = setTimeout(refresh, job.everyMs);
    report();
  }
  function refresh(): void {
    if (isStopped) return;
    drop();
    const { signal } = (latest = new AbortController());
    // It waits for the dropped one to end, which could otherwise write its old reading last.
    queue = queue.then(() => (signal.aborted ? undefined : attempt(signal)));
  }

  refresh();
  return {
    get isBusy(): boolean {
      return latest !== undefined;
    },
    refresh,
    stop(): Promise<void> {
      isStopped = true;
      drop();
      return queue;
    },
  };
}
