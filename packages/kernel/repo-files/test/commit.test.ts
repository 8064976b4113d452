import { findGit } from '@codegenie/exec-allowlist';
import { git, makeRepository } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { createFileSet, listCommit, mergeBase, openCommit } from '../src';

async function open(root, memos?) {
  const tool = await findGit(root);
  const commit = await openCommit(tool, 'HEAD');
  const read = jest.spyOn(commit, 'read');
  return { read, files: createFileSet(await listCommit(root, commit, { git: tool }), { memos }) };
}

test('many files take one call of git, and none once their objects are remembered', async () => {
  const root = makeRepository({ a: '1', b: '', 'c/d': '\n2\n' });
  const stored = new Map();
  const memos = {
    read: (name) => stored.get(name),
    write: async (name, body) => void stored.set(name, body),
  };
  const first = await open(root, memos);
  const inputs = await first.files.select(['**']);
  await first.files.save();
  const second = await open(root, memos);
  expect(await second.files.select(['**'])).toEqual(inputs);
  expect([
    first.read.mock.calls.length,
    second.read.mock.calls.length,
    new Set(inputs.fingerprints).size,
  ]).toEqual([1, 0, 3]);
});

test('an object that git has lost is unreadable, and spares the rest', async () => {
  const root = makeRepository({ a: '1', b: '2' });
  const { files } = await open(root);
  const id = git(root, 'rev-parse', 'HEAD:a').trim();
  fs.rmSync(join(root, '.git/objects', id.slice(0, 2), id.slice(2)));
  expect((await files.select(['**'])).fingerprints).toEqual([
    'unreadable',
    expect.stringMatching(/^sha256:/),
  ]);
});

test('an unknown ref gets the nearest, and unrelated histories have no base', async () => {
  const root = makeRepository();
  git(root, 'branch', 'trunk');
  git(root, 'checkout', '-q', '--orphan', 'fresh');
  git(root, 'commit', '-q', '--allow-empty', '-m', 'fresh');
  await expect(mergeBase(await findGit(root), 'trnk')).rejects.toMatchObject({
    hint: 'did you mean "trunk"?',
  });
  await expect(mergeBase(await findGit(root), 'trunk')).rejects.toThrow('no common commit');
});
