import { agentBench, like } from '@codegenie/fleet-testing';
import { makeFolder, writeFiles } from '@codegenie/testing';
import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { readCampaign } from '../src';
import { BUMP, FILE, fleetWith, manifest } from './campaigns';

test('plans, previews, opens, and then leaves its pull request alone until something changes', async () => {
  const { world, api, go, runs, define, kept, status } = await fleetWith(
    BUMP,
    `${FILE}verify: [grep, 4.17.21, package.json]`,
  );
  expect([(await go(false)).lines, runs()]).toEqual([
    ['open planned bump: lodash 4.17.20 in package.json:1'],
    0,
  ]);
  expect([(await go(false, true)).previews, api.tip('bump')]).toEqual([
    [{ repository: 'acme/api', diff: like('+{"dependencies":{"lodash":"4.17.21"}}') }],
    undefined,
  ]);
  expect((await status()).headline).toBe('1 not opened');
  expect(await go()).toMatchObject({ exitCode: 0, lines: [like('open done')] });
  expect(api.pulls).toMatchObject([
    {
      title: 'Bump lodash',
      body: like(
        /^Because\.[^]*4\.17\.20.* → .*4\.17\.21[^]*verify command passed.*`sha256:\w{64}`/,
      ),
    },
  ]);
  expect([(await go()).lines, runs(), world.changes.length]).toEqual([
    ['keep bump: its pull request is up to date'],
    2,
    1,
  ]);
  const base = api.push('main');
  expect([(await go()).lines, api.bare.git(['rev-parse', 'bump~'])]).toEqual([
    [like('update done')],
    base,
  ]);
  define(`${BUMP}; touch more`);
  await go();
  expect([api.read('bump', 'more'), api.pulls.length, kept()]).toEqual(['', 1, []]);
  expect((await status(false)).pull_requests).toMatchObject([
    { repository: 'acme/api', state: 'open', need: 'awaiting review' },
  ]);
  api.sync();
  api.merge(api.pulls[0]);
  expect([(await go()).lines, (await status()).headline]).toEqual([
    ['keep bump: it no longer matches'],
    '1 merged',
  ]);
});

test.each([
  ['true', 'nothing was changed'],
  [`${BUMP}; exit 2`, 'the script exited with 2'],
  ['touch other', 'the condition still holds: lodash 4.17.20'],
  [`echo '${manifest('^4.0.0').trim()}' > package.json`, 'may still hold'],
  ['echo { > package.json', 'leaves package.json unreadable'],
  [
    'mkdir .codegenie; echo "exclude: [package.json]" > .codegenie/config.yaml',
    'changed .codegenie/',
  ],
  [`${BUMP}; touch broken`, 'the verification exited with 1'],
])('%s opens nothing: %s', async (script, problem) => {
  const { api, go } = await fleetWith(script, `${FILE}verify: test ! -e broken`);
  expect([await go(), api.tip('bump'), api.pulls]).toMatchObject([
    { exitCode: 2, lines: [like(problem)] },
    undefined,
    [],
  ]);
});

test.each([
  ['added to', (api) => api.push('bump')],
  [
    'amended',
    (api) =>
      api.bare.git([
        'update-ref',
        'refs/heads/bump',
        api.bare.git(
          ['commit-tree', 'main^{tree}', '-p', 'main'],
          api.bare.git(['log', '-1', '--format=%B', 'bump']),
        ),
      ]),
  ],
])('a branch that someone %s is never overwritten', async (_, change) => {
  const { api, go } = await fleetWith();
  await go();
  change(api);
  const theirs = api.tip('bump');
  api.push('main');
  expect([await go(), api.tip('bump')]).toMatchObject([
    { exitCode: 3, lines: [like("commits that are not this campaign's")] },
    theirs,
  ]);
});

test("a closed pull request is not opened again, and someone else's is not touched", async () => {
  const { api, go } = await fleetWith();
  await go();
  api.close(api.pulls[0]);
  expect((await go()).lines).toEqual(['keep bump: #1 was closed without being merged']);
  api.addPull({ branch: 'bump', author: 'other' });
  expect((await go()).lines).toEqual([like("#2 uses the branch, and is not this campaign's")]);
});

test.each(['lost_reply', 'bad_gateway'])('after %s, there is one pull request', async (fault) => {
  const { world, api, go, runs } = await fleetWith();
  world.inject({ when: /createPullRequest/, fault });
  await go();
  await go();
  expect([api.pulls.length, runs()]).toEqual([1, 1]);
});

