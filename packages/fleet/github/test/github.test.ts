import { createSimulator } from '@codegenie/github-simulator';
import { makeFolder } from '@codegenie/testing';
import { only, openGitHub } from '../src';

function simulated() {
  const world = createSimulator(makeFolder());
  const pauses: number[] = [];
  const github = openGitHub({ ...world, onPause: (seconds) => pauses.push(seconds) });
  return { world, github, pauses, api: world.addRepository('acme/api') };
}

const valueOf = (known) => (expect(known.problem).toBeUndefined(), known.value);

test('pages every open pull request, and one bad repository spoils only itself', async () => {
  const { world, github, api } = simulated();
  api.addPulls(Array(230).fill({ author: 'renovate[bot]' }));
  world.addRepository('acme/empty', { files: null, permission: 'READ' });
  const [found, missing, empty] = await github.repositories([
    'acme/api',
    'acme/") { id } x: viewer',
    'acme/empty',
  ]);
  expect(valueOf(found).openPulls.map((pull) => pull.number)).toEqual(
    api.pulls.map((pull) => pull.number),
  );
  expect(valueOf(found).openPulls[0].author).toEqual({ login: 'renovate', isApp: true });
  expect(missing).toMatchObject({
    problem: expect.stringContaining('Could not resolve to a Repository'),
  });
  expect(valueOf(empty)).toMatchObject({ defaultBranch: undefined, canWrite: false });
  expect(world.requests.map(({ query }) => query.includes('acme'))).toEqual([false, false, false]);
});

test('threads are read past the first page, and too many are no answer at all', async () => {
  const { github, api } = simulated();
  const resolved = (count: number) => Array(count).fill({ by: ['other'], isResolved: true });
  const pulls = api.addPulls([
    { threads: [...resolved(120), { by: ['other', null] }, { by: Array(21).fill('other') }] },
    { threads: resolved(1001) },
  ]);
  const [long, endless] = await github.pulls(pulls.map(({ id }) => id));
  expect(valueOf(long).openThreads.map(({ voices }) => voices)).toEqual([
    [{ login: 'other', isApp: false }, null],
    undefined,
  ]);
  expect(endless).toEqual({ ok: false, problem: 'it has more review threads than are read' });
});

test('an old commit that was pushed today counts from today, and mergeability is asked for again', async () => {
  const { world, github, api } = simulated();
  const pulls = api.addPulls([
    { age: 30, unknownFor: 2 },
    { unknownFor: 9, checks: null },
  ]);
  api.push('topic-1', undefined, { date: 1e12 });
  const [late, never] = (await github.pulls(pulls.map(({ id }) => id))).map(valueOf);
  expect(world.now() - late.pushedAt).toBeLessThan(3_600_000);
  expect([late.mergeStateStatus, never.mergeStateStatus, never.checks]).toEqual([
    'CLEAN',
    'UNKNOWN',
    null,
  ]);
});

test('an error inside a 200 is an error for its subject', async () => {
  const { world, github, api } = simulated();
  const pulls = api.addPulls([{ checks: 'FAILURE' }, {}]);
  world.inject({
    fault: 'partial',
    field: 'statusCheckRollup',
    of: ({ oid }) => oid === pulls[0].head.oid,
  });
  expect((await github.pulls(pulls.map(({ id }) => id))).map(({ ok }) => ok)).toEqual([
    false,
    true,
  ]);
});

test.each([
  [{ fault: 'secondary_limit', seconds: 7 }, [7]],
  [{ fault: 'secondary_limit', times: 3 }, [60, 120, 240]],
  [{ fault: 'rate_limit', seconds: 900 }, [expect.closeTo(900, -1)]],
])('waits out %j', async (injection, waits) => {
  const { world, github, pauses } = simulated();
  world.inject(injection);
  expect(await github.viewer()).toEqual({ ok: true, value: 'me' });
  expect(pauses).toEqual(waits);
  expect(world.requests.at(-1).at - world.requests[0].at).toBeGreaterThan(
    1000 * (pauses.reduce((a, b) => a + b) - 1),
  );
});

test('a batch that keeps timing out is halved, and a GitHub that is down is an error', async () => {
  const { world, github } = simulated();
  world.inject({ when: /s2:/, fault: 'bad_gateway', times: Infinity });
  expect((await github.repositories(Array(7).fill('acme/api'))).map(({ ok }) => ok)).toEqual(
    Array(7).fill(true),
  );
  world.inject({ fault: 'bad_gateway', times: 6 });
  await expect(github.repositories(['acme/api', 'acme/api'])).rejects.toThrow(
    'GitHub answered 502',
  );
  world.inject({ fault: 'secondary_limit', times: 5 });
  await expect(github.viewer()).rejects.toThrow('keeps limiting');
});

