import { like, makeBench } from '@codegenie/fleet-testing';
import { git, writeFiles } from '@codegenie/testing';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { merge, pruneBranches, rebasePulls, recoverBranch } from '../src';

const apply = { apply: true };

test('long-lived names and rulesets keep a merged branch', async () => {
  const { api, run } = makeBench('defaults: { short_lived_branches: release/tmp-* }');
  const kept = ['develop', 'staging', 'release/1.x', 'release-2.4', 'v3', '1.x', '7-0-stable'];
  const pruned = [
    '123',
    '2024-fix-login',
    'dev-tools',
    'release-please--branches--main',
    'release/tmp-1',
    'renovate/node-20.x',
  ];
  for (const branch of [...kept, ...pruned, 'ruled'])
    api.merge(api.addPull({ branch }), { age: 30 });
  api.rules = [{ branches: /ruled/, type: 'DELETION' }];
  await run(pruneBranches, apply);
  expect([...kept, ...pruned, 'ruled'].filter((name) => api.tip(name))).toEqual([...kept, 'ruled']);
});

test('merging develop does not delete it', async () => {
  const { api, run } = makeBench();
  api.addPull({ branch: 'develop', reviewDecision: 'APPROVED' });
  expect((await run(merge, apply)).lines[1]).toMatch('keep develop: it is sacred');
});

test.each(['recover-branch', "GitHub's button"])(
  'a branch restored by %s stays until it is used again',
  async (how) => {
    const { api, run, wait } = makeBench();
    const pull = api.merge(api.addPull({ branch: 'done' }), { age: 30 });
    await run(pruneBranches, apply);
    if (how === 'recover-branch') await run((session) => recoverBranch(session, 'done'), apply);
    else api.bare.git(['update-ref', 'refs/heads/done', pull.head.oid]);
    expect((await run(pruneBranches, apply)).lines).toEqual(['keep done: it was restored']);
    api.push('done');
    api.merge(api.addPull({ branch: 'done' }));
    await wait(8);
    expect((await run(pruneBranches, apply)).lines).toEqual([like('delete done')]);
  },
);

async function rebased() {
  const bench = makeBench();
  const { api, run } = bench;
  api.isStrict = true;
  const pull = api.addPull({ branch: 'topic' });
  const before = pull.head.oid;
  api.push('main');
  bench.clone();
  expect((await run(rebasePulls, apply)).lines).toEqual([like('rebase done')]);
  const recover = async (branch?: string, options = {}) =>
    (await run((session) => recoverBranch(session, branch, options), apply)).lines;
  return { ...bench, pull, before, after: api.tip('topic'), recover };
}

test('a replaced head comes back from the mirror, and that can be undone too', async () => {
  const { api, before, after, recover } = await rebased();
  api.sync();
  api.bare.git(['gc', '-q', '--prune=now']);
  expect(api.bare.git(['cat-file', '-e', before])).toBeUndefined();
  expect(await recover()).toEqual([like('replaced topic: it was replaced at')]);
  expect([await recover('topic'), api.tip('topic')]).toEqual([[like('restore done')], before]);
  expect(await recover('topic')).toEqual([like('restore already')]);
  await recover('topic', { commit: after.slice(0, 7) });
  expect(api.tip('topic')).toBe(after);
  await expect(recover('topic', { commit: 'nope' })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await expect(recover(undefined, { as: 'x' })).rejects.toMatchObject({ code: 'BAD_USAGE' });
});

test('work pushed since is never replaced: the old head goes beside it', async () => {
  const { api, before, recover, home } = await rebased();
  const theirs = api.push('topic');
  expect(await recover('topic')).toEqual([like(/restore refused .* --as <name>/)]);
  rmSync(join(home, 'store'), { recursive: true });
  await recover('topic', { as: 'topic-old' });
  expect([api.tip('topic'), api.tip('topic-old')]).toEqual([theirs, before]);
});

test('a head that neither the mirror nor the remote has is an error with a hint', async () => {
  const { api, recover, home } = await rebased();
  api.sync();
  git(api.bare.path, 'gc', '-q', '--prune=now');
  rmSync(join(home, 'store'), { recursive: true });
  await expect(recover('topic')).rejects.toMatchObject({ hint: like('--store') });
});

test('a rewrite that version 0.1.0 logged can be restored', async () => {
  const { api, before, recover, home, pull } = await rebased();
  const entry = {
    format_version: 1,
    time: '2026-01-05T10:00:00.000Z',
    run: 'r',
    phase: 'intent',
    verb: 'rebase',
    repository: 'acme/api',
    target: 'acme/api#1',
    commit: before,
    pull_id: pull.id,
  };
  writeFiles(home, { '.cache/codegenie/actions.log': `${JSON.stringify(entry)}\n` });
  await recover('topic', { as: 'old' });
  expect(api.tip('old')).toBe(before);
});
