import { appendRecord, openContextFolder } from '@codegenie/audit';
import { makeFolder, readTree, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { collectGarbage, verify } from '../src';
import { project, recordsIn } from './project';

test('there is nothing to verify before a gather', async () => {
  const { root, options } = project();
  await expect(verify(root, options)).rejects.toMatchObject({ code: 'NOTHING_GATHERED' });
});

test('ordinary use never fails it', async () => {
  const { root, cache, run, options } = project();
  for (const step of [
    () => run(),
    () => Promise.all([run({ cache: false }), run({ only: ['language_detection'] })]),
    () => writeFiles(root, { 'b.rs': '\n' }),
    () => run(),
    () => collectGarbage(root, options),
    () => fs.rmSync(cache, { recursive: true }),
  ]) {
    await step();
    expect(await verify(root, options)).toMatchObject({ state: 'recorded', mismatches: [] });
  }
  expect((await verify(root, options)).blobsMissing).toBeGreaterThan(0);
});

test('with audit off it says so, and a replay goes by the files themselves', async () => {
  const { root, run, context, options } = project({
    '.codegenie/config.yaml': 'enable_audit: false\n',
  });
  await run({ only: ['docs'] });
  expect(await verify(root, { ...options, replay: true })).toMatchObject({
    state: 'unaudited',
    records: 0,
    mismatches: [],
    replayed: true,
  });
  writeFiles(context, { 'raw/docs.json': '{}' });
  expect((await verify(root, { ...options, replay: true })).mismatches).toEqual([
    { file: 'context/raw/docs.json', problem: 'differs from a fresh gather' },
  ]);
});

describe('a replay', () => {
  test("repeats the record's selection, and writes nothing in the repository", async () => {
    const { root, run, options } = project();
    await run({ only: ['language_detection'], generatedAt: new Date(1e12) });
    const before = readTree(root);
    expect(await verify(root, { ...options, replay: true })).toMatchObject({
      replayed: true,
      mismatches: [],
    });
    expect(readTree(root)).toEqual(before);
  });

  test('names the files whose facts no longer hold', async () => {
    const { root, run, options } = project();
    const out = makeFolder();
    await run({ only: ['language_detection'], out });
    writeFiles(root, { 'b.rs': '\n' });
    expect((await verify(root, { ...options, out, replay: true })).mismatches).toEqual(
      ['context/repo-context.yaml', 'context/raw/language_detection.json'].map((file) => ({
        file,
        problem: 'differs from a fresh gather',
      })),
    );
  });

  test('takes no other option from a record', async () => {
    const { root, context, run, options } = project();
    await run();
    const home = makeFolder();
    const [{ record_sha256: _digest, sequence: _sequence, recorded_at: _time, ...details }] =
      recordsIn(context);
    appendRecord(openContextFolder(context), {
      ...details,
      selection: { ...details.selection, home },
    });
    expect((await verify(root, { ...options, replay: true })).replayed).toBe(true);
    expect(fs.readdirSync(home)).toEqual([]);
  });
});
