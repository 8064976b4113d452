import { subscribe } from 'node:diagnostics_channel';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

/**
 * A signal ends the process through `process.exit`, so that exit listeners clean up, unless something
 * else listens for it. During heavy work a listener could wait for seconds, so there is none, and
 * the signal kills the process at once. A shell shows the same exit code.
 */
export function exitOnSignals(): void {
  function exit(name: (typeof SIGNALS)[number]): void {
    if (process.listenerCount(name) === 1) process.exit(EXIT_CODES[name]);
  }
  let heavyRuns = 0;
  function listenUnlessBusy(): void {
    for (const name of SIGNALS) {
      if (heavyRuns > 0) process.off(name, exit);
      else process.on(name, exit);
    }
  }
  listenUnlessBusy();
  subscribe('codegenie:heavy-work', (isStarting) => {
    heavyRuns += isStarting ? 1 : -1;
    listenUnlessBusy();
  });
}

/** The first signal aborts `work`, with its name as the reason. A second ends the process. */
export async function catchingSignal<Value>(
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const controller = new AbortController();
  const stopListening = (): void => SIGNALS.forEach((name) => process.off(name, abort));
  function abort(name: NodeJS.Signals): void {
    stopListening();
    controller.abort(name);
  }
  for (const name of SIGNALS) process.on(name, abort);
  try {
    return await work(controller.signal);
  } finally {
    stopListening();
  }
}
