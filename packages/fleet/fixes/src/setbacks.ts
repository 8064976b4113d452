import type { Failure } from './attempt';
import { setbackOf, type Setback } from './explain';
import type { Plan } from './plan/plan';
import { keyOf } from './snapshot';
import type { Target } from './targets';

/** How many versions are tried where each turns out to need a package with a flaw. */
const MOST_TRIES = 3;

/** The copies whose plans did not work out. */
export class Setbacks {
  /** Versions that are not to be planned again, as `name@version`. */
  readonly avoided = new Set<string>();
  readonly #known = new Map<string, { setback: Setback; tries: number }>();

  of({ row }: Target): Setback | undefined {
    return this.#known.get(keyOf(row))?.setback;
  }

  isFinal({ row }: Target): boolean {
    return (this.#known.get(keyOf(row))?.tries ?? 0) >= MOST_TRIES;
  }

  add(plan: Plan, failure: Failure): void {
    const earlier = this.#known.get(keyOf(plan.row));
    const tries = failure.isAboutVersions ? (earlier?.tries ?? 0) + 1 : MOST_TRIES;
    this.#known.set(keyOf(plan.row), {
      setback: earlier?.setback ?? setbackOf(plan, failure),
      tries,
    });
    // The first move is the topmost, whose version decides what else comes in.
    const [top] = plan.moves;
    if (tries < MOST_TRIES && top) this.avoided.add(`${top.name}@${top.to}`);
  }
}
