import { like, makeBench } from '@codegenie/fleet-testing';
import { closeStale, merge, report } from '../src';

const approved = { reviewDecision: 'APPROVED' };
const apply = { apply: true };

function reviewed(policy: string, reviews: object[]) {
  const bench = makeBench(`defaults: { ${policy} }\nbots: robot`);
  const pull = bench.api.addPull({ age: 30 });
  for (const review of reviews)
    bench.api.record(pull, 'PullRequestReview', {
      author: 'ann',
      state: 'APPROVED',
      commit: pull.head.oid,
      ...review,
    });
  return bench;
}

const objection = { state: 'CHANGES_REQUESTED' };

test.each([
  [[objection], 'keep #1: changes were requested'],
  [[{ ...objection, commit: '1'.repeat(40) }], 'changes were requested'],
  [[objection, { author: 'bob' }], 'changes were requested'],
  [[objection, { state: 'COMMENTED' }], 'changes were requested'],
  [[objection, {}], 'merge planned'],
  [[{ state: 'DISMISSED' }], 'merge planned'],
])('under ci-only, with every check suppressed, after %j: %s', async (reviews, line) => {
  const { run } = reviewed('merge_policy: ci-only', reviews);
  const skipChecks = ['pr.approved_per_policy', 'pr.age_threshold', 'pr.mergeable_state_clean'];
  expect((await run(merge, { skipChecks })).lines).toEqual([like(line)]);
});

test('the report sees requested changes where GitHub gives no decision', async () => {
  const { pull_requests: pulls } = await reviewed('', [objection]).run(report);
  expect(pulls).toMatchObject([{ review: null, need: 'changes requested' }]);
});

test.each([
  [false, {}, 'not approved'],
  [true, {}, 'merge planned #1: it is approved'],
  [true, { commit: '1'.repeat(40) }, 'not approved'],
  [true, { canPush: false }, 'not approved'],
  [true, { author: 'lint[bot]' }, 'not approved'],
  [true, { author: 'robot' }, 'not approved'],
])("count_colleague_approvals: %s, and a colleague's approval with %j", async (on, how, line) => {
  const { run } = reviewed(`count_colleague_approvals: ${on}`, [how]);
  expect((await run(merge)).lines).toEqual([like(line)]);
});

test('labels and title words hold a pull request, as whole words in any spelling', async () => {
  const { api, run } = makeBench("repos:\n  acme/api: { hold_labels: [frozen, '🚧'] }");
  const held = [
    { title: 'WIP: DO NOT MERGE' },
    { title: '[wip] tidy up' },
    { title: 'Don’t merge yet' },
    { labels: ['bug', 'do-not-merge/hold'] },
    { labels: ['Status: Blocked'] },
    { labels: ['DoNotMerge'] },
    { labels: ['frozen'] },
    { labels: ['🚧'] },
  ];
  const free = [{ title: 'Swipe to hold a blocked card' }, { labels: ['threshold', 'unblocked'] }];
  api.addPulls([...held, ...free].map((pull) => ({ ...approved, ...pull, age: 100 })));
  const isHeld = ({ lines }) => lines.map((line: string) => line.includes('it is held by'));
  const expected = [...held.map(() => true), false, false];
  expect(isHeld(await run(merge))).toEqual(expected);
  expect(isHeld(await run(closeStale))).toEqual(expected);
  const needs = (await run(report)).pull_requests.map(({ need }) => need);
  expect(needs).toEqual(['ready', 'ready', ...held.map(() => 'on hold')]);
});

test('the defaults replace the usual holds', async () => {
  const { api, run } = makeBench('defaults: { hold_title_words: [] }');
  api.addPull({ ...approved, title: 'Add a WIP limit' });
  expect((await run(merge)).lines).toEqual([like('merge planned')]);
});

test('a label that comes after the plan was made stops the merge', async () => {
  const { world, api, run } = makeBench();
  const pull = api.addPull(approved);
  world.inject({ when: /timelineItems/, after: () => pull.labels.push('hold') });
  expect((await run(merge, apply)).lines).toEqual([like('merge refused #1: it is held')]);
});

