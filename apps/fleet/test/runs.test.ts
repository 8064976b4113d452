import { git, writeFiles } from '@codegenie/testing';
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { HOST, makeSandbox } from './sandbox';

function oneClone() {
  const box = makeSandbox();
  const clone = box.addClone('acme/api');
  box.list('acme/api');
  return { ...box, clone };
}

test('init lists clones, and only ever adds to a list', async () => {
  const box = makeSandbox();
  box.addClone('acme/api');
  box.addClone('acme/web', undefined, 'clients/old #1/site');
  git(box.code, 'init', '-q', 'notes');
  expect((await box.fleet('init')).stdout).toMatch(/^found 3 repositories, and added 3 to /);
  const list = () => readFileSync(join(box.config, 'repos.txt'), 'utf8');
  expect(list().split('\n').slice(1)).toEqual([
    'acme/api',
    `"${box.code}/clients/old #1/site"`,
    `${box.code}/notes`,
    '',
  ]);
  writeFiles(box.config, { 'repos.txt': `# mine\ngit@${HOST}:ACME/api.git` });
  await box.fleet('init', box.code);
  expect(list()).toBe(
    `# mine\ngit@${HOST}:ACME/api.git\n"${box.code}/clients/old #1/site"\n${box.code}/notes\n`,
  );
  expect((await box.fleet('init', box.code)).stdout).toContain('added 0');
});

test('a run leaves private, versioned files that show reads', async () => {
  const box = oneClone();
  expect(await box.fleet('gather')).toEqual({
    status: 0,
    stdout: 'gathered 1 of 1 (1 changed, 0 unchanged)\n',
    stderr: '',
  });
  const files = readdirSync(join(box.state, 'latest-gather'));
  expect(files).toEqual([
    'errors.log',
    'invariants.log',
    'manifest.yaml',
    'state.yaml',
    'summary.md',
  ]);
  for (const file of files)
    expect(box.read(`latest-gather/${file}`)).toMatch(/^.*format_version"?: ?1/);
  const ours = [
    '.',
    'store',
    'runs',
    'dashboard.md',
    'cron',
    ...files.map((file) => `latest-gather/${file}`),
  ];
  expect(ours.filter((name) => lstatSync(join(box.state, name)).mode & 0o077)).toEqual([]);
  expect(parse((await box.fleet('show', 'gather', '--manifest')).stdout)).toMatchObject({
    arguments: ['gather'],
    version: '0.0.0-test',
    actor: expect.any(String),
    exit_code: 0,
    duration_ms: expect.any(Number),
    timings_ms: { git: expect.any(Number), scan: expect.any(Number) },
    config: { defaults: { retain_runs: 30 } },
  });
  expect((await box.fleet('show', 'gather', '--invariants')).stdout).toMatch(
    /"check":"remote.reachable","target":"acme\/api","verdict":"pass"/,
  );
  expect((await box.fleet('show', 'gather')).stdout).toMatch(
    /^# gather \S+\n\ngathered 1 of 1[^]*- acme\/api at \w{12}\n$/,
  );
  expect((await box.fleet('show', 'gather', '--path')).stdout).toMatch(
    /runs\/\d{8}T\d{6}Z-gather\n$/,
  );
  expect((await box.fleet('show')).stdout).toMatch(/\*\*gather\*\* at .*, clean: gathered 1 of 1/);
});

test('a bad line is skipped by number and raises the alert, which ack, show or a clean run clears', async () => {
  const box = oneClone();
  const isRaised = () => existsSync(join(box.state, 'ATTENTION'));
  box.list('acme/api', 'acme/../..');
  expect(await box.fleet('gather')).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('repos.txt:2: "acme/../.." is not'),
  });
  expect(JSON.parse(box.read('ATTENTION'))).toMatchObject({
    v: 1,
    exit_code: 3,
    subcommand: 'gather',
  });
  expect(box.read('dashboard.md')).toContain('ATTENTION');
  expect((await box.fleet('ack')).stdout).toMatch(/^cleared gather/);
  expect([isRaised(), box.read('dashboard.md').includes('ATTENTION')]).toEqual([false, false]);
  for (const clearing of [['show'], ['show', 'gather'], ['gather', '--repos', '-']]) {
    await box.fleet('gather');
    expect(isRaised()).toBe(true);
    await box.fleetWith({ stdin: 'acme/api' }, ...clearing);
    expect(isRaised()).toBe(false);
  }
  expect((await box.fleet('ack')).stdout).toBe('there is no alert\n');
});

