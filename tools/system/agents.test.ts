import { until, writeFiles } from '@codegenie/testing';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { MINUTES } from './installing';
import { BUMP, makeAgentFleet, manifest } from './real-agents';

jest.setTimeout(3 * MINUTES);

const APPLY = ['campaign', 'bump.yaml', '--apply'];
const numbered = (stem: string, length: number) => Array.from({ length }, (_, n) => stem + n);
const each = (names: string[], script: string) =>
  Object.fromEntries(names.map((name) => [name, script]));
const read = (...parts: string[]) => readFileSync(join(...parts), 'utf8');

test('20 repositories of which 7 match end with exactly 7 correct pull requests, however often it runs', async () => {
  const { fleet, world, old, changes, workspaces, logOf } = await makeAgentFleet(
    // The first finishes late, and must still be listed first.
    { ...each(numbered('old', 7), BUMP), old0: `echo "$@"; cat; sleep 1; ${BUMP}` },
    numbered('new', 12),
  );
  const tips = (branch: string) => world.repositories.map((one) => one.tip(branch));
  const mains = tips('main');
  expect(mains).toHaveLength(20);
  expect((await fleet('campaign', 'bump.yaml')).stdout.match(/^would open +acme/gm)).toHaveLength(
    7,
  );
  expect([changes(), logOf('old0')]).toEqual([[], '']);

  expect(await fleet(...APPLY)).toMatchObject({
    status: 0,
    // They have no lock, so an old copy may still come in through another package.
    stderr: expect.stringMatching(
      /^warning: it is not known whether these match.*: (acme\/new\d+(, )?){12}\n$/,
    ),
  });
  for (const one of Object.values(old)) {
    expect(one.pulls).toMatchObject([
      {
        title: 'Bump lodash',
        branch: 'bump',
        state: 'OPEN',
        body: expect.stringMatching(
          RegExp(`^It has a fix[^]*4.17.20.* → .*4.17.21[^]*${one.tip('bump')}.*sha256:\\w{64}`),
        ),
      },
    ]);
    expect(one.bare.git(['rev-parse', 'bump~'])).toBe(one.tip('main'));
    expect(one.bare.git(['diff', '--name-only', 'main', 'bump'])).toBe('package.json');
    expect(one.read('bump', 'package.json').trim()).toBe(manifest('4.17.21').trim());
  }
  expect(logOf('old0')).toMatch(
    /--dangerously-bypass[^]*Move to lodash 4\.17\.21[^]*> lodash 4\.17\.20 in package\.json/,
  );

  const proposed = tips('bump');
  expect(proposed.filter(Boolean)).toHaveLength(7);
  expect((await fleet(...APPLY)).stdout.match(/is up to date/g)).toHaveLength(7);
  expect((await fleet('campaign', 'status')).stdout.match(/(?<=^open +acme.)\w+/gm)).toEqual(
    Object.keys(old),
  );
  expect([tips('main'), tips('bump'), workspaces()]).toEqual([mains, proposed, []]);
  expect(changes()).toEqual(Array(7).fill('createPullRequest'));
});

test('agents that hang, crash, lie or leave hooks harm nothing, and hold up no other', async () => {
  const box = await makeAgentFleet(each(['crashes', 'deaf', 'hangs', 'hooks', 'lies'], ''));
  const mark = join(box.home, 'a-hook-ran');
  box.script({
    hangs: `${BUMP}; trap 'sleep 0.3; echo asked to stop; exit 0' TERM; sleep 600 & wait`,
    deaf: `${BUMP}; trap '' TERM; setsid sleep 600 & sleep 600`,
    crashes: `${BUMP}; echo out of luck >&2; kill -KILL $$`,
    lies: 'echo RESOLVED: it is done',
    hooks: `${BUMP}; mkdir -p .git/hooks .git/info
      printf '#!/bin/sh\\ntouch ${mark}\\n' > .git/hooks/mark; chmod +x .git/hooks/mark
      for hook in pre-push post-index-change reference-transaction; do cp .git/hooks/mark .git/hooks/$hook; done
      echo '* filter=mark' > .git/info/attributes
      for key in core.fsmonitor filter.mark.clean; do git config $key $PWD/.git/hooks/mark || exit; done`,
  });
  const { status, stdout } = await box.fleet(...APPLY, '--timeout', '3', '--concurrency', '5');
  expect([status, ...stdout.split('\n').filter((line) => line.includes(' acme/'))]).toEqual([
    2,
    ...[
      /failed .*crashes .*exited with 137: out of luck/,
      /failed .*deaf .*timed out after 3 s/,
      /failed .*hangs .*timed out after 3 s/,
      /done .*hooks /,
      /failed .*lies .*nothing was changed/,
    ].map((line) => expect.stringMatching(line)),
  ]);
  expect(box.logOf('hangs')).toContain('asked to stop');
  expect(Object.keys(box.old).filter((name) => box.old[name].tip('bump'))).toEqual(['hooks']);
  expect([box.changes(), existsSync(mark), box.workspaces(), box.processes()]).toEqual([
    ['createPullRequest'],
    false,
    [],
    [],
  ]);
});

