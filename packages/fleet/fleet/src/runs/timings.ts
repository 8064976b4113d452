// Where a run's time went. Targets are worked on side by side, so a phase's time is the time on the
// clock during which any of its work was under way, and phases may overlap.

export interface Timings {
  /** Gives the function that ends this piece of the phase's work. */
  readonly startPhase: (phase: string) => () => void;
  /** Whole milliseconds, in the order that the phases began. One that is under way counts up to now. */
  totals(): Record<string, number>;
}

type Timeable = Partial<Pick<Timings, 'startPhase'>>;

export function openTimings(): Timings {
  const phases = new Map<string, { total: number; underWay: number; since: number }>();
  return {
    startPhase(name) {
      const phase = phases.get(name) ?? { total: 0, underWay: 0, since: 0 };
      phases.set(name, phase);
      if (phase.underWay === 0) phase.since = performance.now();
      phase.underWay += 1;
      return () => {
        phase.underWay -= 1;
        if (phase.underWay === 0) phase.total += performance.now() - phase.since;
      };
    },
    totals: () =>
      Object.fromEntries(
        Array.from(phases, ([name, { total, underWay, since }]) => [
          name,
          Math.round(total + (underWay > 0 ? performance.now() - since : 0)),
        ]),
      ),
  };
}

/** Counts `work` towards a phase in the run's manifest. */
export async function timed<Value>(
  run: Timeable,
  phase: string,
  work: () => Promise<Value>,
): Promise<Value> {
  const end = run.startPhase?.(phase);
  try {
    return await work();
  } finally {
    end?.();
  }
}

/** A copy of a plain object of asynchronous functions, whose every call counts towards a phase. */
export function timedMethods<
  Methods extends { [Name in keyof Methods]: (...args: never[]) => Promise<unknown> },
>(run: Timeable, phase: string, methods: Methods): Methods {
  const wrapped = Object.entries<(...args: never[]) => Promise<unknown>>(methods).map(
    ([name, method]) =>
      [
        name,
        (...args: never[]): Promise<unknown> =>
          timed(run, phase, () => method.apply(methods, args)),
      ] as const,
  );
  return { ...methods, ...Object.fromEntries(wrapped) };
}