test('a pull request that GitHub refuses does not block the next', async () => {
  const { api, run } = makeBench();
  api.addPulls([{ ...approved, isStacked: true }, approved, approved]);
  expect(await run(merge, apply)).toMatchObject({
    exitCode: 2,
    lines: [
      like(/merge failed #1: .* stack/),
      like('merge done #2'),
      like('delete done'),
      'defer #3: #2 goes first',
    ],
  });
});

test.each([
  [{ mergeMethods: ['SQUASH', 'MERGE'] }, 'SQUASH'],
  [{ rules: [{ branches: /main/, type: 'REQUIRED_SIGNATURES' }] }, 'SQUASH'],
  [
    { rules: [{ branches: /main/, type: 'PULL_REQUEST', allowedMergeMethods: ['MERGE'] }] },
    'MERGE',
  ],
])('with %j it merges by %s', async (settings, mergeMethod) => {
  const { world, api, run } = makeBench();
  Object.assign(api, settings).addPull(approved);
  expect((await run(merge, apply)).lines[0]).toMatch(/merge done .* rebase is not allowed/);
  expect(world.changes[0]).toMatchObject({ mergeMethod });
});

test('a merge queue is used only when asked for, and what it threw out waits for a push', async () => {
  const { world, api, run, setPolicy, wait } = makeBench();
  api.hasMergeQueue = true;
  const [first, second] = api.addPulls([approved, approved]);
  expect((await run(merge, apply)).lines[0]).toMatch('use_merge_queue is off');
  setPolicy('defaults: { use_merge_queue: true }');
  world.inject({ when: /enqueuePullRequest/, fault: 'lost_reply' });
  expect((await run(merge, apply)).lines).toEqual([
    like('enqueue done #1'),
    like('enqueue done #2'),
  ]);
  expect([api.queue, world.mutationsSent().length]).toEqual([[first, second], 2]);
  await wait(0.1);
  api.queue = [first];
  api.record(second, 'RemovedFromMergeQueueEvent');
  expect((await run(merge, apply)).lines).toEqual([
    'keep #1: it is in the merge queue',
    like('keep #2: it was removed from the merge queue'),
  ]);
  api.push(second.branch);
  api.checks.set(api.merge(first).mergeCommit, { test: 'FAILURE' });
  expect((await run(merge, apply)).lines).toEqual([like('enqueue done #2')]);
  expect((await run(report)).merged).toMatchObject([{ name: 'acme/api#1', checks: 'failed' }]);
});

test('an App may write, and its own pull requests are "@me"', async () => {
  const { world, api, run } = makeBench();
  world.viewer = 'upkeep[bot]';
  api.addPulls([{ ...approved, author: 'upkeep' }, approved]);
  expect((await run(merge, apply)).lines[0]).toMatch('merge done #2');
});

test('Copilot is known by the name that GitHub shows', async () => {
  const { api, run } = makeBench();
  api.addPull({ ...approved, author: 'copilot-swe-agent[bot]' });
  expect((await run(merge, { author: ['Copilot'] })).lines).toEqual([like('merge planned')]);
});

test('a cancelled run that a passing one superseded is no failure', async () => {
  const { api, run } = makeBench();
  const cancelled = { name: 'test', conclusion: 'CANCELLED' };
  const passed = { name: 'test', conclusion: 'SUCCESS' };
  api.addPulls(
    [
      [passed, cancelled],
      [cancelled, { ...passed, workflow: 'docs' }],
      [cancelled, { ...passed, conclusion: 'SKIPPED' }],
      [cancelled, passed],
    ].map((runs) => ({ ...approved, checkRuns: runs.map((one) => ({ ...one })) })),
  );
  const verbs = (await run(merge)).lines.map((line: string) => line.split(' ')[0]);
  expect(verbs).toEqual(['keep', 'keep', 'keep', 'merge']);
});

test('a token that may not read checks can still report and warn, and merges nothing', async () => {
  const { world, api, run } = makeBench();
  world.forbidden = ['statusCheckRollup', 'checkSuites'];
  api.addPull({ ...approved, age: 100 });
  expect((await run(report)).pull_requests).toMatchObject([{ need: 'checks not readable' }]);
  expect((await run(merge, apply)).lines).toEqual(['keep #1: your token may not read its checks']);
  expect((await run(closeStale, apply)).lines).toEqual([like('warn done')]);
});

test('one repository that always gives 502 is skipped, and the rest are reported', async () => {
  const { world, api, run } = makeBench();
  api.addPull();
  world.addRepository('acme/huge').addPull();
  world.inject({ about: /huge/, fault: 'bad_gateway', times: Infinity });
  expect(await run(report)).toMatchObject({
    pull_requests: [{ name: 'acme/api#1' }],
    skipped: [{ reason: like('502') }],
  });
});
