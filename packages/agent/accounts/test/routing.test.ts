import { git, makeFolder, makeRepository, thrownBy, writeFiles } from '@codegenie/testing';
import { mkdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  openAccounts,
  openHealthStore,
  parseName,
  planLaunch,
  spanOf,
  withAccount,
  withDefault,
  withoutAccount,
  withoutRule,
  withRule,
} from '../src';

const HOUR = 3_600_000;
const clone = (folder: string, url: string) => ({
  [`${folder}/.git/config`]: `[remote "origin"]\nurl = ${url}\n`,
  [`${folder}/sub/file`]: '',
});

async function bookWith(...names: string[]) {
  const home = makeFolder({
    ...clone('code/api', 'git@github.com:Acme/api.git'),
    ...clone('code/api2', 'https://github.com/acme2/x'),
  });
  const book = openAccounts({ HOME: home });
  await Promise.all(
    names.map(parseName).map((name) => {
      mkdirSync(book.registry.homeFor(name), { recursive: true });
      return book.registry.update((current) =>
        withAccount(current, {
          ...name,
          alias: name.slug,
          home: book.registry.homeFor(name),
          shares_state: false,
        }),
      );
    }),
  );
  return {
    ...book,
    home,
    rule: (pattern: string, ...accounts: string[]) =>
      book.registry.update((current) =>
        withRule(
          current,
          pattern.startsWith('~')
            ? { kind: 'folder', pattern: home + pattern.slice(1) }
            : { kind: 'remote', pattern },
          accounts.map(parseName),
        ),
      ),
    launch: (folder = 'code/api', argv: string[] = [], tool = 'codex' as const, env = {}) =>
      planLaunch(book, tool, argv, join(home, folder), env),
  };
}

const ALL = ['codex/personal', 'codex/work', 'codex/spare', 'claude/work'];
const full = (resets_at) => ({
  status: 'exhausted' as const,
  windows: [
    { minutes: 300, used_percent: 100, resets_at },
    { minutes: 10080, used_percent: 40, resets_at: Date.now() + 99 * HOUR },
  ],
});

test('each more specific rule takes over from the last', async () => {
  const { rule, launch } = await bookWith(...ALL);
  const order = [
    '~',
    'github.com',
    '~/code',
    'github.com/acme',
    'github.com/acme/api',
    '~/code/api',
    '~/code/api/sub',
  ];
  expect(launch('code/api/sub').account.slug).toBe('personal');
  for (const [index, pattern] of order.entries()) {
    const slug = index % 2 === 0 ? 'work' : 'spare';
    await rule(pattern, `codex/${slug}`);
    expect([pattern, launch('code/api/sub').account.slug]).toEqual([pattern, slug]);
  }
  expect(launch('code/api/sub', ['--account', 'personal']).account.slug).toBe('personal');
});

test('a rule matches whole steps, through links and -C, and only for its own tool', async () => {
  const { home, rule, launch } = await bookWith(...ALL);
  await rule('~/code/api', 'codex/work');
  await rule('github.com/acme', 'codex/spare');
  await rule('~/code/api2', 'claude/work');
  symlinkSync(join(home, 'code/api'), join(home, 'link'));
  const launches = [
    launch('code/api2'),
    launch('link'),
    launch('code', ['-C', 'api']),
    launch('code', ['exec', '--cd=api']),
    launch('code', ['--', '-C', 'api']),
  ];
  expect(launches.map(({ account }) => account.slug)).toEqual([
    'personal',
    'work',
    'work',
    'work',
    'personal',
  ]);
});

const ALIASES = {
  '.ssh/config': `Host *
  User git
# Host job
Host other "Job" # for Acme
  IdentityFile ~/.ssh/acme
  HostName=ssh.github.com
Host github-mirror
  HostName git.example.com
`,
  '.gitconfig': '[url "https://example.com/"]\n\tinsteadOf = gh:\n',
  '.config/git/config': '[url "git@job:acme/"]\n\tinsteadOf = gh:a/\n',
};

test.each([
  ['git@github.com-work:acme/shop.git', 'work'],
  ['ssh://git@ssh.github.com:443/acme/shop.git', 'work'],
  ['https://www.github.com/acme/shop', 'work'],
  ['git+ssh://git@github.com/acme/shop', 'work'],
  ['job:acme/shop', 'work'],
  ['gh:a/shop', 'work'],
  ['gh:acme/shop', 'personal'],
  ['github-mirror:acme/shop', 'personal'],
  ['https://github.com.example.com/acme/shop', 'personal'],
  ['git@github.com-spare:acme/shop.git', 'spare'],
])('a clone of %s gets %s', async (url, slug) => {
  const { home, rule, launch } = await bookWith(...ALL);
  writeFiles(home, { ...ALIASES, ...clone('shop', url) });
  await rule('github.com/acme', 'codex/work');
  await rule('github.com-spare/acme', 'codex/spare');
  expect(launch('shop', [], 'codex', { HOME: home }).account.slug).toBe(slug);
});

