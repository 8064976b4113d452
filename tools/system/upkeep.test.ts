import { openPrograms } from '@codegenie/exec-allowlist';
import { ghDownload, ghTransport, openGitHub } from '@codegenie/github';
import { git, makeFolder, writeFiles } from '@codegenie/testing';
import { existsSync, readdirSync } from 'node:fs';
import { READY } from '../../apps/fleet/test/hosted';
import { MINUTES } from './installing';
import { makeRealFleet } from './real-gh';

jest.setTimeout(5 * MINUTES);

const has = (text: string) => expect.stringContaining(text);

test('a dry run of every command has something to do, and sends no mutation', async () => {
  const { fleet, world, api, addChores } = await makeRealFleet();
  api.merge(api.addPull({ branch: 'gone', age: 40 }), { age: 30 });
  await fleet('prune-branches', '--apply');
  addChores();
  const refs = api.bare.refs();
  const sent = world.mutationsSent().length;
  for (const [line, ...argv] of [
    ['3 pull requests need attention', 'report'],
    ['would merge', 'merge'],
    ['would rebase', 'rebase-pr'],
    ['would warn', 'close-stale'],
    ['would delete', 'prune-branches'],
    ['would restore', 'recover-branch', 'gone'],
    ['would remove', 'prune-worktrees'],
  ])
    expect(await fleet(...argv)).toMatchObject({ stdout: has(line), stderr: '' });
  expect(world.mutationsSent()).toHaveLength(sent);
  expect(api.bare.refs()).toEqual(refs);
});

test.each([
  ['github.localhost', 'api.github.localhost/graphql'],
  ['git.example.test', 'git.example.test/api/graphql'],
])('on %s, --apply does each chore and leaves the clones alone', async (host, url) => {
  const { fleet, world, api, addChores, changes } = await makeRealFleet(host);
  const { ready, behind } = addChores();
  for (const [status, ...argv] of [
    ['0', 'merge'],
    ['0', 'rebase-pr'],
    ['2', 'close-stale'],
    ['0', 'prune-branches'],
    ['0', 'recover-branch', 'finished'],
  ])
    expect(await fleet(...argv, '--apply')).toMatchObject({ status: Number(status), stderr: '' });
  expect(changes()).toEqual([
    'mergePullRequest',
    'updateRefs',
    'addComment',
    'updateRefs',
    'createRef',
  ]);
  expect(api.bare.git(['rev-parse', `${behind.branch}^`])).toBe(ready.mergeCommit);
  expect(new Set(world.requests.map((one: { url: string }) => one.url))).toEqual(new Set([url]));
  api.checks.set(ready.mergeCommit, { deploy: 'FAILURE' });
  expect((await fleet('report')).stdout).toContain('checks failed (deploy)');
});

test('prune-worktrees --apply removes the finished worktree and its branch, and nothing else', async () => {
  const { start, clone, addChores, addWorktree, fingerprint, api, world } = await makeRealFleet();
  const { worktree } = addChores();
  api.merge(api.addPull({ branch: 'edited', age: 40 }), { age: 30 });
  writeFiles(addWorktree('edited', 'api-edited'), { 'README.md': 'unsaved' });
  writeFiles(clone, { 'notes.txt': 'untracked' });
  // git rewrites these two files when it deletes a branch, and a folder's time changes with its entries.
  const GONE = /^api-topic|worktrees\/api-topic|heads\/finished |\.git\/(?:config|packed-refs) | $/;
  const rest = () => [
    fingerprint().filter((line) => !GONE.test(line)),
    git(clone, 'config', '--local', '--list'),
  ];
  const before = rest();
  expect(await start('prune-worktrees', '--apply').ended).toMatchObject({ status: 0, stderr: '' });
  expect(existsSync(worktree)).toBe(false);
  expect(git(clone, 'branch', '--format=%(refname:short)').trim().split('\n')).toEqual([
    'edited',
    'main',
  ]);
  expect(rest()).toEqual(before);
  expect(world.mutationsSent()).toEqual([]);
});

test('report sees 1,200 pull requests in 150 repositories in under 40 calls', async () => {
  const { fleet, world, list } = await makeRealFleet();
  const slugs = Array.from({ length: 150 }, (_, index) => `acme/service-${index}`);
  // The first needs three pages, and a quarter are of unknown mergeability at the first look.
  const countIn = (index: number) => (index === 0 ? 206 : index <= 100 ? 7 : 6);
  slugs.forEach((slug, index) =>
    world.addRepository(slug).addPulls(
      Array.from({ length: countIn(index) }, (_, n) => ({
        mergeState: 'CLEAN',
        unknownFor: Number(n % 4 === 3),
      })),
    ),
  );
  list(...slugs);
  const { status, stdout } = await fleet('report', '--json');
  const { pull_requests: pulls, skipped } = JSON.parse(stdout);
  expect([status, skipped]).toEqual([2, []]);
  expect(new Set(pulls.map(({ url }: { url: string }) => url)).size).toBe(1200);
  expect(pulls.filter(({ mergeable }: { mergeable: string }) => mergeable !== 'CLEAN')).toEqual([]);
  expect(world.requests.length).toBeLessThan(40);
});

