import { git, makeFolder, until, writeFiles } from '@codegenie/testing';
import { chmodSync, existsSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { makeSandbox, manifest } from './sandbox';

type Sandbox = ReturnType<typeof makeSandbox>;

function stored(box: Sandbox, name: string, file = 'inventory.jsonl') {
  const key = readdirSync(join(box.state, 'store/repos')).find((one) => one.includes(name));
  return box.read(`store/repos/${key}/${file}`);
}

async function gather(box: Sandbox, ...args: string[]) {
  const { status, stdout } = await box.fleet('gather', '--json', ...args);
  const { repositories, ...rest } = JSON.parse(stdout);
  return { status, ...rest, statuses: repositories.map((one) => one.status), repositories };
}

test("the remote's default branch answers, not a stale clone on a feature branch", async () => {
  const box = makeSandbox();
  const clone = box.addClone('acme/api', manifest({ old: '1.0.0' }));
  git(clone, 'checkout', '-q', '-b', 'feature');
  writeFiles(clone, manifest({ unsaved: '1.0.0' }));
  const commit = box.push('acme/api', manifest({ fresh: '2.0.0' }));
  box.list('acme/api');
  expect(await gather(box)).toMatchObject({
    status: 0,
    repositories: [{ commit, status: 'changed' }],
  });
  expect(stored(box, 'api')).toMatch(/"branch":"main"[^]*"fresh"/);
  expect((await gather(box)).statuses).toEqual(['unchanged']);
  box.push('acme/api', manifest({ newer: '3.0.0' }));
  expect((await gather(box)).statuses).toEqual(['changed']);
  expect(stored(box, 'api')).toContain('"newer"');
  await gather(box, '--worktree');
  expect(stored(box, 'api')).toMatch(/"source":"worktree"[^]*"unsaved"/);
});

test('a renamed default branch and rewritten history are followed', async () => {
  const box = makeSandbox();
  box.addRemote('acme/api', manifest({ first: '1.0.0' }));
  const remote = join(box.remotes, 'acme/api.git');
  const second = box.push('acme/api', manifest({ second: '1.0.0' }));
  box.list('acme/api');
  await gather(box);
  git(remote, 'branch', 'trunk', `${second}~1`);
  git(remote, 'symbolic-ref', 'HEAD', 'refs/heads/trunk');
  await gather(box);
  expect(stored(box, 'api')).toMatch(/"branch":"trunk"[^]*"first"/);
});

test('takes slugs without a clone, URLs, bare and empty repositories, and folders with no remote', async () => {
  const box = makeSandbox();
  for (const name of ['slug', 'url', 'bare'])
    box.addRemote(`acme/${name}`, manifest({ [name]: '1.0.0' }));
  box.addRemote('acme/empty');
  writeFiles(box.code, { 'plain/package.json': manifest({ plain: '1.0.0' })['package.json'] });
  box.list(
    'acme/slug',
    `file://${box.remotes}/acme/url.git`,
    '~/remotes/acme/bare.git',
    'acme/empty',
    '../../code/plain',
  );
  expect(await gather(box)).toMatchObject({ status: 0, statuses: Array(5).fill('changed') });
  for (const name of ['slug', 'url', 'bare', 'plain'])
    expect(stored(box, name)).toContain(`"name":"${name}"`);
});

test('one repository does not stop the rest, and keeps its last facts', async () => {
  const box = makeSandbox();
  box.addRemote('acme/good', manifest());
  box.addRemote('acme/moved', manifest({ kept: '1.0.0' }));
  box.addRemote('acme/broken', { '.codegenie/config.yaml': 'no_such_setting: 1\n' });
  box.list('acme/moved');
  await gather(box);
  renameSync(join(box.remotes, 'acme/moved.git'), join(box.remotes, 'elsewhere'));
  box.list('acme/moved', 'acme/broken', '~/code/gone', 'acme/good');
  expect(await gather(box)).toMatchObject({
    status: 2,
    statuses: ['skipped', 'failed', 'skipped', 'changed'],
    errors: [{ target: 'acme/broken', message: expect.stringContaining('no_such_setting') }],
  });
  expect(stored(box, 'moved')).toContain('"kept"');
  expect(stored(box, 'moved', 'failure.json')).toContain('does not appear to be a git repository');
  expect((await gather(box, '--repo', 'moved,good')).status).toBe(3);
});

test("another owner's clone of the same name does not answer for a slug", async () => {
  const box = makeSandbox();
  box.addClone('other/api', manifest({ theirs: '1.0.0' }));
  box.addRemote('acme/api', manifest({ ours: '1.0.0' }));
  box.list('acme/api');
  await gather(box, '--worktree');
  expect(stored(box, 'api')).toContain('"ours"');
});

test('a damaged mirror and the locks of a killed git are mended', async () => {
  const box = makeSandbox();
  box.addRemote('acme/api', manifest());
  box.list('acme/api');
  await gather(box);
  const mirror = join(box.state, 'store/mirrors', readdirSync(join(box.state, 'store/mirrors'))[0]);
  writeFiles(mirror, { 'shallow.lock': '', 'refs/fetched/HEAD.lock': '' });
  box.push('acme/api', manifest({ next: '1.0.0' }));
  expect((await gather(box)).statuses).toEqual(['changed']);
  rmSync(join(mirror, 'objects'), { recursive: true });
  expect((await gather(box)).statuses).toEqual(['unchanged']);
});

test('a password in a URL is written nowhere', async () => {
  const box = makeSandbox();
  box.list(
    'https://user:hunter2secret@127.0.0.1:1/acme/api.git',
    'not a line https://user:hunter2secret@x/',
  );
  box.env.GIT_CONFIG_PARAMETERS = `'url.file:///nowhere/.insteadOf=https://user:hunter2secret@127.0.0.1:1/'`;
  const { status, stdout, stderr } = await box.fleet('gather');
  const files = readdirSync(box.state, { recursive: true, withFileTypes: true }).filter((one) =>
    one.isFile(),
  );
  const written = files.map((one) =>
    box.read(join(one.parentPath.slice(box.state.length), one.name)),
  );
  expect(status).toBe(3);
  expect([stdout, stderr, ...written].join()).not.toContain('hunter2');
});

test('plugins run for every repository, and a rejected one fails the run once', async () => {
  const box = makeSandbox();
  box.addRemote('acme/api', manifest());
  box.list('acme/api');
  const plugins = makeFolder({
    'team/plugin.yaml': 'name: team\nversion: 1.0.0\n',
    'team/api.mjs': `export default ({ defineProbe, z }) => ({ probes: [defineProbe({ name: 'team', declaredInputs: ['package.json'], schema: z.object({ n: z.number() }), run: () => ({ n: 7 }) })] });`,
    'PLUGINS.lock': '{}',
  });
  expect(await box.fleet('gather', '--plugins', plugins)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('PLUGIN_REJECTED'),
  });
  const { computePluginTreeDigest } = await import('@codegenie/plugin-loader');
  const digest = await computePluginTreeDigest(join(plugins, 'team'));
  writeFiles(plugins, { 'PLUGINS.lock': JSON.stringify({ team: digest.value ?? digest }) });
  expect((await gather(box, '--plugins', plugins)).status).toBe(0);
  expect(stored(box, 'api', 'context/raw/team.json')).toContain('"n": 7');
  expect((await box.fleet('gather', '--plugins', '/no/such')).stderr).toContain(
    'no plugins folder',
  );
});