test("a project that is linked into a rule's folder gets that rule, unless its own place has one", async () => {
  const { home, rule, launch } = await bookWith(...ALL);
  writeFiles(home, { 'job/notes': '', 'loose/notes': '' });
  for (const target of ['code/api', 'loose'])
    symlinkSync(join(home, target), join(home, 'job', basename(target)));
  await rule('~', 'codex/personal');
  await rule('~/job', 'codex/work');
  const from = (folder: string, entered: string, argv: string[] = []) =>
    launch(folder, argv, 'codex', { PWD: join(home, entered) }).account.slug;
  expect([
    from('code/api/sub', 'job/api/sub'),
    from('loose', 'job/loose'),
    from('.', '.', ['-C', 'job/api']),
    from('code/api2', 'job/api'),
    from('code/api', 'job/api', ['-C', '..']),
  ]).toEqual(['work', 'work', 'work', 'personal', 'personal']);
  await rule('~/code', 'codex/spare');
  expect(from('code/api', 'job/api')).toBe('spare');
});

test("a worktree gets its main clone's rule, unless it has its own", async () => {
  const { home, registry, rule, launch } = await bookWith(...ALL);
  const main = makeRepository({ file: '' });
  git(main, 'worktree', 'add', join(home, 'fix'));
  await registry.update((current) =>
    withRule(current, { kind: 'folder', pattern: main }, [parseName('codex/work')]),
  );
  expect(launch('fix').account.slug).toBe('work');
  await rule('~/fix', 'codex/spare');
  expect(launch('fix').account.slug).toBe('spare');
});

test.each([
  [{ accounts: ['work'] }, 'rules.0.accounts.0'],
  [{ pattern: 'github.com/Acme' }, 'rules.0.pattern'],
  [{ pattern: 'https://github.com/acme' }, 'rules.0.pattern'],
  [{ kind: 'folder', pattern: '~/code' }, 'rules.0.pattern'],
])('a rule with %j could never match, and is reported', async (change, place) => {
  const { registry, launch } = await bookWith(...ALL);
  const rules = [{ kind: 'remote', pattern: 'github.com', accounts: ['codex/work'], ...change }];
  writeFiles(registry.folder, { 'registry.json': JSON.stringify({ ...registry.read(), rules }) });
  expect(launch).toThrow(`is invalid at "${place}"`);
});

test('a refresh is not offered for Claude Code, whose usage it cannot learn', async () => {
  const { health, launch } = await bookWith(...ALL);
  health.write(parseName('claude/work'), full(null));
  expect(thrownBy(() => launch('.', [], 'claude'))).toMatchObject({
    hint: 'wait for the reset, or choose another account with "cld --account <slug>"',
  });
});

test('falls through its list and never outside it', async () => {
  const { health, registry, rule, launch } = await bookWith(...ALL);
  await rule('~/code', 'codex/work', 'codex/spare');
  health.write(parseName('codex/work'), full(Date.now() + 2 * HOUR));
  expect(launch().account.slug).toBe('spare');
  health.write(parseName('codex/spare'), { status: 'signed_out', windows: [] });
  expect(thrownBy(launch)).toMatchObject({
    message: expect.stringMatching(
      /codex\/work is out of quota, which resets in 2h; codex\/spare is signed out$/,
    ),
    hint: expect.stringContaining('repair codex/spare'),
  });
  await registry.update((current) => withoutAccount(current, parseName('codex/spare')));
  expect(launch).toThrow('codex/spare is not registered');
  health.write(parseName('codex/work'), full(null));
  expect(launch).toThrow(/out of quota;/);
  health.write(parseName('codex/work'), full(Date.now() - 1));
  expect(launch().account.slug).toBe('work');
});

test('it fails closed', async () => {
  expect(thrownBy((await bookWith('claude/work')).launch)).toMatchObject({ code: 'SETUP_NEEDED' });
  const { registry, launch, rule } = await bookWith(...ALL);
  for (const explicit of ['wrok', '../claude/work', 'claude/work', ''])
    expect(() => launch('.', ['--account', explicit])).toThrow();
  await expect(rule('~', 'codex/none')).rejects.toThrow('there is no account codex/none');
  await registry.update((current) => withoutAccount(current, parseName('codex/personal')));
  expect(launch).toThrow('codex has no default');
  await registry.update((current) => withDefault(current, parseName('codex/work')));
  rmSync(launch().account.home, { recursive: true });
  expect(launch).toThrow('is gone');
});

