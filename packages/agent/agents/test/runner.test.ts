import { agentSettings, commandLine, resolveProfile, verdictIn } from '../src';
import { benchWith, ECHO, NO_PROJECT } from './bench';

const onLinux = process.platform === 'linux' ? test : test.skip;

async function seenBy(bench, runner, task = {}) {
  const { stdout } = await runner.agent({
    workspace: bench.workspace,
    project: NO_PROJECT,
    prompt: '--do {model} $&',
    ...task,
  });
  return JSON.parse(stdout);
}

test('an agent gets the base environment, what its profile lists, and no bypass outside the sandbox', async () => {
  const bench = benchWith({ claude: ECHO }, { ANTHROPIC_API_KEY: 'key', EXTRA: 'x' });
  const { args, env, stdin } = await seenBy(
    bench,
    await bench.open('claude', { env: ['EXTRA'], model: 'small' }, { model: 'large' }),
  );
  expect([args, stdin]).toEqual([
    ['--print', '--no-session-persistence', '--model', 'large'],
    '--do {model} $&',
  ]);
  expect(
    Object.keys(env)
      .filter((name) => !name.startsWith('__'))
      .sort(),
  ).toEqual(['ANTHROPIC_API_KEY', 'EXTRA', 'HOME', 'PATH']);
  expect(bench.warnings).toEqual([expect.stringContaining('can reach your credentials')]);
  const bypassing = await bench.open('claude', { bypass_permissions: true });
  expect((await seenBy(bench, bypassing)).args).toContain('--dangerously-skip-permissions');
  expect((await seenBy(bench, bypassing, { isReadOnly: true })).args).not.toContain(
    '--dangerously-skip-permissions',
  );
});

test('a custom agent takes its prompt where it says, once', async () => {
  const bench = benchWith({ mine: ECHO });
  const argsWith = async (settings) =>
    (await seenBy(bench, await bench.open('mine', settings))).args;
  expect(
    await argsWith({ command: ['mine', '-p={prompt}'], model: 'm', model_args: ['{model}'] }),
  ).toEqual(['-p=--do {model} $&', 'm']);
  expect(await argsWith({ command: ['mine'], prompt_via: 'arg' })).toEqual(['--do {model} $&']);
  const runner = await bench.open('mine', { command: ['mine', '{prompt}'] });
  await expect(seenBy(bench, runner, { prompt: 'x'.repeat(200_000) })).rejects.toThrow(
    'does not fit',
  );
});

test('a routed account wins over a key, fails closed, and is never given to a command', async () => {
  const bench = benchWith({ codex: ECHO }, { OPENAI_API_KEY: 'key' });
  const home = await bench.addAccount('codex', 'work');
  const runner = await bench.open('codex');
  expect((await seenBy(bench, runner)).env).toEqual(
    expect.not.objectContaining({ OPENAI_API_KEY: 'key' }),
  );
  expect((await seenBy(bench, runner)).env.CODEX_HOME).toBe(home);
  const { stdout } = await runner.command(['codex'], {
    workspace: bench.workspace,
    passed: ['UNLISTED'],
  });
  expect(stdout).toMatch(/^(?!.*(?:CODEX_HOME|OPENAI)).*UNLISTED/);
  bench.accounts.health.write(
    { tool: 'codex', slug: 'work' },
    { status: 'signed_out', windows: [] },
  );
  await expect(seenBy(bench, runner)).rejects.toThrow('codex/work is signed out');
});

test("the user's own token is refused, by any name", async () => {
  expect(agentSettings.safeParse({ env: ['GH_TOKEN'] }).success).toBe(false);
  const runner = await benchWith({ copilot: ECHO }, { COPILOT_GITHUB_TOKEN: 'mine' }).open(
    'copilot',
  );
  expect(() => runner.accountFor(NO_PROJECT)).toThrow('holds your own GitHub token');
});

