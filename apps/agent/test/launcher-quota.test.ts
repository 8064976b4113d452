import { openAccounts, parseName } from '@codegenie/accounts';
import { fakeAgents, makeFolder } from '@codegenie/testing';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { watchQuota } from '../src/quota-watch';
import { runAgent } from './run-agent';

const RESETS_AT = 4_000_000_000;
const FULL = {
  codex: { rateLimits: { primary: { usedPercent: 100, resetsAt: RESETS_AT } } },
  claude: { five_hour: { utilization: 100, resets_at: new Date(RESETS_AT * 1000).toISOString() } },
};

/** `first` has run out of quota, which nothing has stored yet. */
async function withRule(tool: 'codex' | 'claude', ...slugs: string[]) {
  const fakes = fakeAgents();
  const project = makeFolder();
  const names = slugs.map((slug) => `${tool}/${slug}`);
  for (const name of names) await runAgent(['account', 'add', name, '--no-login'], fakes);
  await runAgent(['account', 'rule', 'add', '--folder', project, ...names], fakes);
  if (tool === 'codex') {
    fakes.script({ login: { email: 'first@example.com' } });
    await runAgent(['account', 'repair', 'codex/first'], fakes);
  }
  fakes.script({ limits: FULL[tool] });
  const book = openAccounts(fakes.env);
  const [first] = book.registry.read().accounts;
  function launch(FAKE_END: string, ...args: string[]) {
    const bin = join(__dirname, `../bin/${tool === 'codex' ? 'cdx' : 'cld'}.js`);
    const options = { env: { ...fakes.env, FAKE_END }, cwd: project, encoding: 'utf8' as const };
    const { status, stdout, stderr } = spawnSync(process.execPath, [bin, ...args], options);
    const { env } = JSON.parse(stdout);
    const home = env.CODEX_HOME ?? env.CLAUDE_CONFIG_DIR;
    const { slug } = book.registry.read().accounts.find((one) => one.home === home);
    return { slug, status, stderr };
  }
  return { fakes, book, first, launch, status: () => book.health.read(first)?.status };
}

test.each(['codex', 'claude'] as const)(
  'the launch after one of %s that failed for want of quota has the next account',
  async (tool) => {
    const { launch, book, first } = await withRule(tool, 'first', 'second');
    expect([launch('0'), launch('7'), launch('0')]).toEqual([
      { slug: 'first', status: 0, stderr: '' },
      { slug: 'first', status: 7, stderr: '' },
      { slug: 'second', status: 0, stderr: '' },
    ]);
    expect(book.health.read(first).windows).toMatchObject([{ resets_at: RESETS_AT * 1000 }]);
  },
);

test('nobody is asked if there is no account to move to', async () => {
  const { launch, status } = await withRule('codex', 'first');
  expect([launch('1').status, status()]).toEqual([1, 'available']);
});

test('an account that is yet to sign in through the launcher is not barred from it', async () => {
  const { launch, book } = await withRule('codex', 'first', 'second');
  launch('1', '--account', 'second');
  expect(book.health.read(parseName('codex/second'))).toBeUndefined();
});

describe('a session of Codex', () => {
  afterEach(() => jest.useRealTimers());
  const useFakeClock = () =>
    jest.useFakeTimers({ doNotFake: ['setTimeout', 'clearTimeout', 'setImmediate', 'nextTick'] });

  test('is asked about when it ends well, since a limit does not end it', async () => {
    const { fakes, book, first, status } = await withRule('codex', 'first', 'second');
    useFakeClock();
    const watch = watchQuota(book, first, fakes.env);
    jest.advanceTimersByTime(60_000);
    await watch.end(0);
    expect(status()).toBe('exhausted');
  });

  test('is asked about while it lasts', async () => {
    const { fakes, book, first, status } = await withRule('codex', 'first', 'second');
    useFakeClock();
    watchQuota(book, first, fakes.env);
    jest.advanceTimersByTime(5 * 60_000);
    while (status() !== 'exhausted') await new Promise((resolve) => setTimeout(resolve, 20));
    expect(book.health.read(first).windows).toMatchObject([{ used_percent: 100 }]);
  });
});
