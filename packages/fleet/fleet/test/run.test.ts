import { makeFolder } from '@codegenie/testing';
import { existsSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import {
  asExtra,
  clearAlert,
  dashboardOf,
  fail,
  latestRun,
  listRuns,
  literal,
  mapLimited,
  pass,
  readRunFile,
  recordRun,
  skip,
  timed,
  timedMethods,
  type Run,
} from '../src';
import { homeWith } from './home';

function recorded(policy = '') {
  const fleet = homeWith('acme/api', policy).fleet();
  const warnings: string[] = [];
  const reporter = { info() {}, progress() {}, warn: (text: string) => warnings.push(text) };
  const run = (work: (run: Run) => unknown, { attention = 'none', ...more } = {}) =>
    recordRun(
      fleet,
      {
        command: 'job',
        args: [],
        version: '1',
        actor: 'me',
        skipChecks: [],
        lockTimeoutMs: 0,
        reporterFor: () => reporter,
        ...more,
      },
      async (one) => (
        await work(one),
        { attention, headline: 'done', details: '', state: { n: 1 } }
      ),
    );
  return { run, warnings, state: fleet.places.state };
}

const check = (name, verdict) => ({ name, judge: jest.fn(() => verdict) });
const skipChecks = ['local.exists'];

test.each([
  [0, () => undefined, {}],
  [2, (run: Run) => (run.error('a', new Error('broke')), run.skip('b', 'no')), { skipChecks }],
  [2, () => undefined, { attention: 'minor' }],
  [3, (run: Run) => run.skip('b', 'no'), { skipChecks, attention: 'minor' }],
  [4, () => undefined, { skipChecks, attention: 'minor' }],
])('the exit code is %i', async (exitCode, work, options) => {
  const { run, state } = recorded();
  expect(await run(work, options)).toMatchObject({ exitCode });
  expect(existsSync(join(state, 'ATTENTION'))).toBe(exitCode === 2 || exitCode === 3);
});

test('checks run up to the first obstacle, and each is logged', async () => {
  const { run, warnings } = recorded('defaults: { skip_checks: local.exists }');
  const suppressed = check('local.exists', skip(''));
  const extra = check('local.default_branch_in_sync', skip(''));
  const later = check('remote.reachable', pass(''));
  const checks = [
    suppressed,
    asExtra(extra),
    check('remote.reachable', pass('fine')),
    check('local.remote_matches', skip('other')),
    later,
  ];
  const ended = await run((one) => one.check(checks, {}, one.fleet.repositories[0]));
  expect(
    readRunFile(ended, 'invariants')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => JSON.parse(line).verdict),
  ).toEqual(['suppressed', 'pass', 'skip']);
  for (const unused of [suppressed, extra, later]) expect(unused.judge).not.toHaveBeenCalled();
  expect(warnings).toEqual([
    'the check local.exists is suppressed by skip_checks',
    'skipped acme/api: local.remote_matches: other',
  ]);
});

test('a failed check ends the run, which is still recorded', async () => {
  const { run, state } = recorded();
  await expect(
    run((one) => one.check([check('local.exists', fail('it is gone; bring it back'))], {})),
  ).rejects.toMatchObject({ code: 'CHECK_FAILED', hint: 'bring it back' });
  expect(readRunFile(latestRun(state, 'job')!, 'errors')).toContain('local.exists: it is gone');
  expect(readFileSync(join(state, 'dashboard.md'), 'utf8')).toMatch(
    /\*\*job\*\* at .*, failed: local.exists/,
  );
  await expect(run(() => undefined, { skipChecks: ['zzzzzzzzzzzzzzzz'] })).rejects.toMatchObject({
    hint: expect.stringContaining('the checks are'),
  });
});

test("retention spares other commands, a running run and the alert's run", async () => {
  const { run, state } = recorded('defaults: { retain_runs: 1 }');
  expect(dashboardOf(state)).toContain('Nothing has run yet');
  const other = await run(() => undefined, { command: 'other' });
  const alerting = await run((one) => one.skip('a', 'b'));
  await run(
    async (outer) => {
      expect([dashboardOf(state), latestRun(state, 'job')?.id]).toEqual([
        expect.stringContaining('running'),
        alerting.id,
      ]);
      await run(() => undefined, { skipChecks });
      const last = await run(() => undefined, { skipChecks });
      expect(
        listRuns(state)
          .map(({ path }) => path)
          .sort(),
      ).toEqual([other, alerting, outer, last].map(({ path }) => path).sort());
      expect(readlinkSync(join(state, 'latest-job'))).toBe(`runs/${last.id}-job`);
    },
    { skipChecks },
  );
  expect([clearAlert(state, 'other'), clearAlert(state, 'job')?.runid]).toEqual([
    undefined,
    alerting.id,
  ]);
});

test('a resource is held by one run at a time', async () => {
  const { run } = recorded();
  const nested = run((outer) =>
    outer.holding('merge', () => run((inner) => inner.holding('merge', async () => 0))),
  );
  await expect(nested).rejects.toThrow(/held by job \d{8}T/);
});

test('outside text cannot become Markdown structure', () => {
  expect(literal('# a_b\n- [x](y) <b> *c* `d` _e_ |')).toBe(
    '\\# a_b - \\[x\\](y) \\<b\\> \\*c\\* \\`d\\` \\_e\\_ \\|',
  );
});

test('limited work keeps its order and its bound, and starts nothing after an error', async () => {
  let active = 0;
  let most = 0;
  const started: number[] = [];
  const work = async (item: number) => {
    started.push(item);
    most = Math.max(most, (active += 1));
    for (let turn = 0; turn < item; turn += 1) await new Promise(setImmediate);
    active -= 1;
    if (item === 0) throw new Error('zero');
    return item * 2;
  };
  expect([await mapLimited([3, 1, 2, 1], 2, work), most]).toEqual([[6, 2, 4, 2], 2]);
  await expect(mapLimited([5, 0, 7], 2, work)).rejects.toThrow('zero');
  expect([started.includes(7), active]).toEqual([false, 0]);
});

test('a phase is timed while any of its work is under way, even in a run that fails', async () => {
  const { run, state } = recorded();
  let now = 0;
  const clock = jest.spyOn(performance, 'now').mockImplementation(() => now);
  const failing = run(async (one) => {
    const tools = timedMethods(one, 'git', { fetch: async (ms: number) => (now += ms) });
    await timed(one, 'agent', async () => {
      await tools.fetch(5);
      await timed(one, 'agent', async () => (now += 20));
    });
    now += 1000;
    await tools.fetch(2);
    void timed(one, 'unfinished', () => new Promise(() => undefined));
    await timed(one, 'agent', () => ((now += 100), Promise.reject(new Error('broke'))));
  });
  await expect(failing).rejects.toThrow('broke');
  clock.mockRestore();
  expect(parse(readRunFile(latestRun(state, 'job'), 'manifest')).timings_ms).toEqual({
    agent: 125,
    git: 7,
    unfinished: 100,
  });
});

test('a manifest with no timings still opens', () => {
  const state = makeFolder({
    'runs/20260101T000000Z-job/manifest.yaml':
      'format_version: 1\nstarted_at: "2026-01-01T00:00:00.000Z"\nexit_code: 0\nheadline: all is well\n',
  });
  expect(dashboardOf(state)).toContain('all is well');
});
