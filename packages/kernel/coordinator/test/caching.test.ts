import type { ProbeContext } from '@codegenie/probe-contract';
import { writeFiles } from '@codegenie/testing';
import { isTraceCurrent, type Plan } from '../src';
import { fail, fates, probe, project } from './plan';

async function textOf({ files }: ProbeContext, path: string) {
  const text = await files.text(path);
  return { text: text.ok ? text.value : null };
}

const reader = probe('reader', {
  declaredInputs: ['a.txt'],
  run: (_, ctx) => textOf(ctx, 'a.txt'),
});
const follower = probe('follower', {
  run: async (_, ctx) => ((await ctx.files.follow('base.txt')) ? textOf(ctx, 'base.txt') : {}),
});

test('a hit gives the same output without loading the probe', async () => {
  const { root, run } = project({ 'a.txt': '>=18' });
  const first = await run([reader]);
  writeFiles(root, { 'other.txt': 'not an input' });
  const second = await run([{ ...reader, load: fail }]);
  expect([fates(first), fates(second)]).toEqual([{ reader: 'ok' }, { reader: 'cache_hit' }]);
  expect(second.outputs).toEqual(first.outputs);
  writeFiles(root, { 'a.txt': '>=22' });
  expect((await run([reader])).outputs.reader?.rawArtifacts).toEqual({ text: '>=22' });
});

test.each(['schemaVersion', 'version'])(
  "one probe's new %s leaves the others' entries",
  async (key) => {
    const { run } = project();
    await run([probe('a'), probe('b')]);
    expect(fates(await run([probe('a', { [key]: '2' }), probe('b')]))).toEqual({
      a: 'ok',
      b: 'cache_hit',
    });
  },
);

test('a probe runs again only if an upstream result differs', async () => {
  const { root, run } = project({ 'a.txt': 'one\n' });
  const probes = [reader, probe('user', { uses: ['reader'] })];
  await run(probes);
  writeFiles(root, { 'a.txt': 'one\r\n' });
  expect(fates(await run(probes))).toEqual({ reader: 'ok', user: 'cache_hit' });
  writeFiles(root, { 'a.txt': 'two\n' });
  expect(fates(await run(probes))).toEqual({ reader: 'ok', user: 'ok' });
});

test('a probe that asks not to be cached runs every time', async () => {
  const { run } = project();
  const probes = [probe('a', { cacheStrategy: 'none' })];
  await run(probes);
  expect(fates(await run(probes))).toEqual({ a: 'ok' });
});

test('a hit checks a followed file, or its absence, again', async () => {
  const { root, run } = project();
  const seen = [];
  for (const text of [undefined, undefined, 'one', 'one', 'two']) {
    if (text) writeFiles(root, { 'base.txt': text });
    const result = await run([follower]);
    seen.push([fates(result).follower, result.outputs.follower?.rawArtifacts.text]);
  }
  expect(seen).toEqual([
    ['ok', undefined],
    ['cache_hit', undefined],
    ['ok', 'one'],
    ['cache_hit', 'one'],
    ['ok', 'two'],
  ]);
});

describe('a file that changes under a probe', () => {
  async function changing(times: number) {
    const place = project({ 'a.txt': 'v0' });
    let runs = 0;
    const run = (_: unknown, ctx: ProbeContext) => {
      if ((runs += 1) <= times) writeFiles(place.root, { 'a.txt': `v${runs}` });
      return textOf(ctx, 'a.txt');
    };
    const result = await place.run([probe('reader', { declaredInputs: ['a.txt'], run })]);
    return { ...place, runs, output: result.outputs.reader };
  }

  test('once costs a second run, which is cached under the new content alone', async () => {
    const { root, run, runs, output } = await changing(1);
    expect(runs).toBe(2);
    expect(output).toMatchObject({ confidence: 'high', rawArtifacts: { text: 'v1' } });
    expect(fates(await run([reader]))).toEqual({ reader: 'cache_hit' });
    writeFiles(root, { 'a.txt': 'v0' });
    expect((await run([reader])).outputs.reader?.rawArtifacts).toEqual({ text: 'v0' });
  });

  test('twice is a warning, and nothing is cached', async () => {
    const { root, run, runs, output } = await changing(9);
    expect(runs).toBe(2);
    expect(output).toMatchObject({
      confidence: 'medium',
      warnings: [{ code: 'FILE_CHANGED', file: 'a.txt' }],
    });
    for (const text of ['v0', 'v1', 'v2']) {
      writeFiles(root, { 'a.txt': text });
      expect(fates(await run([reader]))).toEqual({ reader: 'ok' });
    }
  });
});

describe('a trace', () => {
  const probes = [
    reader,
    follower,
    probe('user', { requires: ['reader'] }),
    probe('declines', { applies: () => false }),
    probe('for_upgrade', { appliesToTasks: ['upgrade'] }),
  ];

  test.each<[boolean, string, Record<string, string>, Partial<Plan>]>([
    [true, 'an unrelated file', { 'other.txt': '' }, {}],
    [false, 'an input', { 'a.txt': 'new' }, {}],
    [false, 'a followed file', { 'base.txt': '' }, {}],
    [false, 'the task', {}, { task: { type: 'upgrade', options: {} } }],
    [false, 'a setting', {}, { config: { roles: { fixture: ['a.txt'] } } }],
    [false, 'the selection', {}, { probes: [reader] }],
    [false, 'the code', {}, { originOf: () => ({ codeDigest: 'new', isPlugin: false }) }],
  ])('is current (%s) after a change to %s', async (isCurrent, _, edits, overrides) => {
    const { root, run, plan } = project({ 'a.txt': 'old' });
    const stored = JSON.stringify((await run(probes)).trace);
    writeFiles(root, edits);
    expect(await isTraceCurrent(await plan(probes, overrides), JSON.parse(stored))).toBe(isCurrent);
  });

  test.each([
    ['fails', { run: fail }],
    ['is not cached', { cacheStrategy: 'none' as const }],
    ['is not cached and declines', { cacheStrategy: 'none' as const, applies: () => false }],
  ])('is absent if a probe %s', async (_, definition) => {
    expect((await project().run([probe('a'), probe('b', definition)])).trace).toBeUndefined();
  });
});
