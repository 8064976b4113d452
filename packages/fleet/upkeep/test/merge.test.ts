import { like, makeBench } from '@codegenie/fleet-testing';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transpile } from 'typescript';
import { merge, report } from '../src';

const approved = { reviewDecision: 'APPROVED' };
const CI_ONLY = 'merge_policy: ci-only';
const thread = (by: string[], more = {}) => ({ ...approved, threads: [{ by, ...more }] });

test.each([
  ['', approved, 'merge planned #1: it is approved'],
  ['', { age: 30 }, 'keep #1: it is not approved'],
  ['', { ...approved, isDraft: true }, 'it is a draft'],
  ['', { ...approved, checks: null }, 'it has no checks'],
  ['', { ...approved, checks: 'PENDING' }, 'its checks have not passed'],
  ['', { ...approved, mergeState: 'BEHIND' }, 'it is behind its base'],
  ['merge_policy: never', approved, 'the policy is never'],
  [CI_ONLY, { age: 6 }, 'merge planned'],
  [CI_ONLY, {}, 'it waits until'],
  [CI_ONLY, { committedAt: 1e12, createdAt: 1e12 }, 'it waits until'],
  [CI_ONLY, approved, 'merge planned'],
  [`${CI_ONLY}, extra_checks: pr.head_on_origin`, { age: 6, isFork: true }, 'it is from a fork'],
  ['', thread(['other'], { isResolved: true }), 'merge planned'],
  ['', thread(['other', 'me'], { isOutdated: true }), '1 thread blocks it'],
  ['unresolved_burden: other', thread(['other', 'me']), 'merge planned'],
  ['unresolved_burden: other', thread(['other', 'me', 'other']), '1 thread blocks it'],
  ['unresolved_burden: other', thread(['me']), '1 thread blocks it'],
  ['unresolved_burden: either', thread(['other', 'me']), '1 thread blocks it'],
  ['unresolved_burden: either', thread(['other', 'me'], { isOutdated: true }), 'merge planned'],
  ['', thread(['lint[bot]']), '1 thread blocks it'],
  ['bot_threads_block: false', thread(['lint[bot]', 'me']), 'merge planned'],
  ['bot_threads_block: false', thread(['lint[bot]', 'other']), '1 thread blocks it'],
  ['bot_threads_block: false', thread(['other']), '1 thread blocks it'],
  ['bot_threads_block: false', thread(Array(21).fill('lint[bot]')), '1 thread blocks it'],
])('with {%s}, %j: %s', async (policy, pull, line) => {
  const { api, run } = makeBench(`defaults: { ${policy} }`);
  api.addPull(pull);
  expect(await run(merge)).toMatchObject({ exitCode: 0, lines: [like(line)] });
});

test.each([
  [['ConvertToDraftEvent', 'ReadyForReviewEvent'], 'it waits until'],
  [['HeadRefForcePushedEvent'], 'it waits until'],
  [['ConvertToDraftEvent'], 'it is a draft, or'],
  [['PullRequestReview'], 'changes were requested'],
])('after %j an aged pull request: %s', async (types, line) => {
  const { api, run } = makeBench(`defaults: { ${CI_ONLY} }`);
  const pull = api.addPull({ age: 30 });
  for (const type of types) api.record(pull, type, { state: 'CHANGES_REQUESTED' });
  expect((await run(merge)).lines).toEqual([like(line)]);
});

test('business days are local, and keep the time of day across a change of the clocks', () => {
  // A process's time zone is fixed when it starts.
  const code = transpile(readFileSync(join(__dirname, '../../upkeep-kit/src/time.ts'), 'utf8'));
  const inZone = (TZ: string, start: string, days: number) => {
    const script = `${code}; new Date(addBusinessDays(Date.parse('${start}'), ${days})).toISOString()`;
    return String(execFileSync(process.execPath, ['-p', script], { env: { TZ } })).trim();
  };
  expect(inZone('UTC', '2026-03-07T17:00Z', 1)).toBe('2026-03-09T17:00:00.000Z');
  expect(inZone('UTC', '2026-03-07T17:00Z', 0)).toBe('2026-03-07T17:00:00.000Z');
  // Thursday evening in UTC is Friday morning there.
  expect(inZone('Pacific/Auckland', '2026-03-05T20:00Z', 1)).toBe('2026-03-08T20:00:00.000Z');
  expect(inZone('America/New_York', '2026-03-06T17:00Z', 1)).toBe('2026-03-09T16:00:00.000Z');
});

