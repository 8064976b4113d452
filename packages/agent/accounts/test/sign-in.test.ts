import { readTree, writeFiles } from '@codegenie/testing';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseName, removeAccount, withAccount } from '../src';
import { HOME, makeRig, WORK } from './rig';

describe.each(['codex', 'claude'])('%s', (tool) => {
  const work = `${tool}/work`;
  const other = `${tool}/other`;

  test('adding signs in to a private home, and registers who that is', async () => {
    const { add, account, fakes, book, survivors } = makeRig();
    const events = await add(work, WORK, { alias: 'Acme' });
    const prompts =
      tool === 'codex'
        ? [{ kind: 'prompt', url: 'https://example.com/device', code: 'ABCD-1234' }]
        : [];
    expect(events).toEqual([...prompts, { kind: 'success', account: account(work) }]);
    expect(account(work)).toMatchObject({ ...WORK, alias: 'Acme' });
    expect(fakes.loginOf(account(work).home)).toBe(WORK.email);
    expect(statSync(account(work).home).mode & 0o777).toBe(0o700);
    expect(book.health.readFresh(account(work))?.status).toBe('available');
    expect(survivors()).toEqual([]);
  });

  test('a failed add leaves nothing', async () => {
    const { add, book } = makeRig();
    expect((await add(work, 'fail')).at(-1)).toMatchObject({
      kind: 'failure',
      code: 'SIGN_IN_FAILED',
    });
    expect(book.registry.read().accounts).toEqual([]);
    expect(existsSync(book.registry.homeFor(parseName(work)))).toBe(false);
  });

  test('a login that is already registered is caught, and is signed out of again', async () => {
    const { add, repair, account, fakes } = makeRig();
    await add(work, WORK);
    await add(other);
    expect((await repair(other, { ...WORK, email: 'Work@example.com' })).at(-1)).toEqual({
      kind: 'collision',
      existing: account(work),
    });
    expect([work, other].map((name) => fakes.loginOf(account(name).home))).toEqual([
      WORK.email,
      undefined,
    ]);
  });

  test.each([
    ['fails', 'fail' as const, 'failure'],
    ['is for another registered account', HOME, 'collision'],
    ['is for a stranger', { email: 'else@example.com' }, 'failure'],
    ['is for another workspace', { ...WORK, id: 'else' }, 'failure'],
  ])('a repair that %s leaves the old login working', async (_, login, kind) => {
    const { add, repair, account, fakes } = makeRig();
    await add(work, WORK);
    await add(other, HOME);
    const before = account(work);
    const homes = dirname(account(work).home);
    const files = readTree(homes);
    expect((await repair(work, login)).at(-1)?.kind).toBe(kind);
    expect([account(work), readTree(homes), readdirSync(homes)]).toEqual([
      before,
      files,
      ['other', 'work'],
    ]);
    expect(fakes.loginOf(before.home)).toBe(WORK.email);
  });

  test('a cancelled repair leaves the old login working, and no child', async () => {
    const { add, repair, account, fakes, survivors } = makeRig();
    await add(work, WORK);
    const controller = new AbortController();
    const starts = fakes.log().filter(({ pid }) => pid).length;
    const running = repair(work, 'hang', { signal: controller.signal });
    while (fakes.log().filter(({ pid }) => pid).length < starts + 2)
      await new Promise((resolve) => setTimeout(resolve, 10));
    expect(await repair(work, 'hang')).toMatchObject([{ code: 'LOCK_TIMEOUT' }]);
    controller.abort();
    expect((await running).at(-1)).toMatchObject({ kind: 'failure', code: 'CANCELLED' });
    expect(fakes.loginOf(account(work).home)).toBe(WORK.email);
    expect(survivors()).toEqual([]);
  });

  test('repairing a working login keeps the state and its paths, and moves no token', async () => {
    const { add, repair, account, fakes, book } = makeRig();
    await add(work, WORK, { alias: 'Acme' });
    const first = account(work).home;
    const state = {
      'sessions/a.jsonl': 'one\n',
      'config.toml': 'mine',
      'settings.json': '{}',
      '.claude.json': 'mine',
      'state_5.sqlite': 'rows',
    };
    writeFiles(first, state);
    await repair(work, WORK);
    expect((await repair(work, WORK)).at(-1)).toMatchObject({
      kind: 'success',
      account: { alias: 'Acme' },
    });
    const { home } = account(work);
    expect(fakes.loginOf(home)).toBe(WORK.email);
    expect(readTree(home)).toEqual({
      ...state,
      [tool === 'codex' ? 'auth.json' : '.credentials.json']: `token for ${home}`,
    });
    expect(readFileSync(join(first, 'sessions/a.jsonl'), 'utf8')).toBe('one\n');
    await removeAccount(book, parseName(work), { deleteHome: true });
    expect(readdirSync(dirname(home))).toEqual([]);
  });

  test('an account without a login, or without a home, is repaired in place', async () => {
    const { add, repair, account, fakes, book } = makeRig();
    await add(work);
    const { home } = account(work);
    expect([fakes.log(), book.health.read(account(work))?.status]).toEqual([[], undefined]);
    await repair(work, WORK);
    rmSync(home, { recursive: true });
    expect((await repair(work, WORK)).at(-1)).toMatchObject({ kind: 'success', account: { home } });
  });

  test('a kept home outlives a failed add, and is taken up by the next', async () => {
    const { add, account, book } = makeRig();
    await add(work, WORK);
    writeFiles(account(work).home, { 'sessions/a.jsonl': 'one\n', '.claude.json': 'mine' });
    await removeAccount(book, parseName(work));
    await add(work, 'fail');
    await add(work, HOME);
    expect(account(work).email).toBe(HOME.email);
    expect(Object.values(readTree(account(work).home))).toEqual(
      expect.arrayContaining(['one\n', 'mine']),
    );
  });
});

