import { CodegenieError } from '@codegenie/errors';
import type { Job, JobResult } from '@codegenie/inventory';
import { makeFolder, writeFiles } from '@codegenie/testing';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as tick } from 'node:timers/promises';
import { loadSdk, runWorker, temporalEngine, type EngineOptions } from '../src';
import { readBatch, takeReport, workflowIdOf, writeBatch, writeReport } from '../src/exchange';
import { forStore, forThisMachine } from '../src/portable';
import { gatherPage } from '../src/workflow';
import { inMemorySdk } from './in-memory';

const SERVER = { address: '127.0.0.1:1', namespace: 'ours', taskQueue: 'queue', tls: false };
const SKIPPED: JobResult = { status: 'skipped', checks: [] };

const jobOf = (name: string, more = {}): Job => ({
  repository: { name, key: name, entry: name, ...more },
  checks: { flagged: [], skip_checks: ['local.exists'], extra_checks: [] },
  worktree: false,
});

function setUp(doJob?: (job: Job) => Promise<JobResult>, workerStore?: string) {
  const { sdk, state } = inMemorySdk();
  const store = makeFolder();
  const warnings: string[] = [];
  const results: [string, JobResult][] = [];
  const warn = (message: string) => void warnings.push(message);
  const worker = { store: workerStore ?? store, slots: 9, until: Promise.resolve(), warn };
  if (doJob) void runWorker(sdk, SERVER, { ...worker, doJob, info() {} });
  const gather = (names: string[], options: Partial<EngineOptions> = {}) =>
    temporalEngine(sdk, SERVER, { store, warn, pollMs: 1, ...options })(
      names.map((name) => jobOf(name)),
      (job, result) => results.push([job.repository.name, result]),
    );
  const left = () => readdirSync(join(store, 'temporal'));
  return { sdk, state, store, warnings, results, gather, left };
}

test('every job is reported once, a few at a time, in pages, and the history names none', async () => {
  let active = 0;
  let most = 0;
  const names = Array.from({ length: 11 }, (_, index) => `repo${index}`);
  const { gather, results, state, left } = setUp(async (job) => {
    expect(job).toEqual(jobOf(job.repository.name));
    most = Math.max(most, ++active);
    await tick();
    active--;
    const digest = job.repository.name;
    return { status: 'changed', checks: [], commit: null, digest, failedProbes: [] };
  });
  await gather(names, { inFlight: 3, pageSize: 4 });
  expect(results).toMatchObject(names.map((name) => [name, { digest: name }]));
  expect([most, state.pages, left()]).toEqual([3, 3, ['id']]);
  expect(JSON.stringify(state.history)).not.toContain('repo');
});

test('a job is reported while another still runs, whose worker sends heartbeats', async () => {
  const box = setUp(async ({ repository }) => {
    while (repository.name === 'slow' && (box.results.length === 0 || box.state.beats === 0))
      await tick();
    return SKIPPED;
  });
  await box.gather(['slow', 'quick']);
  expect(box.results.map(([name]) => name)).toEqual(['quick', 'slow']);
});

test('failures are retried, and one that lasts is one failed repository', async () => {
  const tries: Record<string, number> = {};
  const { gather, results, store, warnings } = setUp(async ({ repository: { name } }) => {
    tries[name] = (tries[name] ?? 0) + 1;
    if (name === 'crashing') throw new Error('disk full');
    const fails = name === 'broken' || tries[name] === 1;
    return fails ? { status: 'failed', checks: [], reason: 'fetch broke off' } : SKIPPED;
  });
  await gather(['flaky', 'broken', 'crashing']);
  expect(tries).toEqual({ flaky: 2, broken: 3, crashing: 3 });
  expect(Object.fromEntries(results)).toMatchObject({
    flaky: SKIPPED,
    broken: { status: 'failed', reason: 'fetch broke off' },
    crashing: { status: 'failed', reason: expect.stringContaining('3 attempts') },
  });
  expect(readFileSync(join(store, 'repos/crashing/failure.json'), 'utf8')).toContain('3 attempts');
  expect(warnings).toContain('crashing: disk full (attempt 3)');
});

test('a rejected plugin fails the run, and no further job starts', async () => {
  const doJob = jest.fn().mockRejectedValue(new CodegenieError('PLUGIN_REJECTED', 'no', 'lock it'));
  const { gather, state, left } = setUp(doJob);
  await expect(gather(['a', 'b', 'c'], { inFlight: 1 })).rejects.toMatchObject({
    code: 'PLUGIN_REJECTED',
    hint: 'lock it',
  });
  expect([doJob.mock.calls.length, state.isRunning, left()]).toEqual([1, false, ['id']]);
});

