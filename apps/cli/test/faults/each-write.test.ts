import { verify } from '@codegenie/gather';
import {
  faultRounds,
  makeFolder,
  makeRepository,
  readTree,
  seededDice,
  writeFiles,
} from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { codegenie, read, SOURCES, YAML } from '../binary/codegenie';
import { leftoversIn, withFault, type Fault } from './inject';

const ROUNDS = faultRounds(3);
const ONE_ERROR = /^error (OUTPUT_NOT_WRITABLE|AUDIT_WRITE_FAILED): .+\nhint: .+\n$/;

jest.setTimeout(60_000 + ROUNDS * 20_000);

function argvFor(root: string) {
  return ['gather', root, '--probe', 'language_detection'];
}

function yamlOf(root: string) {
  return fs.existsSync(join(root, YAML)) ? read(root, YAML) : undefined;
}

function artifactOf(root: string) {
  const files = Object.entries(readTree(join(root, '.codegenie/context')));
  return files.filter(([name]) => !name.startsWith('runs/'));
}

function copyOf(folder: string) {
  const copy = makeFolder();
  fs.cpSync(folder, copy, { recursive: true });
  return copy;
}

/** One step from each of `count` equal stretches, so that even a few cover the whole run. */
function spreadOver(steps: number, count: number, roll: (bound: number) => number) {
  return Array.from({ length: count }, (_, nth) =>
    Math.floor((nth * steps + roll(steps)) / count + 1),
  );
}

describe.each([
  { run: 'a first gather', gatheredBefore: false },
  { run: 'a gather after an edit', gatheredBefore: true },
])('$run', ({ gatheredBefore }) => {
  const start = makeRepository({ ...SOURCES, '.codegenie/config.yaml': 'retain_runs: 1\n' });
  const env = { HOME: makeFolder(), TMPDIR: makeFolder(), SOURCE_DATE_EPOCH: '1' };
  const uncached = makeFolder();
  const roll = seededDice();
  let steps: number;

  beforeAll(async () => {
    if (gatheredBefore) await codegenie(argvFor(start), { env });
    writeFiles(start, { 'b.py': 'run()\n' });
    await codegenie([...argvFor(start), '--no-cache', '--out', join(uncached, '.codegenie')], {
      env,
    });
    steps = (await withFault(argvFor(copyOf(start)), env, 'SIGKILL', 0)).writes.length;
    expect(steps).toBeGreaterThan(20);
  });

  /** Whatever the fault, the YAML is whole and the next gather puts everything right. */
  async function survives(fault: Fault, step: number) {
    const root = copyOf(start);
    const { writes, ...result } = await withFault(argvFor(root), env, fault, step);
    const yaml = yamlOf(root);
    const leftovers = leftoversIn(root, env.TMPDIR);
    const where = { fault, step, call: writes[step - 1] };
    const next = await codegenie(argvFor(root), { env });
    const { state, mismatches } = await verify(root, { home: env.HOME });
    expect({
      ...where,
      wasWhole: [yamlOf(start), yamlOf(uncached)].includes(yaml),
      next: next.status,
      artifact: artifactOf(root),
      audit: { state, mismatches },
      leftovers: leftoversIn(root),
    }).toEqual({
      ...where,
      wasWhole: true,
      next: 0,
      artifact: artifactOf(uncached),
      audit: { state: 'recorded', mismatches: [] },
      leftovers: [],
    });
    return { ...where, ...result, isNew: yaml === yamlOf(uncached), leftovers };
  }

  test('can be killed at any write', async () => {
    for (const step of spreadOver(steps, ROUNDS, roll)) {
      const outcome = await survives('SIGKILL', step);
      // A run may have fewer writes than the one that was counted: fresh files are not memoised.
      expect(outcome).toMatchObject({ status: outcome.call ? null : 0 });
    }
  });

  test.each(['ENOSPC', 'EACCES'] as const)('succeeds or says what to do, on %s', async (fault) => {
    for (const step of spreadOver(steps, Math.min(faultRounds(2), steps), roll)) {
      const outcome = await survives(fault, step);
      const said = outcome.stderr.replace(/^\{.*\n/gm, '');
      expect({ ...outcome, said }).toMatchObject({
        step,
        ...(outcome.status === 0
          ? { said: '', isNew: true }
          : { status: 1, said: expect.stringMatching(ONE_ERROR) }),
        // What may not be removed has to stay.
        ...(/^(rm|unlink)/.test(outcome.call ?? '') ? {} : { leftovers: [] }),
      });
    }
  });

  test('leaves nothing behind on Ctrl-C', async () => {
    for (const step of spreadOver(steps, Math.min(faultRounds(1), steps), roll)) {
      const { status, leftovers } = await survives('SIGINT', step);
      // The work may be finished before the signal is handled.
      expect([0, 130]).toContain(status);
      expect({ step, leftovers }).toEqual({ step, leftovers: [] });
    }
  });
});
