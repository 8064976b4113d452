// Time is `process.uptime`, because the first use of `performance` loads ten of Node's modules.
const SLICE_SECONDS = 0.025;

/** Keeps a long synchronous loop from starving timers and signal handlers. */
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