test('a worker with another store fails the run', async () => {
  const { gather, warnings } = setUp(async () => SKIPPED, makeFolder());
  await expect(gather(['a'])).rejects.toThrow('its store is not');
  expect(warnings).toEqual([expect.stringContaining('another --store')]);
});

test('no worker, no server and a workflow ended from outside are each an error', async () => {
  const { gather, sdk, state, warnings } = setUp();
  await expect(gather(['a'], { workerTimeoutMs: 0 })).rejects.toThrow('no worker answers');
  const ended = gather(['a']);
  while (warnings.length === 0) await tick();
  state.isRunning = false;
  await expect(ended).rejects.toThrow('ended after 0 of 1');
  sdk.connect = () => Promise.reject(new Error('failed', { cause: new Error('refused') }));
  await expect(gather(['a'])).rejects.toThrow('Temporal at 127.0.0.1:1: failed: refused');
});

test('an abort ends the workflow and removes its batch', async () => {
  const { gather, state, left } = setUp();
  await expect(gather(['a'], { signal: AbortSignal.abort() })).rejects.toThrow('interrupted');
  expect([state.ids.length, state.isRunning, left()]).toEqual([1, false, ['id']]);
});

test("an empty list starts no workflow, and still removes a killed gather's batch", async () => {
  const { gather, state, store, left } = setUp();
  writeBatch(store, [jobOf('old')]);
  await gather([]);
  expect([state.ids, left()]).toEqual([[], ['id']]);
});

test('a workflow whose caller is gone does not go on to the next page', async () => {
  const perform = jest.fn();
  const continueAsNew = jest.fn();
  await gatherPage(
    { batch: 'b', total: 5, first: 0, pageSize: 2, inFlight: 1 },
    { perform, continueAsNew, onQuery() {}, onAcknowledged() {}, waitFor: async (is) => is() },
  );
  expect([perform.mock.calls.length, continueAsNew.mock.calls.length]).toEqual([2, 0]);
});

test('a store keeps its workflow id, and no other store has it', () => {
  const store = makeFolder();
  expect(workflowIdOf(store)).toBe(workflowIdOf(store));
  expect(workflowIdOf(store)).not.toBe(workflowIdOf(makeFolder()));
});

test('what is read from the store is checked', () => {
  const store = makeFolder();
  const batch = writeBatch(store, [jobOf('../climbs')]);
  expect(() => readBatch(store, batch)).toThrow('format');
  expect(() => readBatch(store, '../../elsewhere')).toThrow('not a digest');
  const digest = writeReport(store, batch, { index: 0, result: SKIPPED });
  expect(takeReport(store, batch, digest)).toMatchObject({ result: SKIPPED });
  expect(() => takeReport(store, batch, digest)).toThrow('missing');
  writeFileSync(join(store, 'temporal/batches', batch.slice(7), `${digest.slice(7)}.json`), '{}');
  expect(() => takeReport(store, batch, digest)).toThrow('does not match its digest');
});

test.each([
  ['https://user:p@ss@git.test/a/b.git', 'https://git.test/a/b.git'],
  ['https://token@git.test/a/b.git?key=1', 'https://git.test/a/b.git'],
  ['ssh://git:pass@git.test:22/a/b.git', 'ssh://git@git.test:22/a/b.git'],
  ['ssh://git@git.test:22/a/b.git', 'ssh://git@git.test:22/a/b.git'],
  ['git@git.test:a/b.git', 'git@git.test:a/b.git'],
])('%s is stored as %s', (url, stored) => {
  expect(forStore(jobOf('a', { url })).repository.url).toBe(stored);
});

test("a worker without the caller's clone fetches from the URL, unless the clone is the point", () => {
  const url = 'https://git.test/a.git';
  const here = makeFolder();
  const clone = join(here, 'elsewhere');
  expect(forThisMachine(jobOf('a', { url, clone }))).toEqual(jobOf('a', { url }));
  const onDisk = { ...jobOf('a', { url, clone }), worktree: true };
  for (const job of [onDisk, jobOf('a', { clone }), jobOf('a', { url, clone: here })])
    expect(forThisMachine(job)).toBe(job);
});

test('a binding that is not installed, or is of another version, is refused', () => {
  const folder = makeFolder({ 'sdk/index.js': 'module.exports = { protocol: 0 };' });
  expect(() => loadSdk(folder, 'install it')).toThrow('not installed');
  writeFiles(folder, { 'sdk/node_modules/@temporalio/worker/index.js': '' });
  expect(() => loadSdk(folder, 'install it')).toThrow('another version');
});