test('sets the home, removes keys, and passes the rest on', async () => {
  const { launch, registry } = await bookWith(...ALL);
  const env = { OPENAI_API_KEY: 'a', ANTHROPIC_API_KEY: 'b', CODEX_HOME: '/other', TERM: 'x' };
  expect(
    launch('.', ['-p', '', '--account=codex/work', '--', '--account', 'x'], 'codex', env),
  ).toMatchObject({ program: 'codex', args: ['-p', '', '--', '--account', 'x'] });
  expect(launch('.', [], 'codex', env).env).toEqual({
    ANTHROPIC_API_KEY: 'b',
    TERM: 'x',
    CODEX_HOME: registry.homeFor(parseName('codex/personal')),
  });
  expect(launch('.', [], 'claude', env).env).toEqual({
    ...env,
    ANTHROPIC_API_KEY: undefined,
    CLAUDE_CONFIG_DIR: registry.homeFor(parseName('claude/work')),
  });
});

test("a rule's list is replaced tool by tool, and a rule can be removed", async () => {
  const { registry, rule } = await bookWith(...ALL);
  await rule('host', 'codex/work', 'claude/work');
  expect((await rule('host', 'codex/spare')).rules).toEqual([
    { kind: 'remote', pattern: 'host', accounts: ['claude/work', 'codex/spare'] },
  ]);
  const remove = () =>
    registry.update((current) => withoutRule(current, { kind: 'remote', pattern: 'host' }));
  expect((await remove()).rules).toEqual([]);
  await expect(remove()).rejects.toThrow('there is no rule');
});

test.each([
  '',
  '{"format_version":1',
  '[]',
  '{"format_version":2}',
  '{"format_version":1,"accounts":[{}],"defaults":{},"rules":[]}',
])('the registry %j is reported and never overwritten', async (text) => {
  const { registry, launch } = await bookWith();
  writeFiles(registry.folder, { 'registry.json': text });
  expect(thrownBy(launch)).toMatchObject({ code: 'REGISTRY_CORRUPT' });
  await expect(registry.update((current) => current)).rejects.toMatchObject({
    code: 'REGISTRY_CORRUPT',
  });
  expect(readFileSync(join(registry.folder, 'registry.json'), 'utf8')).toBe(text);
});

test('the registry is private, and keeps fields that it does not know', async () => {
  const { registry } = await bookWith('codex/work');
  await registry.update((current) => ({
    ...current,
    later: 1,
    accounts: [{ ...current.accounts[0], later: 2 }],
  }));
  expect(
    await registry.update((current) => withDefault(current, parseName('codex/work'))),
  ).toMatchObject({ later: 1, accounts: [{ later: 2 }] });
  expect(statSync(join(registry.folder, 'registry.json')).mode & 0o077).toBe(0);
});

test('health is fresh for an hour, and tolerates unknown fields and damage', () => {
  let now = 100 * HOUR;
  const folder = makeFolder();
  const work = parseName('codex/work');
  const store = openHealthStore(folder, { now: () => now });
  const seen = () => [
    store.read(work)?.status,
    store.readFresh(work)?.status,
    store.ageSeconds(work),
  ];
  expect(seen()).toEqual([undefined, undefined, undefined]);
  writeFiles(folder, {
    'health/codex+work.json': JSON.stringify({
      format_version: 1,
      taken_at: now,
      status: 'signed_out',
      later: 1,
    }),
  });
  now += HOUR - 1000;
  expect(seen()).toEqual(['signed_out', 'signed_out', 3599]);
  now += 1000;
  expect(seen()).toEqual(['signed_out', undefined, 3600]);
  now = 0;
  expect(store.readFresh(work)).toBeUndefined();
  writeFiles(folder, { 'health/codex+work.json': '{' });
  expect(store.read(work)).toBeUndefined();
  expect([0, 1, HOUR * 2.5, HOUR * 49].map(spanOf)).toEqual(['0m', '1m', '2h 30m', '2d 1h']);
});

test('a registry of format 1 opens whole', async () => {
  const { registry } = await bookWith();
  const stored = {
    format_version: 1,
    accounts: [
      {
        tool: 'codex',
        slug: 'work',
        alias: 'Work',
        home: '/homes/work',
        email: 'work@example.com',
        plan: 'plus',
        id: 'a1',
        shares_state: true,
      },
    ],
    defaults: { codex: 'work' },
    rules: [{ kind: 'remote', pattern: 'github.com/acme', accounts: ['codex/work'] }],
  };
  writeFiles(registry.folder, { 'registry.json': JSON.stringify(stored) });
  expect(registry.read()).toEqual(stored);
});
