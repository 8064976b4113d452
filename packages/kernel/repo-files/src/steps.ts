// A probe's `ctx.steps`. A step is recalled if its key is the same and each file that it read still
// has its fingerprint. Its reads are then noted as if it had run, so the probe's counts do not differ.
import { identityDigest } from '@codegenie/hashing';
import {
  ProbeFailure,
  type JsonValue,
  type Part,
  type ProbeFiles,
  type Step,
  type StepResult,
  type Steps,
} from '@codegenie/probe-contract';
import { createSanitizer } from '@codegenie/sanitizer';
import type { Reading } from './declared-reads';
import { PARSED } from './ledger';
import { parsingInParcels } from './parse-all';
import type { ParseMemo } from './parse-memo';
import { probeFiles } from './probe-files';
import { idOf, type Remembered, type StepRecord, type StepTable } from './step-table';
import { guardOf, namesDigestOf, StepWitness } from './step-witness';

/** Turns rows into shards, and shards into facts. */
export interface Sealer extends Pick<Steps, 'seal' | 'join'> {
  /** Whether a shard of an earlier run can still be joined. */
  holds(digest: string): boolean;
}

export interface StepParts {
  readonly reading: Reading;
  readonly sealer: Sealer;
  readonly table: () => StepTable;
  /** Each step keeps its parses apart, so that an edit loads and rewrites only a few. */
  readonly memoOf: (id: string) => ParseMemo;
  readonly save: (memo: ParseMemo) => Promise<void>;
}

export function openSteps(parts: StepParts, ownMemo: ParseMemo): Steps {
  const { reading, sealer, table, memoOf, save } = parts;
  const { ledger, fingerprints, pace } = reading;
  const sanitize = createSanitizer();

  function keyOf({ paths = [], given = null }: Step): string {
    const declared = paths.map((path) => ledger.declaredAs(path));
    return identityDigest([JSON.stringify(given), paths.join('\0'), declared.join()]);
  }

  async function fingerprintOf(path: string): Promise<string> {
    return (
      ledger.followed.get(path) ??
      (ledger.declaredAs(path) || fingerprints.of(fingerprints.indexOf(path)))
    );
  }

  async function stillHolds({ names, reads, shards }: StepRecord): Promise<boolean> {
    if (names !== null && names !== namesDigestOf(ledger)) return false;
    for (const [path, fingerprint] of reads)
      if ((await fingerprintOf(path)) !== fingerprint) return false;
    return shards.every((digest) => sealer.holds(digest));
  }

  function replay({ parsed, reads }: StepRecord, paths: readonly string[]): void {
    paths.forEach((path, at) => parsed[at] === '1' && ledger.note(path, PARSED));
    for (const [path, fingerprint, outcome] of reads) {
      if (!ledger.declaredAs(path)) ledger.followed.set(path, fingerprint);
      if (outcome !== null) ledger.note(path, outcome);
    }
  }

  async function compute(
    { id, key }: Pick<StepRecord, 'id' | 'key'>,
    paths: readonly string[],
    work: (steps: Steps) => Promise<JsonValue>,
  ): Promise<Remembered> {
    const memo = memoOf(id);
    const witness = new StepWitness();
    const clean = sanitize(await work(stepsOver(memo, witness)));
    if (!clean.ok) {
      const message = `a step gave a secret-shaped field at ${clean.problem.pointer}`;
      throw new ProbeFailure({ code: 'SECRET_FIELD', message });
    }
    await save(memo);
    const value = Buffer.from(JSON.stringify(clean.value));
    return { record: { id, key, ...witness.close(ledger, paths, value) }, value };
  }

  function resultOf<Value>(
    { record, value: bytes }: Remembered,
    paths: readonly string[],
  ): StepResult<Value> {
    let value: Value | undefined;
    return {
      key: record.key,
      digest: record.digest,
      get value(): Value {
        return (value ??= JSON.parse(bytes.toString()) as Value);
      },
      get files(): ProbeFiles {
        return probeFiles(reading, memoOf(record.id), guardOf(record, paths));
      },
      parseAll: (files, reader) =>
        parsingInParcels(reading, memoOf(record.id), guardOf(record, paths))(files, reader),
    };
  }

  function stepsOver(memo: ParseMemo, outer?: StepWitness): Steps {
    return {
      files: probeFiles(reading, memo, outer),
      parseAll: parsingInParcels(reading, memo, outer),
      async run<Value extends JsonValue>(
        step: Step,
        work: (steps: Steps) => Promise<Value>,
      ): Promise<StepResult<Value>> {
        if (pace.isDue()) await pace.rest();
        reading.checkDeadline();
        const { paths = [] } = step;
        const named = { id: idOf(step.name), key: keyOf(step) };
        const known = table().get(named.id);
        const isRecalled = known?.record.key === named.key && (await stillHolds(known.record));
        const done = isRecalled ? known : await compute(named, paths, work);
        if (isRecalled) replay(done.record, paths);
        if (ledger.changed.size === 0) table().keep(done);
        outer?.sawStep(done.record, paths);
        return resultOf<Value>(done, paths);
      },
      seal(lists): Part {
        const part = sealer.seal(lists);
        outer?.sawShards(Object.values(part).flat());
        return part;
      },
      join: (sealed) => sealer.join(sealed),
    };
  }

  return stepsOver(ownMemo);
}