test('an agent is told the task, the match and the brief', async () => {
  const { api, script, prompt, go } = await fleetWith(
    '',
    FILE.replace('script: bump.sh', 'prompt: Bump {{it}}.'),
  );
  script(`${BUMP}; git commit -qam mine`);
  expect((await go()).lines).toEqual([like('open done')]);
  expect([prompt(), api.bare.git(['log', '--format=%s', 'main..bump'])]).toEqual([
    like(/Bump \{\{it\}\}\.[^]*> lodash 4.17.20 in package.json:1/),
    'Bump lodash',
  ]);
});

test.each([
  ['branch: bump', 'branch: a..b', 'campaign.yaml:3 "branch" must be'],
  ['script: bump.sh', 'script: ./none.sh', 'none.sh, which does not exist'],
  ['script: bump.sh', 'script: a && b', 'is not run by a shell'],
  ['script: bump.sh', "script: [sh, -c, 'cp {here}/a .']", 'has {here} inside a word'],
  ['body:', 'files: [gone]\nbody:', 'gone, which does not exist'],
  ['script: bump.sh', 'script: campaign.yaml', 'which is not an executable file'],
  ['script: bump.sh', '', 'needs one of'],
  ['body:', 'base: bump\nbody:', 'must differ from "branch"'],
  ['body:', 'reviewers: [a b]\nbody:', 'must be a login, or org/team'],
  ["{ package: 'lodash@<4.17.21' }", '', '"find" is empty'],
  ['package:', 'pakage:', 'has no key "find.pakage"'],
])('%s as %j is refused', async (from, to, message) => {
  const { home } = agentBench();
  writeFiles(home, { 'campaign.yaml': FILE.replace(from, to) });
  await expect(readCampaign(join(home, 'campaign.yaml'))).rejects.toThrow(message);
});

test('the default branch is never used as its branch', async () => {
  const { go } = await fleetWith(BUMP, FILE.replace('branch: bump', 'branch: main'));
  expect((await go()).lines).toEqual([like('it is the default branch')]);
});

test.each(['', 'verify: touch verified'])(
  'after a second Ctrl-C nothing is started or pushed (%j)',
  async (verify) => {
    const { api, go, interruptAfterProgram } = await fleetWith(BUMP, FILE + verify);
    const started = interruptAfterProgram();
    expect([(await go()).lines, started.length, api.tip('bump')]).toEqual([
      [like('it was interrupted')],
      1,
      undefined,
    ]);
  },
);

test("a failure gives the program's last line, without credentials", async () => {
  const { go } = await fleetWith(
    'echo a; echo "no https://me:hunter2secret@example.test" >&2; exit 1',
  );
  const [line] = (await go()).lines;
  expect(line).toMatch(/exited with 1: no https:.*example\.test/);
  expect(line).not.toContain('hunter2secret');
});

test('a verify script that has changed is run again', async () => {
  const { home, go, define } = await fleetWith();
  define(BUMP, `${FILE}verify: sh {here}/check.sh`);
  writeFiles(home, { 'check.sh': 'true' });
  expect((await go()).lines).toEqual([like('open done')]);
  writeFiles(home, { 'check.sh': 'exit 4' });
  expect((await go()).lines).toEqual([like('the verification exited with 4')]);
});

test.each([
  ['a folder', "script: [cp, -r, '{here}/new/.', .]"],
  ["an option's value", "script: [dd, 'if={here}/new/package.json', of=package.json]"],
  ['what "files" lists', 'script: bump.sh\nfiles: new'],
])('the change is made again after an edit in %s', async (_, script) => {
  const { home, api, go } = await fleetWith(
    'cp "$(dirname "$0")/new/package.json" .',
    FILE.replace('script: bump.sh', script),
  );
  writeFiles(home, { 'new/package.json': manifest('4.17.21') });
  expect((await go()).lines).toEqual([like('open done')]);
  writeFiles(home, { 'new/__pycache__/x.pyc': '' });
  expect((await go()).lines).toEqual([like('up to date')]);
  writeFiles(home, { 'new/package.json': manifest('4.17.22') });
  expect([(await go()).lines, api.read('bump', 'package.json')]).toEqual([
    [like('update done')],
    manifest('4.17.22').trim(),
  ]);
});

test('a campaign is the same wherever its folder is, even with a loop of links in it', async () => {
  const digests = [1, 2].map(async () => {
    const folder = makeFolder({ 'c.yaml': `${FILE}files: [.]`, 'bump.sh': '' });
    chmodSync(join(folder, 'bump.sh'), 0o755);
    symlinkSync('.', join(folder, 'loop'));
    return (await readCampaign(join(folder, 'c.yaml'))).digest;
  });
  expect(await digests[0]).toBe(await digests[1]);
});
