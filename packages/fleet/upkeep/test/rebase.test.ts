import { like, makeBench } from '@codegenie/fleet-testing';
import { git, writeFiles } from '@codegenie/testing';
import { execSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rebasePulls } from '../src';

const apply = { apply: true };

function behind(files: Record<string, string> = { 'other.txt': 'x' }, options = {}) {
  const bench = makeBench();
  bench.api.isStrict = true;
  const pull = bench.api.addPull(options);
  bench.api.push('main', files);
  const root = join(bench.home, '.cache/codegenie/worktrees');
  return { ...bench, pull, root, before: pull.head.oid, path: bench.clone() };
}

test('rebases as the user, and leaves no workspace', async () => {
  const { api, pull, before, path, root, run, journal } = behind();
  git(path, 'config', 'user.email', 'work@example.test');
  expect([(await run(rebasePulls)).lines, api.tip(pull.branch)]).toEqual([
    ['rebase planned #1: it is behind its base'],
    before,
  ]);
  expect(await run(rebasePulls, apply)).toMatchObject({
    exitCode: 0,
    lines: [like('rebase done')],
  });
  expect(api.bare.git(['log', '-1', '--format=%P %ae %ce', pull.branch])).toBe(
    `${api.tip('main')} simulator@example.test work@example.test`,
  );
  expect([readdirSync(root), journal()[0].commit]).toEqual([[], before]);
  expect((await run(rebasePulls, apply)).lines).toEqual(['keep #1: it needs no rebase']);
});

test('the lease keeps a push that comes after the last look', async () => {
  const { world, api, pull, run } = behind();
  let pushed;
  world.inject({ when: /qualifiedName/ });
  world.inject({ when: /qualifiedName/, after: () => (pushed = api.push(pull.branch)) });
  expect(await run(rebasePulls, apply)).toMatchObject({
    exitCode: 3,
    lines: [like('pushed to after')],
  });
  expect(api.tip(pull.branch)).toBe(pushed);
});

test('a conflict is kept, with a note whose commands finish the job', async () => {
  const { home, world, api, pull, before, root, run } = behind(
    { 'change-1.txt': 'theirs\n' },
    { branch: "it's-$(mine)" },
  );
  expect(await run(rebasePulls, apply)).toMatchObject({
    exitCode: 2,
    lines: [like(/rebase failed.*CONFLICT.md/)],
  });
  const workspace = join(root, readdirSync(root).join());
  writeFiles(workspace, { 'change-1.txt': 'both\n' });
  expect([(await run(rebasePulls, apply)).lines, api.tip(pull.branch)]).toEqual([
    [like('still waiting')],
    before,
  ]);
  const commands = readFileSync(join(workspace, 'CONFLICT.md'), 'utf8').match(/^ {4}git .*/gm)!;
  execSync(['git add -A', ...commands].join('&&'), {
    cwd: workspace,
    stdio: 'pipe',
    env: { PATH: process.env.PATH, HOME: home, GIT_EDITOR: 'true', ...world.gitEnv },
  });
  expect([api.read(pull.branch, 'change-1.txt'), api.read(pull.branch, 'CONFLICT.md')]).toEqual([
    'both',
    undefined,
  ]);
});

test.each([
  ['it is from a fork', { isFork: true }, () => undefined],
  ['it is sacred', { branch: 'master' }, () => undefined],
  ['#2 is open and uses it', {}, (api) => api.addPull({ base: 'topic-1', author: 'other' })],
  [
    'it has merge commits',
    {},
    (api) => (api.merge(api.addPull({ base: 'topic-1' }), { method: 'MERGE' }), api.sync()),
  ],
  ['already has all', {}, (api) => api.push('main', { 'change-1.txt': '1\n' })],
])('pushes nothing when %s', async (reason, options, arrange) => {
  const { api, run } = behind(undefined, options);
  arrange(api);
  const refs = api.bare.refs();
  expect([(await run(rebasePulls, apply)).lines, api.bare.refs()]).toEqual([[like(reason)], refs]);
});

test('a workspace is never put inside a clone', async () => {
  const { path, run, setPolicy } = behind();
  setPolicy(`worktree_root: ${path}/tmp`);
  expect(await run(rebasePulls, apply)).toMatchObject({
    exitCode: 2,
    lines: [like('is inside the clone')],
  });
  expect(readdirSync(path)).not.toContain('tmp');
});

test('a commit that the base took and then reverted is kept', async () => {
  const { api, pull, run } = behind({ 'change-1.txt': '1\n' });
  api.push(pull.branch);
  api.push('main', { 'change-1.txt': null });
  expect([(await run(rebasePulls, apply)).lines, api.read(pull.branch, 'change-1.txt')]).toEqual([
    [like('rebase done')],
    '1',
  ]);
});

test("an empty commit is kept, whatever the user's rebase.backend", async () => {
  const { home, api, pull, run } = behind();
  git(home, 'config', '-f', '.gitconfig', 'rebase.backend', 'apply');
  api.push(pull.branch, {}, { message: 'Note' });
  await run(rebasePulls, apply);
  expect(api.bare.git(['log', '--format=%s', `main..${pull.branch}`])).toBe('Note\nChange 1');
});
