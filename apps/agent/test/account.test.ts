import { fakeAgents, git, makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { runCli } from '../src/cli';
import { runAgent } from './run-agent';

async function setUp(...names: string[]) {
  const fakes = fakeAgents();
  const account = (...argv: string[]) => runAgent(['account', ...argv], { env: fakes.env });
  for (const name of names) {
    fakes.script({ login: { email: `${name.split('/')[1]}@example.com` } });
    await account('add', name, ...(name.startsWith('claude') ? ['--no-login'] : []));
  }
  const listed = async () => JSON.parse((await account('list', '--json')).stdout).accounts;
  return { fakes, account, listed };
}

test('add shows the code, and list shows quota bars and reset times', async () => {
  const { fakes, account } = await setUp();
  expect((await account('list')).stdout).toContain('no accounts yet');
  fakes.script({ login: { email: 'work@example.com' } });
  expect(await account('add', 'codex/work', '--alias', 'Acme', '--share')).toEqual({
    status: 0,
    stdout:
      'open https://example.com/device and enter the code ABCD-1234\ncodex/work is signed in as work@example.com (plus)\n',
    stderr: '',
  });
  expect((await account('list')).stdout).toMatch(
    /\* codex\/work +available; Acme, work@example.com, plus\n +5h ███░{7} 30% used, resets in 2h\n +7d █{6}░{4} 60% used, resets in 1d 2h\n/,
  );
  expect(await account('add', 'codex/again')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already registered as codex/work'),
  });
});

test('after --no-login an account can be launched, until it is found signed out, and then repaired', async () => {
  const { fakes, account } = await setUp();
  expect((await account('add', 'codex/work', '--no-login')).stdout).toContain(
    'account repair codex/work',
  );
  expect((await account('which')).status).toBe(0);
  await account('refresh');
  expect(await account('which')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('codex/work is signed out'),
  });
  fakes.script({ login: 'fail' });
  expect((await account('repair', 'codex/work')).stderr).toContain(
    'SIGN_IN_FAILED: device auth timed out',
  );
  fakes.script({ login: { email: 'work@example.com' } });
  expect([(await account('repair', 'codex/work')).status, (await account('which')).status]).toEqual(
    [0, 0],
  );
});

test('use and rules decide what which says', async () => {
  const { account } = await setUp('codex/work', 'codex/own');
  const clone = makeRepository();
  const folder = makeFolder();
  git(clone, 'remote', 'add', 'origin', 'git@example.com:Acme/shop.git');
  const chosen = async (path: string) =>
    JSON.parse((await account('which', 'codex', '-C', path, '--json')).stdout).routes[0].account;
  await account('use', 'codex/own');
  await account('rule', 'add', '--remote', 'example.com/acme', 'codex/work');
  expect([await chosen(clone), await chosen(folder)]).toEqual(['codex/work', 'codex/own']);
  expect((await account('which', '-C', clone)).stdout).toContain(
    'codex: codex/work, by the rule for the remote example.com/acme',
  );
  await account('rule', 'add', '--folder', folder, 'codex/work,codex/own');
  expect(await chosen(folder)).toBe('codex/work');
  await account('rule', 'remove', '--folder', folder);
  expect((await account('rule', 'list')).stdout).toMatch(
    /^remote +example.com\/acme +codex\/work\n$/,
  );
  expect(JSON.parse((await account('rule', 'list', '--json')).stdout).rules).toHaveLength(1);
});

test.each([
  ['which', 'SETUP_NEEDED'],
  ['which gemini', 'BAD_USAGE'],
  ['which -C /no/such/folder', 'PATH_NOT_FOUND'],
  ['add work', 'BAD_USAGE'],
  ['use codex/work', 'NOT_FOUND'],
  ['remove codex/work', 'NOT_FOUND'],
  ['refresh codex/work', 'NOT_FOUND'],
  ['share claude/work', 'BAD_USAGE'],
  ['rule add codex/work', 'NOT_FOUND'],
  ['rule add --folder /no/such/folder codex/work', 'PATH_NOT_FOUND'],
  ['rule add --folder . --remote example.com codex/work', 'BAD_USAGE'],
  ['rule add --remote ?? codex/work', 'BAD_USAGE'],
  ['rule add --remote https://github.com/acme/shop/tree/main codex/work', 'BAD_USAGE'],
  ['rule add --folder package.json codex/work', 'PATH_NOT_FOUND'],
  ['rule remove', 'NOT_FOUND'],
])('with no accounts, "account %s" is %s', async (line, code) => {
  const { account } = await setUp();
  expect(await account(...line.split(' '))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(`error ${code}: .*\nhint: `),
  });
});

