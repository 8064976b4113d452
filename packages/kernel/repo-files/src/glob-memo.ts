// Which paths each list of globs matched last time. It holds for as long as no path comes or goes.
import type { MemoStore } from './parse-memo';

const NAME = 'globs-v1';

/** Runs of positions, each as its first and one past its last. */
type Runs = number[];

interface Stored {
  readonly basis: string;
  readonly matches: Record<string, Runs | undefined>;
}

function toRuns(positions: readonly number[]): Runs {
  const runs: Runs = [];
  for (const position of positions) {
    if (runs.at(-1) === position) runs[runs.length - 1] = position + 1;
    else runs.push(position, position + 1);
  }
  return runs;
}

function fromRuns(runs: Runs): number[] {
  const positions: number[] = [];
  for (let at = 0; at < runs.length; at += 2)
    for (let position = runs[at] ?? 0; position < (runs[at + 1] ?? 0); position += 1)
      positions.push(position);
  return positions;
}

export class GlobMemo {
  readonly #store: MemoStore;
  readonly #codeDigest: string;
  #known: Stored | undefined;
  #isBehind = false;

  constructor(store: MemoStore, codeDigest: string) {
    this.#store = store;
    this.#codeDigest = codeDigest;
  }

  /** `pathsDigest` is that of all the listed paths. */
  matching(pathsDigest: string, globs: readonly string[], match: () => number[]): number[] {
    const { matches } = (this.#known ??= this.#load(this.#codeDigest + pathsDigest));
    const key = JSON.stringify(globs);
    const runs = matches[key];
    if (runs) return fromRuns(runs);
    const positions = match();
    matches[key] = toRuns(positions);
    this.#isBehind = true;
    return positions;
  }

  async save(): Promise<void> {
    if (!this.#isBehind) return;
    this.#isBehind = false;
    await this.#store.write(NAME, Buffer.from(JSON.stringify(this.#known)));
  }

  #load(basis: string): Stored {
    const stored = JSON.parse(this.#store.read(NAME)?.toString() ?? 'null') as Stored | null;
    return stored?.basis === basis ? stored : { basis, matches: {} };
  }
}