test.each(['rate_limit', 'secondary_limit'])(
  'a %s is waited out, and the merge lands once',
  async (fault) => {
    const { fleet, world, api, changes } = await makeRealFleet();
    api.addPull(READY);
    world.inject({ when: /mergePullRequest/, fault, seconds: 3 });
    expect(await fleet('merge', '--apply')).toMatchObject({
      status: 0,
      stderr: has("for GitHub's rate limit"),
    });
    const limited = world.requests.indexOf(world.mutationsSent()[0]);
    expect(world.requests[limited + 1].at - world.requests[limited].at).toBeGreaterThanOrEqual(
      2900,
    );
    expect(changes()).toEqual(['mergePullRequest', 'updateRefs']);
  },
);

test('an error inside a 200, at which gh exits 1, skips only its own pull request', async () => {
  const { fleet, world, api } = await makeRealFleet();
  const [first, second] = api.addPulls([READY, READY]);
  const of = ({ id }: { id: string }) => id === first.id;
  world.inject({ when: /reviewThreads/, fault: 'partial', field: 'reviewThreads', of });
  expect(await fleet('merge', '--apply')).toMatchObject({
    status: 3,
    stderr: has('skipped acme/api#1'),
  });
  expect([first.state, second.state]).toEqual(['OPEN', 'MERGED']);
});

const SIGN_IN =
  'run "gh auth login", or set GH_TOKEN where no keyring can be reached, as under cron';

test.each([
  ['missing', 'gh is not on PATH', 'install the GitHub CLI (gh), and run "gh auth login"'],
  ['signed out', 'gh is not signed in', SIGN_IN],
  ['holding a revoked token', 'gh is not signed in', SIGN_IN],
])('a gh that is %s gets a one-line fix', async (state, problem, fix) => {
  const { fleet, env } = await makeRealFleet();
  if (state === 'missing') env.PATH = makeFolder();
  else if (state === 'signed out') env.GH_TOKEN = env.GH_ENTERPRISE_TOKEN = undefined;
  else env.GH_TOKEN = env.GH_ENTERPRISE_TOKEN = 'revoked';
  for (const argv of [
    ['merge', '--apply'],
    ['init', '--org', 'acme'],
  ]) {
    const { status, stderr } = await fleet(...argv);
    expect([status, ...stderr.trimEnd().split('\n')]).toEqual([1, has(problem), `hint: ${fix}`]);
  }
});

test('titles and branch names are only ever data', async () => {
  const { fleet, world, api, home, read } = await makeRealFleet();
  const title = '"}) { x } \u001B[2J\u202E\n# heading [link](x) <img> $(touch marker)';
  const names = [
    '--upload-pack=touch${IFS}marker',
    '$(touch${IFS}marker)`id`;"\'',
    '-d/é/{owner}#%2e',
  ];
  const [merged, behind, conflicting] = api.addPulls([
    { ...READY, title, branch: names[0] },
    { title, branch: names[1], mergeState: 'BEHIND', age: 100 },
    { title, branch: names[2], files: { 'README.md': 'ours\n' } },
  ]);
  api.push('main', { 'README.md': 'theirs\n' });
  const outputs = [];
  for (const command of ['report', 'close-stale', 'merge', 'rebase-pr']) {
    const { stdout, stderr } = await fleet(command, ...(command === 'report' ? [] : ['--apply']));
    const summary = read(`latest-${command}/summary.md`);
    expect(summary).not.toMatch(/^# heading|(?<!\\)\[link|(?<!\\)<img/m);
    outputs.push(stdout, stderr, summary);
  }
  for (const text of ['\u001B', '\u202E', '\n# heading'])
    expect(outputs.join('')).not.toContain(text);
  expect([merged.state, api.tip(merged.branch)]).toEqual(['MERGED', undefined]);
  expect(api.bare.git(['rev-parse', `refs/heads/${behind.branch}^`])).toBe(merged.mergeCommit);
  expect(api.tip(conflicting.branch)).toBe(conflicting.head.oid);
  expect(outputs.join('')).toContain('CONFLICT.md');
  expect((await fleet('recover-branch', '--apply', '--', merged.branch)).status).toBe(0);
  expect(api.tip(merged.branch)).toBe(merged.head.oid);
  for (const { query } of world.requests) expect(query).not.toMatch(/marker|heading|é/);
  expect(
    readdirSync(home, { recursive: true, encoding: 'utf8' }).filter((name) =>
      /(?:^|\/)marker$/.test(name),
    ),
  ).toEqual([]);
});

test("the real gh downloads a check's coloured log", async () => {
  const { env, world, api } = await makeRealFleet();
  const programs = openPrograms({ gh: 'install gh' }, env);
  const github = openGitHub({
    transport: ghTransport(programs, env, world.host),
    download: ghDownload(programs, env, world.host),
  });
  const log = '\u001b[31m1 test failed\u001b[0m\n';
  const pull = api.addPull({ checkRuns: [{ name: 'test', conclusion: 'FAILURE', log }] });
  expect((await github.checkLogs('acme/api', pull.id)).value).toEqual([
    { name: 'test', log: { ok: true, value: '1 test failed' } },
  ]);
});
