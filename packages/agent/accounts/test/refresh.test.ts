import { writeFiles } from '@codegenie/testing';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseName, recordStatusLine, refreshAccount, removeAccount } from '../src';
import { makeRig, WORK } from './rig';

const full = { usedPercent: 100, windowDurationMins: 10080, resetsAt: 2_000_000_000 };

describe('codex', () => {
  const { add, refresh, book, account, survivors } = makeRig();
  beforeAll(() => add('codex/work', WORK));

  test('a window is known by its length, not its position', async () => {
    expect(
      await refresh('codex/work', { limits: { rateLimits: { primary: full, later: 1 } } }),
    ).toMatchObject({
      value: {
        status: 'exhausted',
        windows: [{ minutes: 10080, used_percent: 100, resets_at: 2e12 }],
      },
    });
  });

  test.each([
    ['available', { ordinaryUsageAllowed: true, rateLimits: { primary: full } }],
    [
      'available',
      { rateLimits: { primary: full, credits: { hasCredits: true, unlimited: false } } },
    ],
    ['exhausted', { ordinaryUsageAllowed: false, rateLimits: { primary: { usedPercent: 1 } } }],
    ['exhausted', { rateLimits: { rateLimitReachedType: 'workspace_owner_credits_depleted' } }],
    ['signed_out', 'Your refresh token has expired. Please log out and sign in again.'],
  ])('is %s given %j', async (status, limits) => {
    expect(await refresh('codex/work', { limits })).toMatchObject({ value: { status } });
  });

  test.each([
    [{ limits: 'failed to fetch codex rate limits: no route' }, {}, /no route/],
    [{ fault: 'crash' as const }, {}, /ended early \(exit code 3\)/],
    [{ fault: 'garbled' as const }, {}, /unknown form/],
    [
      { fault: 'silent' as const },
      { timeoutMs: 100 },
      /gave up waiting for an answer to initialize/,
    ],
    [{}, { signal: AbortSignal.abort() }, /^cancelled$/],
  ])(
    '%j is a problem, which leaves the snapshot and no child',
    async (script, options, problem) => {
      const before = book.health.read(account('codex/work'));
      expect(await refresh('codex/work', script, options)).toEqual({
        ok: false,
        problem: expect.stringMatching(problem),
      });
      expect([book.health.read(account('codex/work')), survivors()]).toEqual([before, []]);
    },
  );

  test('a server that outstays its stdin is killed', async () => {
    expect([(await refresh('codex/work', { fault: 'stubborn' })).ok, survivors()]).toEqual([
      true,
      [],
    ]);
  });
});

test('an account that was removed meanwhile does not come back', async () => {
  const { add, book, account, access } = makeRig();
  await add('codex/work', WORK);
  const stale = account('codex/work');
  await removeAccount(book, stale);
  expect(await refreshAccount(book, stale, access)).toEqual({ ok: true, value: undefined });
  expect(book.registry.read().accounts).toEqual([]);
  rmSync(stale.home, { recursive: true });
  expect(await refreshAccount(book, stale, access)).toMatchObject({
    problem: expect.stringContaining('home is gone'),
  });
});

test('a reading does not overwrite what was learnt after it began', async () => {
  const { add, refresh, book, account } = makeRig();
  await add('codex/work');
  const reading = refresh('codex/work');
  book.health.write(account('codex/work'), { status: 'available', windows: [] });
  expect(await reading).toMatchObject({ value: { status: 'available' } });
});

describe('claude', () => {
  const usage = (used: number) =>
    JSON.stringify({
      rate_limits: { five_hour: { used_percentage: used, resets_at: 2e9 }, seven_day: null },
    });

  test('usage comes from the status line, and a refresh neither erases nor renews it', async () => {
    const { add, refresh, book, account } = makeRig();
    await add('claude/work', WORK);
    const { home } = account('claude/work');
    expect(await refresh('claude/work')).toMatchObject({
      value: { status: 'available', windows: [] },
    });
    recordStatusLine(book, home, usage(100));
    const stored = book.health.read(account('claude/work'));
    expect(stored).toMatchObject({
      status: 'exhausted',
      windows: [{ minutes: 300, used_percent: 100, resets_at: 2e12 }],
    });
    for (const input of ['', '{}', '{"rate_limits":{}}']) recordStatusLine(book, home, input);
    expect(recordStatusLine(book, join(home, '..'), usage(1))).toBeUndefined();
    expect(await refresh('claude/work')).toEqual({ ok: true, value: stored });
  });

  test('signed out is told from a failure, though both exit 1', async () => {
    const { add, refresh } = makeRig();
    await add('claude/work');
    expect(await refresh('claude/work')).toMatchObject({ value: { status: 'signed_out' } });
    expect(await refresh('claude/work', { fault: 'garbled' })).toMatchObject({ ok: false });
  });

  test.each([
    [undefined, /"command": "codegenie-agent account status-line"/],
    ['{"model":"opus"}', /"model": "opus",\s+"statusLine"/],
    ['{"statusLine":{"command":"mine"}}', /^{"statusLine":{"command":"mine"}}$/],
    ['\uFEFF{"model":"opus"}', /"model": "opus",\s+"statusLine"/],
    ['{ broken', /^{ broken$/],
  ])(
    'given the settings %s, the hook is set up only if it overwrites nothing',
    async (settings, after) => {
      const { add, book } = makeRig();
      const home = book.registry.homeFor(parseName('claude/work'));
      if (settings) writeFiles(home, { 'settings.json': settings });
      await add('claude/work');
      expect(readFileSync(join(home, 'settings.json'), 'utf8')).toMatch(after);
    },
  );
});
