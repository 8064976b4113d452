import { git as plainGit, makeFolder, makeRepository } from '@codegenie/testing';
import { join } from 'node:path';
import {
  headOf,
  localDefaultBranchInSync,
  localExists,
  localRemoteMatches,
  urlOf,
  withMirror,
} from '../src';
import { cloneFiles, homeWith } from './home';

function withRemote() {
  const remote = makeRepository({ a: '1' });
  plainGit(remote, 'branch', '-M', 'trunk');
  const commit = () => (
    plainGit(remote, 'commit', '-q', '--allow-empty', '-m', 'more'),
    plainGit(remote, 'rev-parse', 'HEAD').trim()
  );
  const tip = commit();
  const { home, git, fleet } = homeWith('~/clone');
  plainGit(home, 'clone', '-q', remote, 'clone');
  return { remote, commit, tip, home, git, repository: fleet().repositories[0] };
}

test('a mirror holds the tip alone until history is asked for, and then keeps it', async () => {
  const { remote, commit, tip, home, git, repository } = withRemote();
  const url = (await urlOf(git, repository))!;
  expect(await headOf(git, home, url)).toEqual({
    ok: true,
    value: { commit: tip, branch: 'trunk' },
  });
  const source = {
    git,
    repository,
    url: `file://${remote}`,
    store: makeFolder(),
    lock: { purpose: '', timeoutMs: 0 },
  };
  await withMirror(source, async (mirror) => {
    const depth = async (options: object) =>
      plainGit(mirror.path, 'rev-list', '--count', await mirror.fetch('HEAD', options)).trim();
    expect(await depth({ tipOnly: true })).toBe('1');
    expect(await depth({ tipOnly: true, known: tip })).toBe('1');
    expect(await depth({ known: tip })).toBe('2');
    commit();
    expect(await depth({ tipOnly: true })).toBe('3');
    await expect(mirror.fetch('refs/heads/none')).rejects.toThrow(
      "git fetch: couldn't find remote ref",
    );
  });
});

test('an empty remote, a missing default branch and a missing remote are told apart', async () => {
  const { remote, home, git } = withRemote();
  plainGit(home, 'init', '-q', '--bare', 'empty');
  plainGit(remote, 'symbolic-ref', 'HEAD', 'refs/heads/gone');
  expect(await headOf(git, home, join(home, 'empty'))).toMatchObject({
    ok: true,
    value: { commit: undefined },
  });
  expect(await headOf(git, home, remote)).toMatchObject({
    problem: expect.stringContaining('default one is missing'),
  });
  expect(await headOf(git, home, 'ext::sh -c true')).toMatchObject({
    problem: expect.stringContaining('not allowed'),
  });
});

test('the local checks give their reasons', async () => {
  const { git, repository } = withRemote();
  const inSync = (defaultBranch?: string) =>
    localDefaultBranchInSync.judge({ repository, git, defaultBranch });
  expect(
    [await inSync('trunk'), await inSync(), await inSync('main')].map(({ kind }) => kind),
  ).toEqual(['pass', 'pass', 'skip']);
  const others = homeWith('acme/api\nacme/none\n~/gone\nacme/ok', '', {
    ...cloneFiles('code/acme/api', 'git@github.com:other/api'),
    ...cloneFiles('code/ok', 'git@github.com:acme/ok'),
  }).fleet().repositories;
  const verdicts = (check: typeof localExists) =>
    others.map((one) => check.judge({ repository: one, git }).kind);
  expect(verdicts(localExists)).toEqual(['pass', 'skip', 'skip', 'pass']);
  expect(verdicts(localRemoteMatches)).toEqual(['skip', 'pass', 'pass', 'pass']);
});
