import { like, makeBench } from '@codegenie/fleet-testing';
import { git, writeFiles } from '@codegenie/testing';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pruneWorktrees } from '../src';

const IGNORED = '.env\nnode_modules/\ndata/\ndist/\nlogs/\n*.pyc\n';

function commitIn(tree: string, name: string) {
  writeFiles(tree, { [name]: name });
  git(tree, 'add', name);
  git(tree, 'commit', '-qm', name);
}

/** A worktree on a branch that was squashed a month ago, and is gone from the remote. */
function finished() {
  const bench = makeBench();
  const pull = bench.api.addPull({
    branch: 'done',
    files: { 'a.txt': 'a', 'package.json': '{}', '.gitignore': IGNORED },
  });
  const clone = bench.clone();
  const tree = join(bench.home, 'tree');
  git(clone, 'worktree', 'add', '-q', tree, 'done');
  bench.api.merge(pull, { age: 30 });
  bench.api.bare.git(['branch', '-D', 'done']);
  const prune = async (options = {}, apply = true) =>
    (
      await bench.run(
        (session) =>
          pruneWorktrees(session, {
            includeUntracked: false,
            trustLocalDefault: false,
            ...options,
          }),
        { apply },
      )
    ).lines;
  return { ...bench, pull, clone, tree, prune };
}

type Finished = ReturnType<typeof finished>;

test('removes a finished worktree and its branch, but only when told', async () => {
  const { clone, tree, prune } = finished();
  writeFiles(tree, { 'node_modules/x.js': '', 'dist/x.js': '', 'py/__pycache__/x.pyc': '' });
  mkdirSync(join(tree, 'logs'));
  expect([await prune({}, false), existsSync(tree)]).toEqual([
    ['remove planned done in ~/tree: #1 was merged 30 days ago'],
    true,
  ]);
  expect([await prune(), existsSync(tree), git(clone, 'branch')]).toEqual([
    [like('remove done')],
    false,
    '* main\n',
  ]);
});

test.each<[string, (one: Finished) => unknown]>([
  ['uncommitted changes', ({ tree }) => writeFiles(tree, { 'a.txt': 'b' })],
  ['such as notes.txt', ({ tree }) => writeFiles(tree, { 'notes.txt': '' })],
  ['such as .env', ({ tree }) => writeFiles(tree, { '.env': '' })],
  ['such as data/', ({ tree }) => writeFiles(tree, { 'data/dev.sqlite': 'rows' })],
  ['such as maps/dist/', ({ tree }) => writeFiles(tree, { 'maps/dist/survey.csv': 'rows' })],
  [
    'only its reflog holds',
    ({ tree }) => (commitIn(tree, 'idea.txt'), git(tree, 'reset', '-q', '--hard', 'HEAD~')),
  ],
  [
    'only its reflog holds',
    ({ tree }) => {
      git(tree, 'checkout', '-q', '--detach');
      commitIn(tree, 'idea.txt');
      git(tree, 'checkout', '-q', 'done');
    },
  ],
  [
    'not to look for changes',
    ({ tree }) => git(tree, 'update-index', '--assume-unchanged', 'a.txt'),
  ],
  ['not pushed', ({ tree }) => git(tree, 'commit', '--allow-empty', '-m', 'more')],
  ['it is locked', ({ tree }) => git(tree, 'worktree', 'lock', '.')],
  ['under way', ({ tree }) => git(tree, 'bisect', 'start')],
  ['it tracks main', ({ tree }) => git(tree, 'branch', '-u', 'origin/main')],
  ['#2 is open', ({ api }) => api.addPull({ branch: 'done' })],
  ['merged 0 days ago', ({ pull }) => (pull.closedAt = Date.now())],
  ['not pushed', ({ api }) => (api.pulls = [])],
])('keeps it: %s', async (reason, arrange) => {
  const one = finished();
  arrange(one);
  expect([await one.prune(), existsSync(one.tree)]).toEqual([
    [like(new RegExp(`^keep done .*${reason}`))],
    true,
  ]);
});

test("the clone's own branch and a detached worktree stay", async () => {
  const { clone, tree, prune } = finished();
  git(tree, 'checkout', '-q', '--detach');
  git(clone, 'checkout', '-q', 'done');
  expect(await prune()).toEqual([
    like('it is the clone itself'),
    'keep ~/tree: it is on no branch',
  ]);
});

test('a commit made after the plan stops the removal', async () => {
  const { world, tree, prune } = finished();
  world.inject({
    when: /headRefName: /,
    after: () => git(tree, 'commit', '--allow-empty', '-m', 'more'),
  });
  expect([await prune(), existsSync(tree)]).toEqual([[like('remove refused')], true]);
});

test('the flags give up untracked files and trust a local merge', async () => {
  const { clone, tree, prune } = finished();
  git(tree, 'commit', '--allow-empty', '-m', 'more');
  git(clone, 'merge', '-q', 'done');
  writeFiles(tree, { 'notes.txt': '' });
  expect(await prune({ includeUntracked: true })).toEqual([like('not pushed')]);
  expect(await prune({ includeUntracked: true, trustLocalDefault: true })).toEqual([
    like('remove done'),
  ]);
});

test('a branch with no pull request goes once its reflog is old and the remote has it all', async () => {
  const { clone, prune } = finished();
  git(clone, 'branch', '--no-track', 'old');
  git(clone, '-c', 'core.logAllRefUpdates=false', 'branch', '--no-track', 'unlogged');
  expect((await prune()).slice(1)).toEqual([
    like('remove done old: its commits are all on the remote'),
    like('keep unlogged: no reflog'),
  ]);
});

test('a branch with no worktree stays until something else holds what was reset away', async () => {
  const { clone, tree, prune } = finished();
  commitIn(tree, 'idea.txt');
  git(tree, 'reset', '-q', '--hard', 'HEAD~');
  git(clone, 'worktree', 'remove', tree);
  const idea = git(clone, 'rev-parse', 'done@{1}').trim();
  expect(await prune()).toEqual([like(`keep done: only its reflog holds ${idea.slice(0, 8)}`)]);
  git(clone, 'tag', 'idea', idea);
  expect(await prune()).toEqual([like('remove done')]);
});

test('an earlier copy of a commit, with the same change, holds nothing back', async () => {
  const { tree, prune } = finished();
  git(tree, 'commit', '-q', '--amend', '-m', 'reworded');
  git(tree, 'reset', '-q', '--hard', 'HEAD@{1}');
  expect(await prune()).toEqual([like('remove done')]);
});
