import { like, makeBench } from '@codegenie/fleet-testing';
import { closeStale } from '../src';

const apply = { apply: true };

async function warned(policy = '') {
  const bench = makeBench(policy);
  const pull = bench.api.addPull({ age: 100 });
  expect(await bench.run(closeStale, apply)).toMatchObject({
    exitCode: 2,
    lines: [like('warn done')],
  });
  return { ...bench, pull };
}

test('warns, waits out the cool-off, then closes and keeps the branch', async () => {
  const { api, pull, run, wait } = await warned();
  await wait(6);
  expect(await run(closeStale, apply)).toMatchObject({ exitCode: 0, lines: [like('keep')] });
  await wait(1.1);
  expect(await run(closeStale)).toMatchObject({
    exitCode: 2,
    lines: ['close planned #1: it was warned 7 days ago'],
  });
  expect(await run(closeStale, apply)).toMatchObject({ exitCode: 0, lines: [like('close done')] });
  expect([pull.state, pull.events.length, api.tip(pull.branch)]).toEqual([
    'CLOSED',
    1,
    pull.head.oid,
  ]);
});

test.each([
  ['a comment', (api, pull) => api.record(pull, 'IssueComment', { author: 'other', body: 'wait' })],
  [
    'our own reply',
    (api, pull) => api.record(pull, 'IssueComment', { body: `> ${pull.events[0].body}` }),
  ],
  ['a backdated push', (api, pull) => api.push(pull.branch, undefined, { date: 1e12 })],
  ['a label', (_, pull) => (pull.updatedAt += 120_000)],
])('%s cancels the warning', async (_, act) => {
  const { api, pull, run, wait } = await warned();
  act(api, pull);
  await wait(30);
  expect((await run(closeStale, apply)).lines).toEqual([like('keep #1: it has been idle')]);
});

test("someone else's copy of the warning does not count", async () => {
  const { pull, run, wait } = await warned();
  pull.events[0].author = 'other';
  await wait(91);
  expect((await run(closeStale)).lines).toEqual([like('warn planned')]);
});

test('warn-only warns once, and never does nothing', async () => {
  const { pull, run, wait, setPolicy } = await warned('defaults: { stale_policy: warn-only }');
  await wait(200);
  await run(closeStale, apply);
  setPolicy('defaults: { stale_policy: never }');
  await run(closeStale, { ...apply, skipChecks: ['pr.inactive'] });
  expect([pull.state, pull.events.length, pull.events[0].body.includes('closed')]).toEqual([
    'OPEN',
    1,
    false,
  ]);
});

test.each([
  ['lost_reply', 'warn done', 1],
  ['bad_gateway', 'warn failed', 0],
])('after %s the warning is not posted again', async (fault, line, comments) => {
  const { world, api, run } = makeBench();
  const pull = api.addPull({ age: 100 });
  world.inject({ when: /addComment/, fault });
  expect((await run(closeStale, apply)).lines).toEqual([like(line)]);
  expect([world.mutationsSent().length, pull.events.length]).toEqual([1, comments]);
});

test('a close that crosses with a push is undone', async () => {
  const { world, api, pull, run, wait } = await warned();
  await wait(8);
  world.inject({ when: /closePullRequest/, before: () => api.push(pull.branch) });
  expect((await run(closeStale, apply)).lines).toEqual([like('close done'), like('reopen done')]);
  expect(pull.state).toBe('OPEN');
});
