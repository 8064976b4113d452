// What a probe's steps gave last time. The memo is a line with the basis, then two lines for each
// step: its record, and its value. A value stays bytes until it is asked for.
import { bareHex, identityDigest } from '@codegenie/hashing';
import type { MemoBody, MemoStore } from './parse-memo';

const NEWLINE = 0x0a;

/** A file that a step used, apart from those of its own `paths` that it simply parsed. */
export type Read = readonly [path: string, fingerprint: string, outcome: string | null];

export interface StepRecord {
  /** A digest of its name, which may be a path. */
  readonly id: string;
  readonly key: string;
  readonly digest: string;
  /** A `1` for each of its `paths` that was declared and parsed, and a `0` for each other. */
  readonly parsed: string;
  readonly reads: readonly Read[];
  /** The digest of the probe's list of paths, if the step looked at that. */
  readonly names: string | null;
  readonly shards: readonly string[];
  /** The ids of the steps inside it, at any depth. */
  readonly inner: readonly string[];
}

export interface Remembered {
  readonly record: StepRecord;
  readonly value: Buffer;
}

export function idOf(stepName: string): string {
  return bareHex(identityDigest(stepName)).slice(0, 16);
}

function decode(memo: Buffer | undefined): { basis: string; steps: Map<string, Remembered> } {
  const lines: Buffer[] = [];
  for (let at = 0, end; memo && (end = memo.indexOf(NEWLINE, at)) >= 0; at = end + 1)
    lines.push(memo.subarray(at, end));
  const steps = new Map<string, Remembered>();
  for (let at = 1, value; (value = lines[at + 1]); at += 2) {
    const record = JSON.parse(String(lines[at])) as StepRecord;
    steps.set(record.id, { record, value });
  }
  return { basis: String(lines[0]), steps };
}

export class StepTable {
  readonly #basis: string;
  readonly #stored: ReturnType<typeof decode>;
  readonly #used = new Map<string, Remembered>();

  /** `basis` is a digest of what all steps depend on. */
  constructor(store: MemoStore | undefined, name: string, basis: string) {
    this.#basis = basis;
    this.#stored = decode(store?.read(name));
  }

  get(id: string): Remembered | undefined {
    return this.#stored.basis === this.#basis ? this.#stored.steps.get(id) : undefined;
  }

  /** Keeps a step for next time, with those inside it. */
  keep(step: Remembered): void {
    this.#used.set(step.record.id, step);
    for (const id of step.record.inner) {
      const inner = this.#used.get(id) ?? this.get(id);
      if (inner) this.#used.set(id, inner);
    }
  }

  /** The ids of the stored steps that were not kept. */
  dropped(): string[] {
    return [...this.#stored.steps.keys()].filter((id) => !this.#used.has(id));
  }

  /** Undefined if what was kept is what is stored. */
  changedBody(): MemoBody | undefined {
    const steps = [...this.#used.values()];
    const isSame = steps.every((step) => step === this.get(step.record.id));
    if (isSame && this.dropped().length === 0) return undefined;
    const lines = steps.flatMap(({ record, value }) => [
      Buffer.from(`\n${JSON.stringify(record)}\n`),
      value,
    ]);
    return Buffer.concat([Buffer.from(this.#basis), ...lines, Buffer.from('\n')]);
  }
}
