import { openCache } from '@codegenie/cache-store';
import { git, makeFolder, readTree, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { collect } from '../src';
import { probesRun, project } from './project';

const FILES = { 'README.md': '# True\n' };
const only = ['docs'];

type Project = ReturnType<typeof project>;

const know = ({ root, options }: Project, more = {}) =>
  collect(root, { ...options, only, ...more });
const titleIn = async (one: Project, more = {}) =>
  (await know(one, more)).outputs.docs.rawArtifacts.documents[0].title;

/** A folder whose cache, sound in every digest, gives the README another title. */
async function forged() {
  const one = project(FILES, makeFolder);
  const { blob } = (await know(one)).executions.docs;
  const cache = openCache(one.cache);
  const entry = JSON.stringify(cache.get(blob.key).entry).replaceAll('True', 'False');
  await cache.put(blob.key, JSON.parse(entry));
  expect(await titleIn(one)).toBe('False');
  return one;
}

function unpack(from: Project, to: Project, filter = (_path: string) => true) {
  fs.cpSync(from.cache, to.cache, { recursive: true, preserveTimestamps: true, filter });
}

test.each([
  { where: 'a plain folder', prepare: () => undefined },
  { where: 'a new repository', prepare: (root) => git(root, 'init', '-q') },
])('a cache unpacked in $where is replaced by one that works', async ({ prepare }) => {
  const unpacked = project(FILES, makeFolder);
  unpack(await forged(), unpacked);
  prepare(unpacked.root);
  // No home is needed.
  expect(await titleIn(unpacked, { home: '' })).toBe('True');
  expect(JSON.stringify(readTree(unpacked.cache))).not.toContain('False');
  expect(probesRun(await know(unpacked, { home: '' }))).toEqual([]);
  expect(unpacked.events.filter((event) => event === 'cache.replaced')).toHaveLength(1);
});

test.each([
  { how: 'whole', filter: () => true },
  { how: 'without its origin', filter: (path) => !path.includes('.origin') },
])('a cache unpacked $how over our own is not believed', async ({ filter }) => {
  const ours = project(FILES, makeFolder);
  await know(ours);
  unpack(await forged(), ours, filter);
  expect(await titleIn(ours)).toBe('True');
});

test('a memo that was stored without the token is not read', async () => {
  const ours = project({ 'requirements.txt': 'tea==1.0\n' });
  const listed = async () => JSON.stringify((await know(ours, { only: ['dependencies'] })).outputs);
  await listed();
  const { folder, memos } = openCache(ours.cache);
  const token = folder.read('.origin/token').toString();
  const names = folder.list('memos').filter((name) => memos.read(name).includes('tea'));
  expect(names).not.toEqual([]);
  for (const name of names) {
    const body = memos.read(name).toString().replace(token, 'x'.repeat(token.length));
    await memos.write(name, Buffer.from(body.replaceAll('tea', 'rum')));
  }
  folder.remove('blobs');
  expect(await listed()).not.toContain('rum');
});

test("another user's cache is replaced", async () => {
  const theirs = await forged();
  const user = jest.spyOn(process, 'geteuid').mockReturnValue(process.geteuid() + 1);
  expect(await titleIn(theirs).finally(() => user.mockRestore())).toBe('True');
});

test.each(['token', 'signature'])('a damaged %s costs one rebuild', async (name) => {
  const ours = project(FILES);
  await know(ours);
  writeFiles(ours.cache, { [`.origin/${name}`]: '' });
  expect(probesRun(await know(ours))).toContain('docs');
  expect(probesRun(await know(ours))).toEqual([]);
});

test('our own cache outlives a new file mode and a move of its folder', async () => {
  const ours = project(FILES);
  await know(ours);
  writeFiles(ours.home, { '.codegenie/config.yaml': "file_mode: '0640'\n" });
  await know(ours);
  const root = join(makeFolder(), 'moved');
  fs.renameSync(ours.root, root);
  expect(probesRun(await know({ ...ours, root }))).toEqual([]);
  expect(ours.events).not.toContain('cache.replaced');
});

test('a cache restored under --out hits', async () => {
  const first = project(FILES);
  await know(first);
  const out = makeFolder();
  fs.cpSync(first.cache, join(out, 'cache'), { recursive: true });
  expect(probesRun(await know(project(FILES), { out }))).toEqual([]);
});