test('changes are pinned, spaced out, and never sent twice', async () => {
  const { world, github, api } = simulated();
  const pull = api.addPull();
  const repositoryId = api.id;
  const pullId = pull.id;
  const judged = pull.head.oid;
  const branch = pull.branch;
  const pushed = api.push(branch);
  world.inject({ when: /addComment/, fault: 'lost_reply' });
  world.inject({ when: /closePull/, fault: 'secondary_limit', seconds: 1 });
  const changes = [
    [{ kind: 'merge', pullId, commit: judged, method: 'squash' }, 'refused'],
    [{ kind: 'delete_branch', repositoryId, branch, commit: judged }, 'refused'],
    [{ kind: 'create_branch', repositoryId, branch, commit: judged }, 'refused'],
    [{ kind: 'approve', pullId, commit: pushed }, 'refused'],
    [{ kind: 'comment', pullId, body: 'hello' }, 'lost'],
    [{ kind: 'close', pullId }, 'limited'],
    [{ kind: 'close', pullId }, 'done'],
    [{ kind: 'reopen', pullId }, 'done'],
    [{ kind: 'edit_pull', pullId, title: 'New', body: '' }, 'done'],
    [{ kind: 'merge', pullId, commit: pushed, method: 'squash' }, 'done'],
    [{ kind: 'delete_branch', repositoryId, branch, commit: pushed }, 'done'],
    [{ kind: 'create_branch', repositoryId, branch: 'again', commit: judged }, 'done'],
    [
      { kind: 'open_pull', repositoryId, branch: 'again', base: 'main', title: 'Again', body: '' },
      'done',
    ],
  ] as const;
  for (const [change, kind] of changes)
    expect([change, (await github.change(change)).kind]).toEqual([change, kind]);
  const gaps = world.requests
    .slice(1)
    .map(({ at }, index: number) => at - world.requests[index].at);
  expect([world.requests.length, Math.min(...gaps) >= 1000]).toEqual([changes.length, true]);
  expect(valueOf(only(await github.timelines([pullId])))).toMatchObject([
    { kind: 'comment', isOurs: true, body: 'hello' },
    { kind: 'reopened' },
  ]);
});

test('branches come with their protection and their pull requests', async () => {
  const { github, api } = simulated();
  const [merged, closed] = api.addPulls([{}, {}]);
  api.addPulls([{ branch: 'topic-1', isFork: true }]);
  api.merge(merged, { method: 'MERGE' });
  api.close(closed);
  api.protectedBranches = ['main'];
  expect(valueOf(only(await github.branches(['acme/api'])))).toMatchObject([
    { name: 'main', isProtected: true, pulls: [] },
    { name: 'topic-1', isProtected: false, pulls: [{ state: 'MERGED' }] },
    { name: 'topic-2', pulls: [{ state: 'CLOSED' }] },
  ]);
  expect((await github.mergedTips('acme/api', ['topic-1', 'topic-2'])).map(valueOf)).toEqual([
    merged.head.oid,
    null,
  ]);
  expect(valueOf(await github.branch('acme/api', 'none'))).toBeNull();
  expect(
    valueOf(only(await github.pullsFrom([{ slug: 'acme/api', branch: 'topic-1' }]))),
  ).toMatchObject([{ isCrossRepository: false }, { isCrossRepository: true }]);
});

test.each([
  [{}, 'none'],
  [{ a: 'SUCCESS', b: 'SKIPPED' }, 'passed'],
  [{ a: 'SUCCESS', b: null }, 'pending'],
  [{ a: null, b: 'TIMED_OUT' }, 'failed'],
])('a merge commit with the checks %j has %s', async (runs, checks) => {
  const { github, api } = simulated();
  const pull = api.merge(api.addPull());
  api.checks.set(pull.mergeCommit, runs);
  expect(valueOf(only(await github.landings([pull.id])))).toMatchObject({
    commit: pull.mergeCommit,
    checks,
  });
});