test.each([
  ['git.example.com:8443/acme', 'git.example.com/acme'],
  ['https://git.example.com:8443', 'git.example.com'],
  ['git@example.com:42/shop.git', 'example.com/42/shop'],
  ['https://www.github.com/Acme/', 'github.com/acme'],
  ['github.com/acme/**', 'github.com/acme'],
])('--remote %s is the rule for %s', async (written, pattern) => {
  const { account } = await setUp('claude/work');
  expect((await account('rule', 'add', '--remote', written, 'claude/work')).stdout).toBe(
    `remote  ${pattern}  claude/work\n`,
  );
});

test('which refuses what a launch would: a home that is gone', async () => {
  const { account, listed } = await setUp('claude/work');
  rmSync((await listed())[0].home, { recursive: true });
  expect(await account('which')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('the home of claude/work is gone'),
  });
});

test('list still says that an account was signed out, once that is old news', async () => {
  const { account, listed } = await setUp('claude/work');
  const snapshot = { format_version: 1, taken_at: Date.now() - 7_170_000, status: 'signed_out' };
  writeFiles(join((await listed())[0].home, '../../..'), {
    'health/claude+work.json': JSON.stringify(snapshot),
  });
  expect((await account('list')).stdout).toBe('* claude/work  signed out, as of 2h ago\n');
});

test('remove names the rules, and keeps the home unless told', async () => {
  const { account, listed } = await setUp('codex/work', 'codex/own');
  const homes = (await listed()).map(({ home }: { home: string }) => home);
  await account('rule', 'add', '--remote', 'example.com/acme', 'codex/work');
  expect((await account('remove', 'codex/work')).stdout).toMatch(
    /kept its home.*no default now.*example.com\/acme/s,
  );
  expect((await account('remove', 'codex/own', '--delete-home')).stdout).toMatch(
    /^removed codex\/own, and deleted its home.*\n$/,
  );
  expect([homes.map(existsSync), await listed()]).toEqual([[true, false], []]);
});

test('sharing is turned on and off', async () => {
  const { account, listed } = await setUp('codex/work');
  await account('share', 'codex/work');
  expect(await listed()).toMatchObject([{ shares_state: true }]);
  await account('share', 'codex/work', '--off');
  expect(await listed()).toMatchObject([{ shares_state: false }]);
});

test('refresh goes on past an account that cannot be asked', async () => {
  const { fakes, account } = await setUp('codex/work', 'claude/work');
  fakes.script({ limits: { rateLimits: { primary: { usedPercent: 100 } } } });
  expect(await account('refresh', 'codex/work')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('out of quota'),
  });
  fakes.script({ fault: 'crash' });
  expect(await account('refresh')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^warning: codex\/work was not refreshed: .*\n$/),
  });
});

test('the command that a new Claude home is given feeds the list, and is not in the help', async () => {
  const { fakes, account, listed } = await setUp('claude/work');
  const [{ home }] = await listed();
  const [, ...argv] = JSON.parse(
    readFileSync(join(home, 'settings.json'), 'utf8'),
  ).statusLine.command.split(' ');
  const stdin = JSON.stringify({ rate_limits: { five_hour: { used_percentage: 41.6 } } });
  expect(await runAgent(argv, { env: fakes.env, stdin })).toEqual({
    status: 0,
    stdout: '',
    stderr: '',
  });
  expect(
    (await runAgent(argv, { env: { ...fakes.env, CLAUDE_CONFIG_DIR: home }, stdin })).stdout,
  ).toBe('claude/work · 5h 42%\n');
  expect((await account('list')).stdout).toContain('42% used');
  expect((await runAgent(['--help'])).stdout).not.toContain('status-line');
});

test('a corrupt registry is reported, and never overwritten', async () => {
  const { account, listed } = await setUp('claude/work');
  const folder = join((await listed())[0].home, '../../..');
  writeFiles(folder, { 'registry.json': '{' });
  expect((await account('add', 'codex/work', '--no-login')).stderr).toContain('REGISTRY_CORRUPT');
  expect(readFileSync(join(folder, 'registry.json'), 'utf8')).toBe('{');
});

test.each([true, false])(
  'list --watch shows what it knows, then what it learns, until Ctrl-C (terminal: %s)',
  async (isTTY) => {
    const { fakes } = await setUp('codex/work');
    fakes.script({ limits: { rateLimits: { primary: { usedPercent: 77 } } } });
    let shown = '';
    const stdout = Object.assign(new PassThrough(), { isTTY }).on('data', (chunk) => {
      shown += chunk;
      if (shown.includes('77%')) process.emit('SIGINT');
    });
    const host = {
      env: fakes.env,
      stdout,
      stderr: new PassThrough(),
      openStdin: () => Readable.from([]),
    };
    expect(await runCli(['account', 'list', '--watch'], host)).toBe(0);
    expect(shown).toMatch(/30% used.*77% used/s);
    expect(shown.includes('\u001B[2J')).toBe(isTTY);
  },
);
