import { git, makeFolder, writeFiles } from '@codegenie/testing';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeHosted, READY } from './hosted';

const has = (text: string) => expect.stringContaining(text);

test('each command prints its plan, and changes nothing without --apply', async () => {
  const { fleet, world, api, addChores } = await makeHosted();
  addChores();
  const refs = api.bare.refs();
  for (const [command, status, line] of [
    ['report', 2, /^behind +https:\S+\/pull\/2 +me +Behind$/m],
    ['merge', 0, /^would merge +acme\/api#1 /m],
    ['rebase-pr', 0, /^would rebase +acme\/api#2 /m],
    ['close-stale', 2, /^would warn +acme\/api#3 /m],
    ['prune-branches', 0, /^would delete +acme\/api finished /m],
    ['prune-worktrees', 0, /^would remove +acme\/api finished in ~\/code\/api-topic /m],
  ] as const)
    expect(await fleet(command)).toEqual({
      status,
      stdout: expect.stringMatching(line),
      stderr: '',
    });
  expect(world.mutationsSent()).toEqual([]);
  expect(api.bare.refs()).toEqual(refs);
  expect((await fleet('show', 'report')).stdout).toContain(
    '/pull/2 main checks=SUCCESS review=NONE merge=BEHIND ATTENTION(behind) person:me Behind',
  );
});

test("merge approves and merges a listed bot's pull request, only when asked", async () => {
  const { fleet, api, policy, changes } = await makeHosted();
  const pull = api.addPull({ author: 'renovate[bot]', reviewDecision: 'REVIEW_REQUIRED' });
  const argv = ['merge', '--author', '@bots', '--apply'];
  expect(await fleet(...argv, '--approve')).toMatchObject({ status: 1, stderr: has('nobody') });
  policy('bots: [renovate]');
  expect(await fleet(...argv)).toMatchObject({ status: 0, stdout: has('nothing to do') });
  const { status, stdout } = await fleet(...argv, '--approve', '--json');
  expect([status, pull.state]).toEqual([0, 'MERGED']);
  expect(JSON.parse(stdout).plan).toMatchObject(
    ['approve', 'merge', 'delete'].map((verb) => ({ verb, result: 'done' })),
  );
  expect(changes()).toEqual(['addPullRequestReview', 'mergePullRequest', 'updateRefs']);
});

test.each([
  ['someone else', 'teammate'],
  ['the user, afterwards', 'me'],
])("the user's own approval does not outweigh changes that %s requested", async (_, author) => {
  const { fleet, api } = await makeHosted();
  const pull = api.addPull({ author: 'renovate[bot]', age: 9 });
  api.record(pull, 'PullRequestReview', { state: 'APPROVED', commit: pull.head.oid, age: 2 });
  expect((await fleet('merge', '--author', '*')).stdout).toContain('would merge');
  api.record(pull, 'PullRequestReview', { state: 'CHANGES_REQUESTED', author, age: 1 });
  expect((await fleet('merge', '--author', '*')).stdout).toContain('changes were requested');
});

test('a pruned branch can be listed and restored', async () => {
  const { fleet, api, addChores } = await makeHosted();
  const { oid } = addChores().finished.head;
  expect((await fleet('prune-branches', '--max-age', 'soon')).stderr).toContain('whole number');
  expect((await fleet('prune-branches', '--force-scan', '--apply')).status).toBe(0);
  expect(api.tip('finished')).toBeUndefined();
  expect((await fleet('recover-branch')).stdout).toMatch(/^deleted +acme\/api finished/);
  expect((await fleet('recover-branch', 'finished')).stdout).toContain('would restore');
  expect(api.tip('finished')).toBeUndefined();
  expect((await fleet('recover-branch', 'acme/api', 'finished', '--apply')).status).toBe(0);
  expect(api.tip('finished')).toBe(oid);
});

test('prune-worktrees keeps a worktree whose ignored folder holds a repository', async () => {
  const { fleet, clone, addChores } = await makeHosted();
  const { worktree } = addChores();
  writeFiles(clone, { '.git/info/exclude': 'node_modules/\n' });
  writeFiles(worktree, { 'node_modules/deps/fork/patch.txt': 'work' });
  expect((await fleet('prune-worktrees')).stdout).toContain('would remove');
  git(join(worktree, 'node_modules/deps/fork'), 'init', '-q');
  expect((await fleet('prune-worktrees', '--include-untracked', '--apply')).stdout).toContain(
    'the repository node_modules/deps/fork/ is inside it',
  );
});

test('a warning that a killed run was sending is not sent again for five minutes', async () => {
  const { fleet, api, state, changes } = await makeHosted();
  const pull = api.addPull({ age: 100 });
  const intent = (minutesAgo: number) => ({
    format_version: 1,
    time: new Date(Date.now() - minutesAgo * 60_000).toISOString(),
    run: 'killed',
    phase: 'intent',
    verb: 'warn',
    repository: 'acme/api',
    target: 'acme/api#1',
    commit: pull.head.oid,
  });
  writeFiles(state, { 'actions.log': `${JSON.stringify(intent(4))}\n` });
  for (let runs = 0; runs < 2; runs += 1)
    expect(await fleet('close-stale', '--apply')).toMatchObject({
      status: 3,
      stderr: has('may yet arrive'),
    });
  expect(changes()).toEqual([]);
  appendFileSync(join(state, 'actions.log'), `${JSON.stringify(intent(6))}\n`);
  expect((await fleet('close-stale', '--apply')).status).toBe(2);
  expect(changes()).toEqual(['addComment']);
});

test('a close that cannot be checked afterwards needs attention', async () => {
  const { fleet, api, world, policy } = await makeHosted();
  api.addPull({ age: 100 });
  policy('defaults: { stale_cooloff_days: 0 }');
  await fleet('close-stale', '--apply');
  await new Promise((resolve) => setTimeout(resolve, api.pulls[0].updatedAt - Date.now()));
  const after = () =>
    world.inject({ when: /timelineItems/, fault: 'partial', field: 'timelineItems' });
  world.inject({ when: /closePullRequest/, after });
  expect(await fleet('close-stale', '--apply')).toMatchObject({
    status: 2,
    stderr: has('it was closed, but could not be read again'),
  });
});

test('rules under a name that is not quite the listed one are not passed over in silence', async () => {
  const { fleet, api, policy, world } = await makeHosted();
  api.addPull(READY);
  for (const key of ['api', 'acme/*', 'acme/api.git', 'https://github.localhost/acme/api']) {
    policy(`repos: { '${key}': { merge_policy: never } }`);
    expect(await fleet('merge', '--apply')).toMatchObject({
      status: 1,
      stderr: has('write "acme/api"'),
    });
  }
  expect(world.requests).toEqual([]);
  policy('repos: { acme/apii: { merge_policy: never }, other/website: {} }');
  expect((await fleet('merge')).stderr).toMatch(
    /^warning: .*"acme\/apii".* did you mean "acme\/api"\?\n$/,
  );
});

test('rebase-pr refuses any other author, by flag or by filter', async () => {
  const { fleet, policy } = await makeHosted();
  policy('filters: { theirs: { author: teammate } }');
  for (const argv of [
    ['--author', 'teammate'],
    ['--filter', 'theirs'],
  ])
    expect(await fleet('rebase-pr', ...argv)).toMatchObject({
      status: 1,
      stderr: has('only to your own'),
    });
});

test('a missing gh gets a one-line fix, and raises no alert', async () => {
  const { fleet, env, state } = await makeHosted();
  env.PATH = makeFolder();
  expect(await fleet('report')).toMatchObject({ status: 1, stderr: has('install the GitHub CLI') });
  expect(existsSync(join(state, 'ATTENTION'))).toBe(false);
});

test('init --org adds what is neither archived nor listed, and waits out a rate limit', async () => {
  const { fleet, world, config } = await makeHosted();
  world.addRepository('acme/web');
  world.addRepository('acme/old', { isArchived: true });
  world.inject({ fault: 'secondary_limit', seconds: 1 });
  expect(await fleet('init', '--org', 'acme')).toEqual({
    status: 0,
    stdout: has('found 2 repositories, and added 1'),
    stderr: "warning: waiting 1 s for GitHub's rate limit\n",
  });
  expect(readFileSync(join(config, 'repos.txt'), 'utf8')).toBe('acme/api\nacme/web\n');
  expect(await fleet('init', '--org', 'nobody')).toMatchObject({
    status: 1,
    stderr: has('no repositories of "nobody"'),
  });
});

test('init counts a clone, its worktree and its name on GitHub as one repository', async () => {
  const { fleet, addChores, code } = await makeHosted();
  addChores();
  expect((await fleet('init', code, '--org', 'acme')).stdout).toContain('found 1 repository,');
});