test('extra checks tighten, and a suppressed check warns and exits 4', async () => {
  const box = oneClone();
  git(box.clone, 'remote', 'set-head', 'origin', '--delete');
  const name = 'local.default_branch_in_sync';
  expect((await box.fleet('gather')).status).toBe(0);
  box.policy(
    `defaults:\n  extra_checks: [${name}]\nrepos:\n  acme/api:\n    skip_checks: [${name}]\n`,
  );
  expect(await box.fleet('gather')).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('origin/HEAD is not set, not main'),
  });
  expect(await box.fleet('gather', '--skip-check', name)).toMatchObject({
    status: 4,
    stderr: `warning: the check ${name} is suppressed by --skip-check\n`,
  });
  box.policy('repos:\n  ACME/api:\n    skip_checks: local.remote_matches\n');
  expect(await box.fleet('gather')).toMatchObject({
    status: 4,
    stderr: expect.stringContaining('by skip_checks'),
  });
});

test('only retain_runs runs and their logs are kept', async () => {
  const box = oneClone();
  box.policy('defaults: { retain_runs: 2 }');
  box.list();
  const ids = [];
  for (let run = 0; run < 12; run += 1)
    ids.push(JSON.parse((await box.fleet('gather', '--json')).stdout).run_id);
  expect(readdirSync(join(box.state, 'runs')).sort()).toEqual(
    ids
      .slice(-2)
      .map((id) => `${id}-gather`)
      .sort(),
  );
  expect(readdirSync(join(box.state, 'cron'))).toHaveLength(2);
});

test('a terminal gets a progress bar, and cron gets one line only when something is wrong', async () => {
  const box = oneClone();
  expect((await box.fleetWith({ isTTY: true }, 'gather')).stderr).toContain('█ 1/1 acme/api');
  expect(existsSync(join(box.state, 'cron'))).toBe(false);
  expect(await box.fleet('gather', '--quiet')).toEqual({ status: 0, stdout: '', stderr: '' });
  box.list('acme/api', 'oops');
  expect(await box.fleet('gather', '--quiet')).toEqual({
    status: 3,
    stdout: expect.stringMatching(/^.*1 skipped; see "codegenie-fleet show gather"\n$/),
    stderr: '',
  });
  expect(
    readdirSync(join(box.state, 'cron'))
      .map((log) => box.read(`cron/${log}`))
      .join(),
  ).toMatch(/warning: skipped .*"oops"[^]*exit code 3/);
  expect((await box.fleetWith({ isTTY: true }, 'gather')).stderr).toMatch(/warning.* skipped/);
});

test.each([
  [['gather', '--repo', 'apu'], 'no listed repository is called "apu"'],
  [['gather', '--repo', ''], 'argument 3 is empty'],
  [['gather', '--filter', 'nope'], 'there is no filter "nope"'],
  [['gather', '--skip-check', 'local.exist'], 'did you mean "local.exists"?'],
  [['gather', '--concurrency', '0'], 'give a whole number, 1 or more'],
  [['gather', '--repos', '/no/list'], 'codegenie-fleet init'],
  [['gather', '--config', '/no/policy'], 'there is no file /no/policy'],
  [['init', '/no/folder'], 'there is no folder /no/folder'],
  [['init', '~/.config'], 'there are no clones'],
  [['show', 'gather'], 'no run of "gather" has ended yet'],
  [['show', '--state'], 'show gather --state'],
])('%j fails with a hint, and records nothing', async (argv, text) => {
  const box = oneClone();
  expect(await box.fleet(...argv)).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(text),
  });
  expect(existsSync(box.state)).toBe(false);
});
