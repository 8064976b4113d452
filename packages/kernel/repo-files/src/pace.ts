// Time is `process.uptime`, because the first use of `performance` loads ten of Node's modules.

/** Each turn of the event loop hands a child one pipe's worth of files, which it parses in about this time. */
const SLICE_SECONDS = 0.005;

/** Keeps a long synchronous loop from starving timers, signal handlers and child processes. */
export interface Pace {
  isDue(): boolean;
  rest(): Promise<void>;
}

export function createPace(): Pace {
  let restAt = process.uptime() + SLICE_SECONDS;
  return {
    isDue: () => process.uptime() > restAt,
    async rest(): Promise<void> {
      await new Promise((resolve) => setImmediate(resolve));
      restAt = process.uptime() + SLICE_SECONDS;
    },
  };
}