test.each([
  [{}, /not on PATH|Linux only/],
  [{ bwrap: '#!/bin/sh\necho "no user namespaces" >&2; exit 1' }, /no user namespaces|Linux only/],
])('a sandbox that was asked for and is unavailable is refused (%#)', async (programs, reason) => {
  const bench = benchWith({ claude: ECHO, ...programs });
  await expect(bench.open('claude', { sandbox: 'fs-only' })).rejects.toMatchObject({
    code: 'SANDBOX_UNAVAILABLE',
    message: expect.stringMatching(reason),
  });
  const runner = await bench.open('claude', { sandbox: 'fs-only' }, {}, { mayDoWithout: true });
  expect([runner.isDowngraded, (await seenBy(bench, runner)).args]).toEqual([
    true,
    ['--print', '--no-session-persistence'],
  ]);
});

onLinux('the sandbox is told to show only the workspace and the login as writable', async () => {
  const bench = benchWith({ codex: ECHO, bwrap: ECHO });
  const home = await bench.addAccount('codex', 'work');
  const { args } = await seenBy(bench, await bench.open('codex', {}, { sandbox: 'fs+no-net' }));
  const targets = (flag: string) =>
    args
      .flatMap((word, index) => (word === flag ? [args[index + 2]] : []))
      .filter((path) => path.startsWith(bench.home));
  expect(targets('--bind')).toEqual([`${home}/auth.json`, bench.workspace]);
  expect(targets('--ro-bind')).toEqual([
    `${bench.home}/bin`,
    `${bench.home}/bin/codex`,
    `${home}/config.toml`,
  ]);
  expect(args).toEqual(
    expect.arrayContaining(['--unshare-net', '--dangerously-bypass-approvals-and-sandbox']),
  );
});

test.each([
  ['claud', {}, 'did you mean "claude"?'],
  ['mine', { mine: {} }, 'give it a "command"'],
  ['mine', { mine: { command: ['x'], model: 'm' } }, 'add model_args'],
])('the agent %s of %j says what to do', (name, agents, hint) => {
  expect(() => resolveProfile({ name, agents, defaultSandbox: 'none', flags: {} })).toThrow(
    expect.objectContaining({ hint: expect.stringContaining(hint) }),
  );
});

test('a command is a list, or plain words', () => {
  expect([commandLine.parse(' npm  test\n'), commandLine.parse([true, 1])]).toEqual([
    ['npm', 'test'],
    ['true', '1'],
  ]);
  expect(commandLine.safeParse('a && b').error.issues[0].message).toContain('not run by a shell');
});

test.each([
  ['RESOLVED: a\n`ESCALATED: b`\r\nthanks', { kind: 'ESCALATED', note: 'b' }],
  ['> RESOLVED: quoted\nIt is RESOLVED: now', undefined],
  ['**RESOLVED:** mended __init__', { kind: 'RESOLVED', note: 'mended __init__' }],
  ['**RESOLVED**: mended *.js', { kind: 'RESOLVED', note: 'mended *.js' }],
  ['## ✅ __RESOLVED: mended__', { kind: 'RESOLVED', note: 'mended' }],
  ['\u001B[1mRESOLVED:\u001B[0m mended', { kind: 'RESOLVED', note: 'mended' }],
  ['Done.\n- **RESOLVED:** mended\n', { kind: 'RESOLVED', note: 'mended' }],
  ['RESOLVED: a\n*ESCALATED:* b\n- RESOLVED: the lint', { kind: 'ESCALATED', note: 'b' }],
  ['RESOLVED: a\n1. ESCALATED: b', { kind: 'ESCALATED', note: 'b' }],
  ['- RESOLVED: the lint\n- The tests still fail', undefined],
  ['> **RESOLVED:** quoted\n~~RESOLVED: no~~\n**UNRESOLVED:** no', undefined],
])('the verdict of %j', (stdout, verdict) => {
  expect(verdictIn(stdout)).toEqual(verdict);
});

test('~/ is the home in a command, and not in a prompt', async () => {
  const bench = benchWith({ mine: ECHO });
  const runner = await bench.open('mine', { command: ['~/bin/mine', '~/a', '~b', '{prompt}'] });
  const { stdout } = await runner.command(['~/bin/mine', '~/a'], { workspace: bench.workspace });
  expect([(await seenBy(bench, runner, { prompt: '~/c' })).args, JSON.parse(stdout).args]).toEqual([
    [`${bench.home}/a`, '~b', '~/c'],
    [`${bench.home}/a`],
  ]);
});
