import { writeFiles } from '@codegenie/testing';
import { chmodSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { READY } from '../../apps/fleet/test/hosted';
import { MINUTES } from './installing';
import { makeRealFleet } from './real-gh';

jest.setTimeout(5 * MINUTES);

const has = (text: string) => expect.stringContaining(text);
/** The 502 stands for a request that never reached GitHub. */
const KILLS = [
  ['before', (kill: () => unknown) => ({ before: kill, fault: 'bad_gateway' })],
  ['after', (kill: () => unknown) => ({ after: kill })],
] as const;

describe('merge --apply', () => {
  const when = /mergePullRequest/;

  test.each([undefined, 'lost_reply'])(
    'never merges a push that races it (fault: %s)',
    async (fault) => {
      const { fleet, world, api } = await makeRealFleet();
      const pull = api.addPull(READY);
      const main = api.tip('main');
      world.inject({ when, fault, before: () => api.push(pull.branch) });
      expect(await fleet('merge', '--apply')).toMatchObject({
        status: 3,
        stderr: has('pushed to after it was judged'),
      });
      expect([pull.state, api.tip('main'), world.mutationsSent().length]).toEqual([
        'OPEN',
        main,
        1,
      ]);
    },
  );

  test('reads back after a lost reply, and sends neither approval nor merge again', async () => {
    const { fleet, world, api, changes } = await makeRealFleet();
    api.addPull({ author: 'renovate[bot]', reviewDecision: 'REVIEW_REQUIRED' });
    world.inject({ when: /^mutation/, fault: 'lost_reply', times: 3 });
    const argv = ['--author', '@bots', '--approve-author', 'renovate', '--apply'];
    expect(await fleet('merge', ...argv)).toMatchObject({ status: 0, stderr: '' });
    expect(changes()).toEqual(['addPullRequestReview', 'mergePullRequest', 'updateRefs']);
    expect(world.mutationsSent()).toHaveLength(3);
  });

  test.each(KILLS)(
    'killed %s it lands, merges once and watches the result',
    async (_, injection) => {
      const { fleet, runWith, world, api, changes } = await makeRealFleet();
      const pull = api.addPull(READY);
      const killed = await runWith(
        (kill) => world.inject({ when, ...injection(kill) }),
        'merge',
        '--apply',
      );
      expect(killed.status).toBeNull();
      expect((await fleet('show')).stdout).toContain('did not finish');
      expect((await fleet('merge', '--apply')).status).toBe(0);
      expect(changes().filter((name) => when.test(name))).toHaveLength(1);
      api.checks.set(pull.mergeCommit, { build: 'FAILURE' });
      expect(await fleet('report')).toMatchObject({
        status: 2,
        stdout: has('checks failed (build)'),
      });
    },
  );

  test('does not merge what is pushed while the request of a killed run is under way', async () => {
    const { fleet, runWith, world, api, changes } = await makeRealFleet();
    const pull = api.addPull(READY);
    const push = () => api.push(pull.branch) && Object.assign(pull, { checks: 'PENDING' });
    await runWith(
      (kill) => world.inject({ when, before: () => kill().then(push) }),
      'merge',
      '--apply',
    );
    expect((await fleet('merge', '--apply')).stdout).toContain('nothing to do');
    expect([pull.state, changes()]).toEqual(['OPEN', []]);
  });
});

describe('close-stale --apply', () => {
  const when = /addComment/;

  test('posts once when the reply is lost', async () => {
    const { fleet, world, api } = await makeRealFleet();
    api.addPull({ age: 100 });
    world.inject({ when, fault: 'lost_reply' });
    expect(await fleet('close-stale', '--apply')).toMatchObject({
      status: 2,
      stdout: has('warn: done'),
    });
    expect((await fleet('close-stale', '--apply')).status).toBe(0);
    expect(world.mutationsSent()).toHaveLength(1);
  });

  test('posts once when killed after it lands', async () => {
    const { fleet, runWith, world, api, changes } = await makeRealFleet();
    api.addPull({ age: 100 });
    const killed = await runWith(
      (kill) => world.inject({ when, after: kill }),
      'close-stale',
      '--apply',
    );
    expect([killed.status, (await fleet('close-stale', '--apply')).status]).toEqual([null, 0]);
    expect(changes()).toEqual(['addComment']);
  });

  test('posts once when killed before it lands, and it lands after the next run', async () => {
    const { fleet, runWith, world, api, changes } = await makeRealFleet();
    api.addPull({ age: 100 });
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    await runWith(
      (kill) => world.inject({ when, before: () => kill().then(() => held) }),
      'close-stale',
      '--apply',
    );
    const second = await fleet('close-stale', '--apply');
    release();
    expect((await fleet('close-stale', '--apply')).status).toBe(0);
    expect(changes()).toEqual(['addComment']);
    expect(second).toMatchObject({ status: 3, stderr: has('may yet arrive') });
  });

  test('posts once when two runs start together', async () => {
    const { fleet, api, changes } = await makeRealFleet();
    api.addPull({ age: 100 });
    const runs = await Promise.all([1, 2].map(() => fleet('close-stale', '--apply')));
    expect(runs.map(({ status }) => status).sort()).toEqual([0, 2]);
    expect(changes()).toEqual(['addComment']);
  });

  test('reopens a close that crossed with a push', async () => {
    const { fleet, world, api, changes } = await makeRealFleet();
    const pull = api.addPull({ age: 100 });
    api.record(pull, 'IssueComment', {
      age: 8,
      body: `<!-- codegenie: stale-warning v1 ${pull.head.oid} -->`,
    });
    world.inject({ when: /closePullRequest/, before: () => api.push(pull.branch) });
    await fleet('close-stale', '--apply');
    expect([pull.state, changes()]).toEqual(['OPEN', ['closePullRequest', 'reopenPullRequest']]);
  });
});

describe('prune-branches --apply', () => {
  const when = /updateRefs/;

  test.each([undefined, 'lost_reply'])('keeps a push that races it (fault: %s)', async (fault) => {
    const { fleet, world, api, addChores } = await makeRealFleet();
    addChores();
    world.inject({ when, fault, before: () => api.push('finished', { 'late.txt': 'kept' }) });
    expect((await fleet('prune-branches', '--apply')).status).toBe(3);
    expect(api.read('finished', 'late.txt')).toBe('kept');
  });

  test.each(KILLS)(
    'killed %s it lands, leaves the branch recoverable',
    async (moment, injection) => {
      const { fleet, runWith, world, api, addChores } = await makeRealFleet();
      const { oid } = addChores().finished.head;
      const killed = await runWith(
        (kill) => world.inject({ when, ...injection(kill) }),
        'prune-branches',
        '--apply',
      );
      expect([killed.status, api.tip('finished')]).toEqual([
        null,
        moment === 'before' ? oid : undefined,
      ]);
      expect((await fleet('prune-branches', '--apply')).status).toBe(0);
      expect(api.tip('finished')).toBeUndefined();
      expect((await fleet('recover-branch', 'finished', '--apply')).status).toBe(0);
      expect(api.tip('finished')).toBe(oid);
    },
  );
});

describe('rebase-pr --apply', () => {
  async function makeBehind() {
    const box = await makeRealFleet();
    box.api.isStrict = true;
    const pull = box.api.addPull({ files: { 'mine.txt': 'mine' } });
    return { ...box, pull, main: box.api.push('main') };
  }

  test('keeps a push that comes after its last look', async () => {
    const { fleet, world, api, pull } = await makeBehind();
    // The first look at the branch is for the plan.
    world.inject({ when: /qualifiedName/ });
    world.inject({
      when: /qualifiedName/,
      after: () => api.push(pull.branch, { 'late.txt': 'kept' }),
    });
    expect(await fleet('rebase-pr', '--apply')).toMatchObject({
      status: 3,
      stderr: has('pushed to after it was judged'),
    });
    expect(api.read(pull.branch, 'late.txt')).toBe('kept');
  });

  test.each([
    ['before', 'pre-receive'],
    ['after', 'post-receive'],
  ])('killed %s its push lands, loses nothing', async (moment, name) => {
    const { fleet, runWith, api, pull, main, state, read } = await makeBehind();
    const old = pull.head.oid;
    const hook = join(api.bare.path, 'hooks', name);
    const killed = await runWith(
      (_, pid) => {
        writeFiles(api.bare.path, { [`hooks/${name}`]: `#!/bin/sh\nkill -9 ${pid}\nexit 1\n` });
        chmodSync(hook, 0o755);
      },
      'rebase-pr',
      '--apply',
    );
    rmSync(hook);
    expect([killed.status, api.tip(pull.branch) === old]).toEqual([null, moment === 'before']);
    expect(read('actions.log')).toContain(old);
    expect((await fleet('rebase-pr', '--apply')).status).toBe(0);
    expect(api.bare.git(['rev-parse', `${pull.branch}^`])).toBe(main);
    expect(api.read(pull.branch, 'mine.txt')).toBe('mine');
    if (moment === 'before') expect(readdirSync(join(state, 'worktrees'))).toEqual([]);
  });
});
