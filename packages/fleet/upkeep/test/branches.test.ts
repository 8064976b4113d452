import { like, makeBench } from '@codegenie/fleet-testing';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { pruneBranches, recoverBranch } from '../src';

const apply = { apply: true };

test('deletes only what is over and loses nothing', async () => {
  const { api, run } = makeBench('defaults: { sacred_branches: release/* }');
  const pullOn = (branch: string, more = {}) => api.addPull({ branch, ...more });
  for (const branch of ['squashed', 'pushed-after', 'protected', 'release/1', 'a-base', 'reused'])
    api.merge(pullOn(branch), { age: 30 });
  api.merge(pullOn('recent'), { age: 2 });
  api.close(pullOn('abandoned'), { age: 30 });
  api.close(api.merge(pullOn('contained'), { method: 'MERGE' }), { age: 30 });
  api.push('pushed-after');
  api.push('orphan');
  api.protectedBranches = ['protected'];
  pullOn('stacked', { base: 'a-base', author: 'other' });
  pullOn('reused', { author: 'other' });
  expect((await run(pruneBranches, apply)).lines).toEqual([
    'keep a-base: #10 is open and uses it',
    like(/keep abandoned: .* unmerged commits/),
    'delete done contained: #9 was closed 30 days ago',
    'keep orphan: it has had no pull request',
    'keep protected: it is protected',
    like(/keep pushed-after: .* unmerged commits/),
    'keep recent: #7 was merged 2 days ago',
    'keep release/1: it is sacred',
    'keep reused: #11 is open and uses it',
    'delete done squashed: #1 was merged 30 days ago',
    'keep stacked: #10 is open and uses it',
  ]);
});

function withFinished() {
  const bench = makeBench();
  return { ...bench, pull: bench.api.merge(bench.api.addPull({ branch: 'done' }), { age: 30 }) };
}

test('a stored plan is judged again before it is applied', async () => {
  const { api, run } = withFinished();
  await run(pruneBranches);
  api.addPull({ base: 'done' });
  expect(await run(pruneBranches, apply)).toMatchObject({
    headline: like('earlier scan'),
    lines: ['delete refused done: #2 is open and uses it'],
  });
  await run(pruneBranches);
  expect((await run((session) => pruneBranches(session, { maxAgeMinutes: 0 }))).headline).toBe(
    'nothing to do, keep 2',
  );
});

test('a push just before the deletion is not lost', async () => {
  const { world, api, run } = withFinished();
  let pushed;
  world.inject({ when: /updateRefs/, before: () => (pushed = api.push('done')) });
  expect((await run(pruneBranches, apply)).lines).toEqual([like('delete refused')]);
  expect(api.tip('done')).toBe(pushed);
});

test('a repository whose branches are not all known is skipped', async () => {
  const { world, run } = withFinished();
  world.inject({ when: /refs\(/, fault: 'partial', field: 'refUpdateRule' });
  expect(await run(pruneBranches, apply)).toMatchObject({ exitCode: 3, lines: [] });
});

test('a branch is restored from the log, even after a crash, and never over another', async () => {
  const { home, world, api, pull, run } = withFinished();
  const recover = (branch?: string) => run((session) => recoverBranch(session, branch), apply);
  world.inject({ when: /updateRefs/, after: () => Promise.reject(new Error('crash')) });
  await expect(run(pruneBranches, apply)).rejects.toThrow('crash');
  appendFileSync(join(home, '.cache/codegenie/actions.log'), '{"format_vers');
  expect([api.tip('done'), (await recover()).lines]).toEqual([undefined, [like('deleted done')]]);
  await expect(recover('dnoe')).rejects.toMatchObject({ hint: 'did you mean "done"?' });
  expect([(await recover('done')).lines, api.tip('done')]).toEqual([
    [like('restore done')],
    pull.head.oid,
  ]);
  expect((await recover('done')).lines).toEqual([like('restore already')]);
  const pushed = api.push('done');
  expect([(await recover('done')).lines, api.tip('done')]).toEqual([
    [like('restore refused')],
    pushed,
  ]);
});
