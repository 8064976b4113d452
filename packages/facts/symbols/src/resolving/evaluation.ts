// Remembers what has been worked out, and ends the cycles and endless chains that code can hold.

const DEEPEST = 200;
const MOST_STEPS = 50_000;

/** How to do better than a stand-in, for work that met only itself. */
export interface Settling<Result> {
  /** What to assume on a second try, given the result of the first. Undefined if none is needed. */
  guess(first: Result): Result | undefined;
  /** Whether the second try gave nothing beyond what was assumed, which proves that right. */
  confirms(assumed: Result, second: Result): boolean;
}

export class Evaluation {
  readonly #done = new Map<string, Map<object, unknown>>();
  readonly #running = new Map<string, Map<object, number>>();
  /** By the depth of the work that is being tried again. */
  readonly #assumed = new Map<number, unknown>();
  #depth = 0;
  #steps = 0;
  /** The outermost piece of unfinished work that the current one has met. */
  #outermostMet = Infinity;

  /** `ifCircular` stands in while `work` runs, and `ifEndless` past the limits. What rests on either is not kept. */
  once<Result>(
    kind: string,
    subject: object,
    work: () => Result,
    ifCircular: Result,
    ifEndless: Result = ifCircular,
    settling?: Settling<Result>,
  ): Result {
    const done = tableIn(this.#done, kind);
    const known = done.get(subject);
    if (known !== undefined || done.has(subject)) return known as Result;
    const running = tableIn(this.#running, kind);
    const startedAt = running.get(subject);
    this.#steps = this.#depth === 0 ? 0 : this.#steps + 1;
    if (startedAt !== undefined || this.#depth > DEEPEST || this.#steps > MOST_STEPS) {
      this.#outermostMet = Math.min(this.#outermostMet, startedAt ?? 0);
      if (startedAt === undefined) return ifEndless;
      return (this.#assumed.get(startedAt) as Result | undefined) ?? ifCircular;
    }
    const depth = this.#depth;
    const metBefore = this.#outermostMet;
    running.set(subject, depth);
    this.#depth += 1;
    this.#outermostMet = Infinity;
    let result = work();
    const assumed = this.#outermostMet === depth ? settling?.guess(result) : undefined;
    if (assumed !== undefined) {
      this.#assumed.set(depth, assumed);
      if (settling?.confirms(assumed, work())) result = assumed;
      this.#assumed.delete(depth);
    }
    this.#depth = depth;
    running.delete(subject);
    if (this.#outermostMet >= depth) done.set(subject, result);
    this.#outermostMet = Math.min(
      metBefore,
      this.#outermostMet < depth ? this.#outermostMet : Infinity,
    );
    return result;
  }

  /** A place for results of one kind, which `forget` empties too. */
  table<Value>(kind: string): Map<object, Value> {
    return tableIn(this.#done, kind) as Map<object, Value>;
  }

  forget(): void {
    this.#done.clear();
  }

  /** For work that cannot be circular by itself. Its result is kept unless it rests on unfinished work. */
  keep<Key, Result>(table: Map<Key, Result>, key: Key, work: () => Result): Result {
    const known = table.get(key);
    if (known !== undefined) return known;
    const metBefore = this.#outermostMet;
    this.#outermostMet = Infinity;
    const result = work();
    if (this.#outermostMet === Infinity) table.set(key, result);
    this.#outermostMet = Math.min(metBefore, this.#outermostMet);
    return result;
  }
}

function tableIn<Value>(tables: Map<string, Map<object, Value>>, kind: string): Map<object, Value> {
  let table = tables.get(kind);
  if (!table) tables.set(kind, (table = new Map<object, Value>()));
  return table;
}
