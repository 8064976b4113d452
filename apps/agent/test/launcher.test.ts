import { openAccounts, parseName } from '@codegenie/accounts';
import { fakeAgents, makeFolder } from '@codegenie/testing';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { runAgent } from './run-agent';

const KEYS = {
  codex: ['OPENAI_API_KEY', 'CODEX_API_KEY', 'CODEX_ACCESS_TOKEN', 'CODEX_SQLITE_HOME'],
  claude: [
    'ANTHROPIC_API_KEY',
    'ANTHROPIC_AUTH_TOKEN',
    'ANTHROPIC_PROFILE',
    'CLAUDE_CODE_OAUTH_TOKEN',
    'CLAUDE_CODE_USE_BEDROCK',
    'CLAUDE_CODE_USE_VERTEX',
    'CLAUDE_CODE_USE_FOUNDRY',
  ],
};

describe.each([
  ['cdx', 'codex' as const, 'CODEX_HOME'],
  ['cld', 'claude' as const, 'CLAUDE_CONFIG_DIR'],
])('%s', (launcher, tool, variable) => {
  const fakes = fakeAgents();
  const project = makeFolder();
  const bin = join(__dirname, `../bin/${launcher}.js`);
  const book = openAccounts(fakes.env);
  const homeOf = (slug: string) => book.registry.homeFor({ tool, slug });
  const launch = (args: string[], { env = {}, cwd = fakes.env.HOME, input = '' } = {}) =>
    spawnSync(process.execPath, [bin, ...args], {
      env: { ...fakes.env, ...env },
      cwd,
      input,
      encoding: 'utf8',
    });
  const seen = (...given: Parameters<typeof launch>) => JSON.parse(launch(...given).stdout);

  beforeAll(async () => {
    for (const slug of ['own', 'work', 'lapsed'])
      await runAgent(['account', 'add', `${tool}/${slug}`, '--no-login'], fakes);
    book.health.write(parseName(`${tool}/lapsed`), { status: 'signed_out', windows: [] });
    await runAgent(
      ['account', 'rule', 'add', '--folder', project, `${tool}/lapsed`, `${tool}/work`],
      fakes,
    );
  });

  test('passes arguments and stdin through, and adds no output', () => {
    const args = ['-p', 'two words', '', '--help', '$HOME *', '--', '--account', 'x'];
    const { stdout, stderr } = launch(['--account=work', ...args], { input: 'piped\n' });
    expect([JSON.parse(stdout), stderr]).toMatchObject([{ args, stdin: 'piped\n' }, '']);
  });

  test('chooses by --account, then the rule, then the default', () => {
    const runs = [
      seen(['--account', 'own'], { cwd: project }),
      seen([], { cwd: project }),
      seen([]),
    ];
    expect(runs.map(({ env }) => env[variable])).toEqual(['own', 'work', 'own'].map(homeOf));
  });

  test('removes the keys that would defeat the routing, and no others', () => {
    const keys = Object.fromEntries(
      [...KEYS[tool], variable, 'EDITOR'].map((name) => [name, 'inherited']),
    );
    const { env } = seen([], { env: keys });
    expect(Object.keys(env).filter((name) => env[name] === 'inherited')).toEqual(['EDITOR']);
  });

  test('says so if the current folder is gone', () => {
    const { stderr } = spawnSync('/bin/sh', ['-c', '/bin/rmdir "$PWD" && exec node "$0"', bin], {
      env: fakes.env,
      cwd: makeFolder(),
      encoding: 'utf8',
    });
    expect(stderr).toContain('PATH_NOT_FOUND: the current folder no longer exists');
  });

  test('ends as the tool does', () => {
    expect(launch([], { env: { FAKE_END: '7' } })).toMatchObject({ status: 7, signal: null });
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGKILL'])
      expect(launch([], { env: { FAKE_END: signal } })).toMatchObject({ status: null, signal });
  });

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGUSR1'] as const)(
    'passes %s on, and waits',
    async (signal) => {
      const child = spawn(process.execPath, [bin], {
        env: { ...fakes.env, FAKE_END: 'wait' },
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      await once(child.stdout, 'data');
      const said = once(child.stdout, 'data');
      const ended = once(child, 'close');
      child.kill(signal);
      expect([String(await said), await ended]).toEqual([`got ${signal}\n`, [42, null]]);
    },
  );

  test.each([
    [['--account', 'nobody'], {}, 'NOT_FOUND'],
    [['--account', 'lapsed'], {}, 'NO_ACCOUNT_AVAILABLE'],
    [['--help'], { HOME: makeFolder() }, 'SETUP_NEEDED'],
    [[], { PATH: '' }, 'EXEC_MISSING'],
  ])('%j with %j launches nothing', (args, env, code) => {
    expect(launch(args, { env })).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(code),
    });
  });
});