test.each(['SIGKILL', 'SIGINT'] as const)(
  'a run ended by %s is resumed, and a second run waits for it',
  async (signal) => {
    const box = makeSandbox();
    for (const name of ['quick', 'slow']) box.addRemote(`acme/${name}`, manifest());
    box.list('acme/quick', 'acme/slow');
    const gate = join(box.home, 'gate');
    const bin = join(box.home, 'bin');
    const path = box.env.PATH;
    const wait = `case "$*" in *slow.git*) while [ -e '${gate}' ]; do sleep 0.05; done;; esac`;
    writeFiles(box.home, {
      gate: '',
      'bin/git': `#!/bin/sh\n${wait}\nPATH='${path}' exec git "$@"\n`,
    });
    chmodSync(join(bin, 'git'), 0o755);
    box.env.PATH = `${bin}:${path}`;
    const { child, ended } = box.start('gather');
    await until(
      () =>
        existsSync(join(box.state, 'store/progress.txt')) &&
        box.read('store/progress.txt').includes('quick'),
    );
    expect(await box.fleet('gather', '--lock-timeout', '1')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(
        new RegExp(`waiting for gather \\S+ \\(process ${child.pid}\\)\\n.*LOCK_TIMEOUT`),
      ),
    });
    child.kill(signal);
    await ended;
    rmSync(gate);
    const manifests = readdirSync(join(box.state, 'runs')).map((run) =>
      box.read(`runs/${run}/manifest.yaml`),
    );
    expect(manifests.join()).toContain(signal === 'SIGINT' ? 'exit_code: 130' : 'exit_code: null');
    expect(await gather(box)).toMatchObject({ status: 0, statuses: ['resumed', 'changed'] });
    expect((await gather(box)).statuses).toEqual(['unchanged', 'unchanged']);
  },
);

test('the store is never put in a clone, even one that is not selected or is reached by a link', async () => {
  const box = makeSandbox();
  box.addClone('acme/api');
  symlinkSync(box.addClone('acme/web'), join(box.home, 'link'));
  box.list('acme/api', 'acme/web');
  expect(await box.fleet('gather', '--repo', 'api', '--store', '~/link/store')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is inside the clone'),
  });
});