test('merges one in each repository, logs it before and after, and deletes its branch', async () => {
  const { world, api, run, journal } = makeBench('defaults: { merge_method: squash }');
  const [first] = api.addPulls([approved, approved, { ...approved, author: 'other' }]);
  world.addRepository('acme/web').addPull({ ...approved, isFork: true });
  expect(await run(merge, { apply: true })).toMatchObject({
    exitCode: 0,
    lines: [
      like('merge done #1'),
      like('delete done topic-1'),
      'defer #2: #1 goes first',
      like('merge done acme/web#1'),
    ],
  });
  expect(world.changes[0]).toMatchObject({
    expectedHeadOid: first.head.oid,
    mergeMethod: 'SQUASH',
  });
  expect([api.read('main', 'change-1.txt'), api.tip('topic-1')]).toEqual(['1', undefined]);
  expect(
    journal()
      .slice(0, 4)
      .map(({ verb, phase }) => `${verb} ${phase}`),
  ).toEqual(['merge intent', 'merge done', 'delete intent', 'delete done']);
});

test('a merged branch that another pull request is based on stays', async () => {
  const { api, run } = makeBench();
  api.addPull(approved);
  const stacked = api.addPull({ base: 'topic-1', author: 'other' });
  expect((await run(merge, { apply: true })).lines[1]).toBe('keep topic-1: #2 is open and uses it');
  expect(stacked.state).toBe('OPEN');
});

test('a push between the judgement and the merge refuses it', async () => {
  const { world, api, run } = makeBench();
  const pull = api.addPull(approved);
  world.inject({ when: /mergePullRequest/, before: () => api.push(pull.branch) });
  expect(await run(merge, { apply: true })).toMatchObject({
    exitCode: 3,
    lines: ['merge refused #1: it was pushed to after it was judged'],
  });
  expect([pull.state, world.mutationsSent().length]).toEqual(['OPEN', 1]);
});

test('a thread opened after the plan was made stops the merge', async () => {
  const { world, api, run } = makeBench();
  const pull = api.addPull(approved);
  world.inject({ when: /timelineItems/, after: () => pull.threads.push({ by: ['other'] }) });
  expect((await run(merge, { apply: true })).lines).toEqual([
    'merge refused #1: 1 thread blocks it',
  ]);
  expect(world.mutationsSent()).toEqual([]);
});

test.each([
  ['lost_reply', 1, 1, 'merge done'],
  ['bad_gateway', 1, 2, 'merge done'],
  ['secondary_limit', 1, 2, 'merge done'],
  ['bad_gateway', 9, 3, 'merge failed'],
])('%s × %i: it reads again before each of %i tries', async (fault, times, sends, line) => {
  const { world, api, run } = makeBench();
  api.addPull(approved);
  world.inject({ when: /mergePullRequest/, fault, times });
  expect((await run(merge, { apply: true })).lines[0]).toContain(line);
  const order = world.requests
    .map(({ query }) => (query.includes('mergePullRequest') ? 'M' : '.'))
    .join('');
  expect([order.split('M').length - 1, order.includes('MM')]).toEqual([sends, false]);
});

test('incomplete facts skip, and no suppressed check merges a draft or against "never"', async () => {
  const { world, api, run } = makeBench('repos:\n  acme/web: { merge_policy: never }');
  api.addPulls([{ ...approved, unknownFor: 9 }, approved, { isDraft: true }]);
  world.addRepository('acme/web').addPull();
  world.addRepository('acme/old', { isArchived: true }).addPull(approved);
  world.addRepository('acme/queued', { hasMergeQueue: true }).addPull(approved);
  world.inject({
    when: /reviewThreads/,
    fault: 'partial',
    field: 'reviewThreads',
    of: ({ number }) => number === 2,
  });
  const result = await run(merge, {
    apply: true,
    skipChecks: ['pr.approved_per_policy', 'pr.age_threshold'],
  });
  expect(result.skipped.map(({ reason }) => reason)).toEqual([
    like('archived'),
    like('not accessible'),
    like('not worked out'),
  ]);
  expect([result.exitCode, world.mutationsSent()]).toEqual([3, []]);
});