test("lists an organisation's members and live repositories", async () => {
  const { world, github } = simulated();
  world.members.acme = Array.from({ length: 150 }, (_, index) => `member${index}`);
  world.addRepository('acme/old', { isArchived: true });
  expect(valueOf(await github.members('acme'))).toEqual(world.members.acme);
  expect(valueOf(await github.ownedBy('acme'))).toEqual(['acme/api']);
  expect((await github.ownedBy('nobody')).ok).toBe(false);
});

test.each([
  ['{ viewer { logn } }', 'Cannot query field'],
  [
    '{ repository(owner: "acme", name: "api") { pullRequests { totalCount } } }',
    '`first` or `last`',
  ],
  [
    '{ repository(owner: "acme", name: "api") { pullRequests(first: 101) { totalCount } } }',
    '1 to 100',
  ],
  [
    '{ viewer { repositories(first: 100) { nodes { issues(first: 100) { nodes { comments(first: 100) { totalCount } } } } } } }',
    '500,000',
  ],
])('the simulator refuses %s', async (query, message) => {
  expect((await simulated().world.transport({ query })).body).toContain(message);
});

test('a discussion has the description, the failed checks and the open threads', async () => {
  const { github, api } = simulated();
  const pull = api.addPull({
    body: 'Why',
    checks: 'FAILURE',
    threads: [
      { by: ['other'], body: 'Rename it' },
      { by: ['me'], isResolved: true },
    ],
  });
  expect(valueOf(await github.discussion(pull.id))).toEqual({
    description: 'Why',
    failed_checks: ['test'],
    unresolved_threads: [{ file: 'README.md', comments: ['other: Rename it'] }],
  });
});

test('a batch past the resource limit is split, and the size that worked is remembered', async () => {
  const { world, github, api } = simulated();
  const ids = api.addPulls(Array(50).fill({ mergeState: 'CLEAN' })).map(({ id }) => id);
  world.inject({ capacity: 30, times: Infinity });
  expect((await github.pulls(ids)).filter(({ ok }) => ok)).toHaveLength(50);
  const before = world.requests.length;
  await github.pulls(ids);
  const sizes = world.requests.slice(before).map(({ query }) => query.match(/\bs\d+:/g).length);
  expect(sizes).toEqual([25, 25]);
});

test('labels and reviewers are found by name, and added to those that are there', async () => {
  const { world, github, api } = simulated();
  Object.assign(world, { users: ['ann'], teams: ['acme/web'] });
  const pull = api.addPull({ labels: ['old'], reviewers: ['bob'] });
  await github.change({ kind: 'create_label', repositoryId: api.id, name: 'Deps' });
  const [found, missing] = (await github.labelIds('acme/api', ['deps', 'none'])).map(valueOf);
  const [user, team, ...unknown] = await github.reviewers(['@ann', 'acme/web', 'acme/no', 'no']);
  await github.change({ kind: 'add_labels', pullId: pull.id, labelIds: [found] });
  await github.change({
    kind: 'request_reviews',
    pullId: pull.id,
    userIds: [valueOf(user).id],
    teamIds: [valueOf(team).id],
  });
  expect([missing, unknown.map(({ ok }) => ok), pull.labels, pull.reviewers]).toEqual([
    null,
    [false, false],
    ['old', 'Deps'],
    ['bob', 'ann', 'acme/web'],
  ]);
});

test("a failed check's log ends at its last error, without colour, times or credentials", async () => {
  const { github, api } = simulated();
  const log = [
    ...Array(200).fill('noise'),
    '\u001b[31mcloning https://me:hunter2hunter2@example.test/x\u001b[0m',
    '##[error]exit code 1',
    'cleaning up',
  ].map((line) => `2026-01-05T10:00:00.1234567Z ${line}\r\n`);
  const pull = api.addPull({
    checkRuns: [
      { name: 'expired', conclusion: 'CANCELLED' },
      { name: 'test', conclusion: 'FAILURE', log: log.join('') },
      { name: 'lint', conclusion: 'SUCCESS', log: 'fine' },
      { name: 'scan', conclusion: 'FAILURE', app: 'other', summary: '2 findings' },
    ],
  });
  const [tested, ...rest] = valueOf(await github.checkLogs('acme/api', pull.id));
  expect(tested.log.value).toMatch(/^(?:noise\n){78}cloning https:\S+\n##\[error\]exit code 1$/);
  expect(tested.log.value).not.toContain('hunter2');
  expect(rest).toEqual([
    { name: 'scan', log: { ok: true, value: '2 findings' } },
    { name: 'expired', log: { ok: false, problem: 'its log has expired' } },
  ]);
});
