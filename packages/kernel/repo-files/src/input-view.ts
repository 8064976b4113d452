// One run of one probe over its inputs: its files, its steps, and the memos that they leave.
import { identityDigest } from '@codegenie/hashing';
import type { ProbeFiles, Steps } from '@codegenie/probe-contract';
import type { Reading } from './declared-reads';
import type { Inputs } from './inputs';
import { Ledger, type ViewOutcome } from './ledger';
import { createPace } from './pace';
import { ParseMemo, type MemoStore } from './parse-memo';
import { probeFiles } from './probe-files';
import { StepTable } from './step-table';
import { openSteps, type Sealer } from './steps';

export { Parser } from './parse-memo';

export interface InputView {
  readonly files: ProbeFiles;
  /** The probe's `ctx.steps`. */
  stepsWith?(sealer: Sealer): Steps;
  /** Ends the probe's reading, and keeps its parses and steps for next time. */
  close(): Promise<ViewOutcome>;
}

interface ViewParts extends Omit<Reading, 'ledger' | 'pace'> {
  readonly inputs: Inputs;
  readonly memos: MemoStore | undefined;
  readonly probeName: string;
  readonly codeDigest: string;
  /** The settings that a step can see without being given them. */
  readonly settings: object;
}

export function openView(parts: ViewParts): InputView {
  const { inputs, memos, probeName, codeDigest, settings, ...shared } = parts;
  const reading = { ...shared, ledger: new Ledger(inputs), pace: createPace() };
  const tableName = `steps-v1-${probeName}`;
  const memoNameOf = (id: string): string => `${tableName}.parses/${id}`;
  const ownMemo = new ParseMemo(memos, `parse-v1-${probeName}`, codeDigest);
  const files = probeFiles(reading, ownMemo);
  let steps: StepTable | undefined;

  const table = (): StepTable =>
    (steps ??= new StepTable(
      memos,
      tableName,
      identityDigest(JSON.stringify([codeDigest, settings])),
    ));

  async function save(memo: ParseMemo): Promise<void> {
    const body = memo.changedBody();
    if (body) await memos?.write(memo.name, body);
  }

  async function close(): Promise<ViewOutcome> {
    await save(ownMemo);
    const body = steps?.changedBody();
    if (body) await memos?.write(tableName, body);
    const dropped = steps?.dropped() ?? [];
    if (dropped.length > 0) await memos?.remove?.(dropped.map(memoNameOf));
    return reading.ledger.close();
  }

  const memoOf = (id: string): ParseMemo => new ParseMemo(memos, memoNameOf(id), codeDigest);
  return {
    files,
    stepsWith: (sealer) => openSteps({ reading, sealer, table, memoOf, save }, ownMemo),
    close,
  };
}