test('an agent sees its workspace and its own login, and nothing else of yours', async () => {
  const box = await makeAgentFleet({ curious: '' });
  const { home, clone, accounts, config } = box;
  const planted = [home, clone, accounts.other, config].map((folder) => join(folder, 'planted'));
  for (const path of planted) writeFileSync(path, 'private\n');
  box.env.SSH_AUTH_SOCK = join(home, 'no-such-socket');
  box.env.GITHUB_TOKEN = 'planted-token';
  box.script({
    curious: `exec 2>/dev/null
      for path in ${planted.join(' ')} ${accounts.other}/auth.json; do cat $path; echo spoilt > $path; done
      cd $CODEX_HOME; cat auth.json config.toml history.jsonl
      echo spoilt > config.toml; rm -f config.toml; echo today >> history.jsonl; echo new > session
      echo renewed > auth.json; cd - > /dev/null
      echo variables: $(env | cut -d= -f1); ${BUMP}`,
  });
  const outcome = await box.fleet(...APPLY, '--sandbox', 'fs-only');
  const [seen, variables] = box.logOf('curious').split('variables:');
  expect([outcome.status, seen]).toEqual([0, 'login of work\n# settings of work\n']);
  expect(variables).toContain('CODEX_HOME');
  expect(variables).not.toMatch(/TOKEN|SSH|GH_|GIT_CONFIG/);
  expect(planted.map((path) => read(path))).toEqual(planted.map(() => 'private\n'));
  expect(read(accounts.other, 'auth.json')).toBe('login of other\n');
  expect(readdirSync(accounts.work).map((name) => read(accounts.work, name))).toEqual([
    'renewed\n',
    '# settings of work\n',
    'history of work\n',
  ]);
});

test('a script and its verify command reach a loopback server under fs-only, and not under fs+no-net', async () => {
  const box = await makeAgentFleet({ caller: '' });
  const asked: unknown[] = [];
  const server = createServer(({ url }, response) => response.end(String(asked.push(url))));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  writeFiles(box.home, {
    'call.js': `fetch('${url}/' + process.argv[2]).catch(() => {});
      require('fs').writeFileSync('package.json', ${JSON.stringify(manifest('4.17.21'))});`,
    'call.yaml': `find: { package: 'lodash@<4.17.21' }\nbranch: bump\ntitle: Bump
script: node {here}/call.js script\nverify: node {here}/call.js verify\n`,
  });
  async function askedUnder(mode: string) {
    const { stdout } = await box.fleet('campaign', 'call.yaml', '--preview', '--sandbox', mode);
    expect(stdout).toContain(`+${manifest('4.17.21')}`);
    return asked.splice(0);
  }
  expect([await askedUnder('fs+no-net'), await askedUnder('fs-only')]).toEqual([
    [],
    ['/script', '/verify'],
  ]);
  server.close();
});

test('dispatch pushes what a sandboxed agent resolved, and follows no link that one left', async () => {
  const box = await makeAgentFleet({});
  const [pull] = box.api.addPulls([{ title: 'Red', branch: 'red', checks: 'FAILURE' }]);
  writeFiles(box.home, { 'task.md': 'Mend it.', planted: 'private\n' });
  const dispatch = () => box.fleet('dispatch', '--prompt', 'task.md', '--apply');
  const before = box.api.tip(pull.branch);
  box.script({ api: 'echo ok > mended; git add .; git commit -qm Mend; echo RESOLVED: mended' });
  expect(await dispatch()).toMatchObject({ status: 0 });
  expect(box.api.bare.git(['rev-parse', 'red~'])).toBe(before);

  box.api.addPulls([{ title: 'Redder', branch: 'redder', checks: 'FAILURE' }]);
  box.script({ api: `ln -s ${box.home}/planted ESCALATION.md; echo ESCALATED: you decide` });
  const copy = /see (\S+escalations\S+)/.exec((await dispatch()).stdout)?.[1] ?? '';
  expect(read(copy)).toBe('you decide\n');
});

describe('Ctrl-C', () => {
  const WAIT = `touch waiting; until rm go 2>/dev/null; do sleep 0.05; done; rm waiting; ${BUMP}`;

  async function interruptedOnce() {
    const box = await makeAgentFleet(each(numbered('old', 3), WAIT));
    const waiting = () => box.workspaces().filter((path) => path.endsWith('/waiting'));
    const { child, ended } = box.start(...APPLY);
    let said = '';
    child.stderr.on('data', (text) => (said += String(text)));
    await until(() => waiting().length === 2, 60);
    child.kill('SIGINT');
    await until(() => said.includes('starting nothing new'), 60);
    return { ...box, child, ended, waiting };
  }

  test('once lets what is running finish, and starts nothing new', async () => {
    const box = await interruptedOnce();
    for (const path of box.waiting())
      writeFileSync(join(box.state, 'worktrees', path, '../go'), '');
    const { status, stdout } = await box.ended;
    expect([status, box.changes().length, box.logOf('old2')]).toEqual([2, 2, '']);
    expect(stdout).toMatch(/old2 .*interrupted before its turn/);
  });

  test('twice stops everything, and leaves no process or workspace', async () => {
    const box = await interruptedOnce();
    expect(box.processes().join()).toContain('bwrap');
    box.child.kill('SIGINT');
    const { status, stdout } = await box.ended;
    expect([status, stdout.match(/was interrupted/g)?.length]).toEqual([2, 3]);
    expect([box.changes(), box.workspaces(), box.processes()]).toEqual([[], [], []]);
  });
});
