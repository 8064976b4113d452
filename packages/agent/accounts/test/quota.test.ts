import {
  checkQuota,
  openHealthStore,
  parseName,
  planLaunch,
  removeAccount,
  withRule,
} from '../src';
import { makeRig, WORK } from './rig';

const HOUR = 3_600_000;

describe('an account that ran out two hours ago', () => {
  async function launchAfter(resetsAt: number | null, spent: string[]) {
    const { add, book } = makeRig();
    const names = ['codex/first', 'codex/second'];
    for (const name of names) await add(name);
    await book.registry.update((all) =>
      withRule(all, { kind: 'folder', pattern: '/' }, names.map(parseName)),
    );
    const earlier = openHealthStore(book.registry.folder, { now: () => Date.now() - 2 * HOUR });
    const windows = [{ minutes: 300, used_percent: 100, resets_at: resetsAt }];
    for (const slug of spent)
      earlier.write({ tool: 'codex', slug }, { status: 'exhausted', windows });
    return planLaunch(book, 'codex', [], book.registry.folder, {}).account.slug;
  }

  test.each([
    ['is passed over until its reset', Date.now() + HOUR, ['first'], 'second'],
    ['is used after its reset', Date.now() - HOUR, ['first'], 'first'],
    ['is used if its reset is unknown', null, ['first'], 'first'],
    ['is tried if no other is left', Date.now() + HOUR, ['first', 'second'], 'first'],
  ])('%s', async (_, resetsAt, spent, slug) => {
    expect(await launchAfter(resetsAt, spent)).toBe(slug);
  });
});

describe("Claude Code's usage", () => {
  const { add, fakes, book, account, access, survivors } = makeRig();
  beforeAll(() => add('claude/work', WORK));

  test('is stored as the status line would store it', async () => {
    const five_hour = { utilization: 40, resets_at: '2033-05-18T03:33:20+00:00' };
    fakes.script({ limits: { five_hour, seven_day: { utilization: null, resets_at: null } } });
    await checkQuota(book, account('claude/work'), access);
    expect(book.health.read(account('claude/work'))).toMatchObject({
      status: 'available',
      windows: [{ minutes: 300, used_percent: 40, resets_at: 2e12 }],
    });
  });

  test.each([
    [{}, {}],
    [{ fault: 'silent' as const }, { timeoutMs: 100 }],
    [{ fault: 'silent' as const }, { signal: AbortSignal.abort() }],
  ])('is not known given %j, which leaves the snapshot and no child', async (script, options) => {
    const before = book.health.read(account('claude/work'));
    fakes.script(script);
    expect(
      await checkQuota(book, account('claude/work'), { ...access, ...options }),
    ).toBeUndefined();
    expect([book.health.read(account('claude/work')), survivors()]).toEqual([before, []]);
  });
});

test('a check does not bring back the health of a removed account', async () => {
  const { add, book, account, access } = makeRig();
  await add('codex/work', WORK);
  const removed = account('codex/work');
  await removeAccount(book, removed);
  await checkQuota(book, removed, access);
  expect(book.health.read(removed)).toBeUndefined();
});
