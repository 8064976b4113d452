// Collects what one step depends on while it runs.
import { identityDigest } from '@codegenie/hashing';
import type { Witness } from './declared-reads';
import { PARSED, type Ledger } from './ledger';
import type { Read, StepRecord } from './step-table';

interface Use {
  outcome: string | null;
  readonly answers: string[];
}

/** Stands for all that a probe can learn without opening a file. */
export function namesDigestOf({ inputs: { table, report } }: Ledger): string {
  return report ? identityDigest(JSON.stringify([table.digest, report])) : table.digest;
}

/** For a step that has ended. What it did not read is in nobody's key, so reading that is a bug. */
export function guardOf(
  { parsed, reads, names }: Omit<StepRecord, 'id' | 'key'>,
  paths: readonly string[],
): Witness {
  let known: Set<string> | undefined;
  const refuse = (what: string): never => {
    throw new Error(`${what} was read through a step that does not depend on it`);
  };
  return {
    sawNames(): void {
      if (names === null) refuse('the list of files');
    },
    sawFile(path): void {
      known ??= new Set([
        ...paths.filter((_, at) => parsed[at] === '1'),
        ...reads.map(([read]) => read),
      ]);
      if (!known.has(path)) refuse(path);
    },
  };
}

export class StepWitness implements Witness {
  readonly #uses = new Map<string, Use>();
  readonly #shards = new Set<string>();
  readonly #inner = new Map<string, string>();
  #hasSeenNames = false;
  #guard: Witness | undefined;

  sawFile(path: string, answer: string, outcome?: string): void {
    if (this.#guard) return this.#guard.sawFile(path, answer);
    let use = this.#uses.get(path);
    if (!use) this.#uses.set(path, (use = { outcome: null, answers: [] }));
    if (answer !== '') use.answers.push(answer);
    if (outcome !== undefined && !use.outcome) use.outcome = outcome;
  }

  sawNames(): void {
    this.#guard?.sawNames();
    this.#hasSeenNames = true;
  }

  sawShards(digests: readonly string[]): void {
    for (const digest of digests) this.#shards.add(digest);
  }

  /** A step depends on all that the steps inside it do. */
  sawStep(inner: StepRecord, paths: readonly string[]): void {
    paths.forEach((path, at) =>
      this.sawFile(path, '', inner.parsed[at] === '1' ? PARSED : undefined),
    );
    for (const [path, , outcome] of inner.reads) this.sawFile(path, '', outcome ?? undefined);
    if (inner.names !== null) this.sawNames();
    this.sawShards(inner.shards);
    for (const id of inner.inner) this.#inner.set(id, '');
    this.#inner.set(inner.id, inner.digest);
  }

  close(ledger: Ledger, paths: readonly string[], value: Buffer): Omit<StepRecord, 'id' | 'key'> {
    const isPlain = (path: string): boolean =>
      this.#uses.get(path)?.outcome === PARSED && !ledger.followed.has(path);
    const plain = new Set(paths.filter(isPlain));
    // Sorted, since files that are read side by side end in any order.
    const used = [...this.#uses.keys()].sort();
    const names = this.#hasSeenNames ? namesDigestOf(ledger) : null;
    const answers = used.map(
      (path) => `${path}\0${this.#uses.get(path)?.answers.join('\0') ?? ''}`,
    );
    const record = {
      digest: identityDigest([
        JSON.stringify([names, [...this.#inner].sort()]),
        answers.join('\n'),
        value,
      ]),
      parsed: paths.map((path) => (plain.has(path) ? '1' : '0')).join(''),
      reads: used
        .filter((path) => !plain.has(path))
        .map((path): Read => [
          path,
          ledger.followed.get(path) ?? ledger.declaredAs(path) ?? '',
          this.#uses.get(path)?.outcome ?? null,
        ]),
      names,
      shards: [...this.#shards],
      inner: [...this.#inner.keys()],
    };
    this.#guard = guardOf(record, paths);
    this.#uses.clear();
    return record;
  }
}
