import {
  git as plainGit,
  makeFolder,
  makeRepository,
  readTree,
  writeFiles,
} from '@codegenie/testing';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createWorkspace, identityOf, withMirror, workspacePath, type Mirror } from '../src';
import { homeWith } from './home';

function withClone(policy = '') {
  const remote = makeRepository({ file: 'a' });
  const { home, git, fleet } = homeWith('~/clone', policy);
  plainGit(home, 'clone', '-q', remote, 'clone');
  const [repository] = fleet().repositories;
  const source = {
    git,
    repository,
    url: remote,
    store: makeFolder(),
    lock: { purpose: '', timeoutMs: 0 },
  };
  const inMirror = (work: (mirror: Mirror, commit: string) => Promise<void>) =>
    withMirror(source, async (mirror) => work(mirror, await mirror.fetch('HEAD')));
  return {
    home,
    git,
    repository,
    inMirror,
    pathOf: (label: string) => workspacePath(fleet(), repository, label),
  };
}

test('a leftover workspace is replaced, and one that was kept is never touched', async () => {
  const { git, inMirror, pathOf } = withClone();
  const path = pathOf('../job');
  await inMirror(async (mirror, commit) => {
    const create = (at = commit) =>
      createWorkspace(git, mirror, path, {
        owner: { id: '1', command: 'job', path: makeFolder() },
        commit: at,
        remoteBranches: { base: commit },
      });
    await expect(create('1'.repeat(40))).rejects.toMatchObject({ code: 'GIT_FAILED' });
    expect(existsSync(path)).toBe(false);
    await create();
    writeFiles(path, { leftover: '' });
    const second = await create();
    expect([
      existsSync(join(path, 'leftover')),
      plainGit(path, 'remote'),
      plainGit(path, 'rev-parse', 'origin/base').trim(),
    ]).toEqual([false, '', commit]);
    second.keep();
    second.dispose();
    expect([await create(), readTree(path).file]).toEqual([undefined, 'a']);
  });
});

test('a workspace is neither a link nor inside a clone', () => {
  expect(() => withClone('worktree_root: ~/clone/tmp').pathOf('job')).toThrow(
    'is inside the clone',
  );
  const { home, pathOf } = withClone();
  mkdirSync(dirname(pathOf('job')), { recursive: true });
  symlinkSync(home, pathOf('job'));
  expect(() => pathOf('job')).toThrow('is a symbolic link');
});

test('a push goes through only from the commit that was observed', async () => {
  await withClone().inMirror(async (mirror, commit) => {
    expect(await mirror.remoteTip('topic')).toEqual({ ok: true, value: undefined });
    expect((await mirror.push('topic', commit, '1'.repeat(40))).ok).toBe(false);
    expect((await mirror.push('topic', commit, undefined)).ok).toBe(true);
    expect(await mirror.remoteTip('topic')).toEqual({ ok: true, value: commit });
  });
});

test("the user commits under their clone's own name", async () => {
  const { home, git, repository } = withClone();
  writeFiles(home, { '.gitconfig': '[user]\nname = me\nemail = me@example.test\n' });
  plainGit(repository.clone, 'config', 'user.email', 'work@example.test');
  expect(await identityOf(git, repository, home)).toMatchObject({
    GIT_AUTHOR_EMAIL: 'work@example.test',
  });
  expect(await identityOf(git, { ...repository, clone: undefined }, home)).toMatchObject({
    GIT_AUTHOR_EMAIL: 'me@example.test',
  });
});
