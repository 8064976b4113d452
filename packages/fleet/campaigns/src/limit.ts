import type { Step } from '@codegenie/upkeep-kit';

export type Limiter = (step: Step, work: () => Promise<Step>) => Promise<Step>;

/**
 * Lets at most `limit` new pull requests be tried. One that fails counts, so a broken change stops
 * early. A repository that turns out to need none gives its place to the next.
 */
export function limitTo(limit: number = Infinity): Limiter {
  const running = new Set<Promise<unknown>>();
  let taken = 0;
  return async (step, work) => {
    if (step.verb !== 'open') return work();
    while (taken >= limit && running.size > 0) await Promise.race(running);
    if (taken >= limit) return { ...step, verb: 'defer', reason: `it is over --limit ${limit}` };
    taken += 1;
    const outcome = work().then((done) => {
      if (done.verb === 'keep' || done.result === 'refused') taken -= 1;
      return done;
    });
    const settled: Promise<unknown> = Promise.allSettled([outcome]).then(() =>
      running.delete(settled),
    );
    running.add(settled);
    return outcome;
  };
}
