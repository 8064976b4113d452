import { catchingSignal } from '@codegenie/command-line';

/** Lets `work` clean up, and then ends the process as the signal would have. */
export function cleaningUpOnSignal(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  return catchingSignal((signal) =>
    work(signal).finally(() => {
      const name = (['SIGINT', 'SIGTERM', 'SIGHUP'] as const).find((one) => one === signal.reason);
      if (name) process.emit(name, name);
    }),
  );
}
