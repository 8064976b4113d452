import { builtInProbes } from '@codegenie/probes';
import { defineProbe, type Probe } from '@codegenie/probe-contract';
import { writeFiles } from '@codegenie/testing';
import { parse } from 'yaml';
import * as z from 'zod';
import { watch } from '../src';
import { artifactOf, probesRun, project, recordsIn } from './project';

jest.mock('@codegenie/probes', () => ({ builtInProbes: [], onDemandProbes: {} }));

function useProbes(runs: Record<string, () => object>, settings: Partial<Probe> = {}) {
  const probes = Object.entries(runs).map(([name, run]) =>
    defineProbe({ ...settings, name, schema: z.looseObject({}), run }),
  );
  (builtInProbes as Probe[]).splice(0, Infinity, ...probes);
}

const good = () => ({ answer: 42 });

test('a failure shows in the YAML, the raw file and the record, and is tried again', async () => {
  useProbes({ bad: () => Promise.reject(new Error('it broke')), good });
  const { context, run } = project();
  const files = artifactOf(await run());
  const failure = {
    confidence: 'low',
    warnings: [],
    errors: [{ code: 'PROBE_FAILED', message: 'it broke' }],
  };
  expect(parse(files['repo-context.yaml']).probes).toEqual({
    bad: failure,
    good: { confidence: 'high', warnings: [], errors: [], answer: 42 },
  });
  expect(JSON.parse(files['raw/bad.json'])).toMatchObject(failure);
  expect(probesRun(await run())).toEqual(['bad']);
  expect(recordsIn(context)[1].probes).toMatchObject([
    { name: 'bad', exit_status: 'error', cache_hit: false, blob_sha256: null },
    {
      name: 'good',
      exit_status: 'ok',
      cache_hit: true,
      blob_sha256: expect.stringMatching(/^sha256:/),
    },
  ]);
});

test('a watch tries a failing probe again, and records only a failure that is new', async () => {
  const tries = jest.fn(() => {
    throw new Error(tries.mock.calls.length < 4 ? 'it broke' : 'it broke anew');
  });
  useProbes({ bad: tries, good });
  const { root, options, context } = project();
  const stop = new AbortController();
  const onError = jest.fn();
  const watching = watch(root, { ...options, signal: stop.signal, onReport: jest.fn(), onError });
  const nudging = setInterval(() => {
    if (tries.mock.calls.length < 6) writeFiles(root, { 'README.md': '# a\n' });
    else stop.abort();
  }, 50).unref();
  await watching.finally(() => clearInterval(nudging));
  expect(onError).not.toHaveBeenCalled();
  expect(recordsIn(context).map(({ run_id }) => run_id.split('-').at(-1))).toEqual(['1', '4']);
});

test('a probe for another task is absent from the artifact, and skipped in the record', async () => {
  useProbes({ good }, { appliesToTasks: ['upgrade'] });
  const { context, run } = project();
  expect(artifactOf(await run({ task: 'upgrade' }))).toHaveProperty(['raw/good.json']);
  for (const report of [await run(), await run()]) {
    expect(report.envelope.probes).toEqual({});
    expect(artifactOf(report)).not.toHaveProperty(['raw/good.json']);
  }
  expect(recordsIn(context)[2].probes).toMatchObject([{ exit_status: 'skipped', cache_key: null }]);
});

test('the raw file of a probe that was left out is removed', async () => {
  useProbes({ good, other: good });
  const { run } = project();
  await run();
  const names = Object.keys(artifactOf(await run({ skip: ['other'] })));
  expect(names.filter((name) => name.startsWith('raw/'))).toEqual(['raw/good.json']);
});

test.each([
  ['one long text', { text: 'word '.repeat(60_000) }],
  ['wide characters', { text: '語'.repeat(90_000) }],
  ['rows that grow as YAML', { a: { b: { c: { rows: Array(30_000).fill(1) } } } }],
])('the YAML stays under 200 KB with %s, and raw/ stays complete', async (_, facts) => {
  useProbes({ good, large: () => facts });
  const files = artifactOf(await project().run());
  expect(Buffer.byteLength(files['repo-context.yaml'])).toBeLessThan(200_000);
  expect(parse(files['repo-context.yaml']).probes).toMatchObject({
    good: { answer: 42 },
    large: { warnings: [{ code: 'SUMMARY_TOO_LARGE' }] },
  });
  expect(JSON.parse(files['raw/large.json'])).toMatchObject(facts);
});

test('the YAML has the leading warnings and the number left out', async () => {
  const warnings = Array.from({ length: 25 }, (_, index) => ({ code: 'ODD', message: `${index}` }));
  useProbes({ noisy: () => ({ warnings }) });
  const report = await project().run();
  expect(report.envelope.probes.noisy).toMatchObject({
    warnings: { length: 10 },
    warnings_omitted: 15,
  });
  expect(JSON.parse(artifactOf(report)['raw/noisy.json']).warnings).toHaveLength(25);
});

test('awkward values are the same in YAML 1.1 and 1.2, fresh or cached', async () => {
  const texts = ['no', '2020-01-02', '3.10', '1:30', '~', 'a\n b\n', '\u001B[0m'];
  useProbes({ odd: () => ({ texts, zero: -0 }), good });
  const { run } = project();
  const options = { only: ['odd'], generatedAt: new Date(0) };
  const fresh = artifactOf(await run(options));
  await run();
  expect(artifactOf(await run(options))).toEqual(fresh);
  for (const version of ['1.1', '1.2'] as const)
    expect(parse(fresh['repo-context.yaml'], { version }).probes.odd.texts).toEqual(texts);
});