test.each([
  ['a colleague', { ...HOME, id: WORK.id }],
  ['the same person in another workspace', { ...WORK, id: HOME.id }],
])('%s is no collision', async (_, login) => {
  const { add } = makeRig();
  await add('codex/work', WORK);
  expect((await add('codex/other', login)).at(-1)?.kind).toBe('success');
  expect((await add('claude/work', WORK)).at(-1)?.kind).toBe('success');
});

test('a login that the CLI cannot read can be repaired', async () => {
  const { add, repair, refresh, account } = makeRig();
  await add('codex/work', WORK);
  writeFiles(account('codex/work').home, { 'auth.json': '' });
  expect((await refresh('codex/work')).ok).toBe(false);
  await repair('codex/work', WORK);
  expect((await refresh('codex/work')).ok).toBe(true);
});

test('what cannot work is refused before any program starts', async () => {
  const { add, repair, fakes } = makeRig();
  await add('codex/work');
  expect([
    ...(await add('codex/work', WORK)),
    ...(await repair('codex/wrok', WORK)),
    ...(await add('claude/work', WORK, { hasTerminal: false })),
    ...(await add('claude/work', WORK, { share: true })),
  ]).toMatchObject([
    { message: 'codex/work is already registered' },
    { hint: 'did you mean codex/work?' },
    { hint: 'run "codegenie-agent account add claude/work" in one' },
    { hint: 'only Codex accounts can' },
  ]);
  expect(fakes.log()).toEqual([]);
});

test('a home that we did not make is never deleted or emptied', async () => {
  const { add, repair, account, book, fakes } = makeRig();
  const home = join(fakes.env.HOME, '.codex');
  await add('codex/work');
  await book.registry.update((current) => withAccount(current, { ...account('codex/work'), home }));
  await repair('codex/work', WORK);
  expect(await repair('codex/work', WORK)).toMatchObject([{ code: 'OUTPUT_NOT_OURS' }]);
  await expect(
    removeAccount(book, parseName('codex/work'), { deleteHome: true }),
  ).rejects.toMatchObject({ code: 'OUTPUT_NOT_OURS' });
  expect(fakes.loginOf(account('codex/work').home)).toBe(WORK.email);
});
