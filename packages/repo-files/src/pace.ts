const SLICE_MS = 25;

/** Keeps a long synchronous loop from starving timers and signal handlers. */
export interface Pace {
  isDue(): boolean;
  rest(): Promise<void>;
}

export function createPace(): Pace {
  let restAt = performance.now() + SLICE_MS;
  return {
    isDue: () => performance.now() > restAt,
    async rest(): Promise<void> {
      await new Promise((resolve) => setImmediate(resolve));
      restAt = performance.now() + SLICE_MS;
    },
  };
}
