import { findGit } from '@codegenie/exec-allowlist';
import { git, makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import { openCommit } from '../src';

test('a blobless clone gives the files that it has of a commit, when asked to', async () => {
  const origin = makeRepository({ a: 'old', b: 'same' });
  writeFiles(origin, { a: 'new' });
  git(origin, 'commit', '-qam', 'change');
  git(origin, 'config', 'uploadpack.allowFilter', 'true');
  const clone = makeFolder();
  git(clone, 'clone', '-q', '--filter=blob:none', `file://${origin}`, '.');
  const found = await findGit(clone);
  await expect(openCommit(found, 'HEAD~1')).rejects.toMatchObject({ code: 'GIT_FAILED' });
  const commit = await openCommit(found, 'HEAD~1', { partialClone: true });
  expect(commit.entries).toMatchObject([
    { path: 'a', isMissing: true },
    { path: 'b', isMissing: false, size: 4 },
  ]);
  expect(await commit.read(commit.entries)).toEqual([undefined, Buffer.from('same')]);
});
