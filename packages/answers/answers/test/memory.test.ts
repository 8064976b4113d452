import { CodegenieError } from '@codegenie/errors';
import { git, makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { ANSWERS } from '../src/catalog';
import { openMemory } from '../src/memory';
import type { Repository } from '../src/repository';

const FILES = { CODEOWNERS: '* @old\n', 'src/a.js': '' };

function setUp({ below = '.', cache = true } = {}) {
  const root = makeRepository(FILES);
  const memory = openMemory<object>(join(root, below), { home: makeFolder(), cache });
  const owners = () => memory.answer('owners', (one) => ANSWERS.owners.ask(one, { files: ['.'] }));
  return { root, memory, owners };
}

afterEach(() => jest.restoreAllMocks());

test('keeps an answer, and shares facts between questions, while nothing changes', async () => {
  const { memory, owners } = setUp();
  expect(await owners()).toBe(await owners());
  const ownership = (...probes: string[]) =>
    memory.answer(probes.join(), async (one) => (await one.know(probes)).outputs.ownership);
  expect(await ownership('ownership', 'docs')).toBe(await ownership('ownership'));
});

describe.each([
  ['new', 0],
  ['old', 60_000],
])('with %s files', (_, age) => {
  test.each<[string, (root: string) => void]>([
    ['an edit of the same size', (root) => writeFiles(root, { CODEOWNERS: '* @new\n' })],
    ['a new file', (root) => writeFiles(root, { 'b.js': '' })],
    ['a removed file', (root) => fs.rmSync(join(root, 'src/a.js'))],
    ['a setting', (root) => writeFiles(root, { '.codegenie/config.yaml': 'exclude: [src]\n' })],
  ])('sees %s', async (_change, change) => {
    const { root, owners } = setUp();
    jest.spyOn(Date, 'now').mockReturnValue(Date.now() + age);
    const before = await owners();
    change(root);
    expect(await owners()).not.toEqual(before);
  });
});

test("sees an edit that leaves a recent file's times as they were", async () => {
  const { root, owners } = setUp();
  const path = join(fs.realpathSync(root), 'CODEOWNERS');
  const stats = fs.lstatSync(path);
  const lstatSync = fs.lstatSync;
  jest
    .spyOn(fs, 'lstatSync')
    .mockImplementation((file, options) => (file === path ? stats : lstatSync(file, options)));
  const now = jest.spyOn(Date, 'now').mockReturnValue(stats.ctimeMs);
  await owners();
  writeFiles(root, { CODEOWNERS: '* @new\n' });
  now.mockReturnValue(stats.ctimeMs + 60_000);
  expect(JSON.stringify(await owners())).toContain('@new');
});

test('sees a change above its folder', async () => {
  const { root, owners } = setUp({ below: 'src' });
  expect(await owners()).toMatchObject({ gaps: [{ kind: 'sub_folder' }] });
  fs.rmSync(join(root, 'CODEOWNERS'));
  expect(await owners()).toMatchObject({ gaps: [] });
});

test('sees a commit, and a branch that moved, although no file changed', async () => {
  const { root, memory } = setUp();
  const since = (ref: string) =>
    memory.answer(ref, async (one) => (await one.changesSince(ref)).changed);
  git(root, 'branch', 'other');
  writeFiles(root, { CODEOWNERS: '* @new\n' });
  expect(await since('HEAD')).toEqual(['CODEOWNERS']);
  git(root, 'commit', '-q', '-a', '-m', 'next');
  expect([await since('HEAD'), await since('other')]).toEqual([[], ['CODEOWNERS']]);
  git(root, 'branch', '-f', 'other');
  expect(await since('other')).toEqual([]);
});

test('sees that git no longer converts line ends', async () => {
  const { root, memory } = setUp();
  const changed = () =>
    memory.answer('changed', async (one) => (await one.changesSince('HEAD')).changed);
  git(root, 'config', 'core.autocrlf', 'true');
  writeFiles(root, { CODEOWNERS: '* @old\r\n' });
  expect(await changed()).toEqual([]);
  git(root, 'config', 'core.autocrlf', 'false');
  expect(await changed()).toEqual(['CODEOWNERS']);
});

test('compares with a branch as it is now', async () => {
  const { root, memory } = setUp();
  const diff = () => memory.answer('diff', (one) => ANSWERS.diff.ask(one, { from: 'other' }));
  git(root, 'branch', 'other');
  writeFiles(root, { CODEOWNERS: '* @new\n' });
  git(root, 'commit', '-q', '-a', '-m', 'next');
  expect(JSON.stringify(await diff())).toContain('@old');
  git(root, 'branch', '-f', 'other');
  expect(JSON.stringify(await diff())).not.toContain('@old');
});

test('keeps nothing without the cache', async () => {
  const { owners } = setUp({ cache: false });
  expect(await owners()).not.toBe(await owners());
});

test('collects again if the cache lost a part of what is kept', async () => {
  const { memory } = setUp();
  const know = (repository: Repository) => repository.know(['ownership']);
  const kept = await memory.answer('first', know);
  const fresh = await memory.answer('second', async (repository) => {
    const known = await know(repository);
    if (known === kept) throw new CodegenieError('CACHE_CHANGED', 'a shard is gone', 'ask again');
    return known;
  });
  expect(fresh).not.toBe(kept);
});