test.each(['REVIEW_REQUIRED', null])(
  'approves a trusted bot once, where the decision is %s',
  async (reviewDecision) => {
    const { world, api, run } = makeBench();
    api.addPulls(
      [
        { author: 'renovate' },
        { author: 'me' },
        { author: 'renovate[bot]', checks: 'FAILURE' },
        { author: 'renovate[bot]' },
      ].map((pull) => ({ ...pull, reviewDecision })),
    );
    world.inject({ when: /addPullRequestReview/, fault: 'lost_reply' });
    const { lines } = await run((session) => merge(session, { approve: ['renovate[bot]', 'me'] }), {
      apply: true,
      author: ['*'],
    });
    expect(lines.map((line: string) => line.split(':')[0])).toEqual([
      'keep #1',
      'keep #2',
      'keep #3',
      'approve done #4',
      'merge done #4',
      'delete done topic-4',
    ]);
    expect(api.pulls[3].events).toHaveLength(1);
  },
);

const BOT = 'renovate[bot]';

test.each([
  [BOT, { author: 'teammate' }, 'was written by teammate'],
  [BOT, { author: 'me', signature: 'github' }, 'was written by me'],
  [BOT, { author: 'renovate' }, 'was written by renovate'],
  [BOT, { author: null }, 'was written by someone with no account'],
  [BOT, { committer: 'teammate', signature: 'own' }, 'was committed by teammate'],
  [BOT, { signature: null }, 'has no verified signature'],
  [BOT, { signature: 'invalid' }, 'has no verified signature'],
  ['robot', { committer: 'teammate' }, 'was committed by teammate'],
])("%s's pull request is not approved over a commit of %j", async (author, credit, doubt) => {
  const { world, api, run } = makeBench();
  const pull = api.addPull({ author, reviewDecision: 'REVIEW_REQUIRED' });
  const theirs = api.push(pull.branch);
  api.push(pull.branch);
  const approve = async () =>
    (await run((one) => merge(one, { approve: [author] }), { apply: true, author: ['*'] })).lines;
  pull.credits = { [theirs]: credit };
  expect([await approve(), world.mutationsSent()]).toEqual([
    [`keep #1: it needs a person's review: ${theirs.slice(0, 8)} ${doubt}`],
    [],
  ]);
  pull.credits = {};
  expect((await approve())[0]).toMatch('approve done #1');
});

test('nothing is approved while its commits cannot be read', async () => {
  const { world, api, run } = makeBench();
  api.addPull({ author: BOT, reviewDecision: 'REVIEW_REQUIRED' });
  world.inject({ when: /wasSignedByGitHub/, fault: 'partial', field: 'signature' });
  const result = await run((one) => merge(one, { approve: [BOT] }), { apply: true, author: ['*'] });
  expect([result.exitCode, world.mutationsSent()]).toEqual([3, []]);
});

test('the checks on a merge are watched for a day, and only a pass ends that early', async () => {
  const { world, api, run, wait } = makeBench();
  const [first, second] = api.addPulls([approved, approved]);
  const watched = async () => {
    const { exitCode, merged } = await run(report);
    return [exitCode, ...merged.map(({ checks }) => checks)];
  };
  await run(merge, { apply: true });
  await run(merge, { apply: true });
  expect(await watched()).toEqual([0, 'none', 'none']);
  api.checks
    .set(first.mergeCommit, { test: 'SUCCESS' })
    .set(second.mergeCommit, { test: 'FAILURE' });
  expect([await watched(), await watched()]).toEqual([
    [2, 'passed', 'failed'],
    [2, 'failed'],
  ]);
  world.inject({ when: /contexts\(first/, fault: 'partial', field: 'mergeCommit' });
  expect(await watched()).toEqual([0]);
  await wait(1);
  expect(await watched()).toEqual([0]);
});

test('facts that grew old in a wait for the rate limit are read again', async () => {
  const { api, world, run } = makeBench();
  const pull = api.addPull(approved);
  // The first read of its history is for the plan.
  world.inject({ when: /timelineItems/ });
  const after = () => pull.threads.push({ by: ['teammate'] });
  world.inject({ when: /timelineItems/, fault: 'last_point', seconds: 3600, after });
  expect((await run(merge, { apply: true })).lines).toEqual([
    'merge refused #1: 1 thread blocks it',
  ]);
  expect(world.mutationsSent()).toEqual([]);
});
