import { makeFolder, until, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { watchFolders } from '../src';

test('sees a change, also in a folder that was made later', async () => {
  const root = makeFolder();
  let seen = () => {};
  const watcher = watchFolders(() => seen());
  const after = (change) => new Promise((resolve) => ((seen = () => resolve('seen')), change()));
  watcher.add([root, root, join(root, 'missing')]);
  expect(await after(() => fs.mkdirSync(join(root, 'new')))).toBe('seen');
  expect(await after(() => writeFiles(root, { 'new/a': '' }))).toBe('seen');
  watcher.close();
});

test.each([
  ['new/deep/down', true],
  ['new/node_modules/a', false],
  ['new/out/a', false],
])('after %s is made at once, a change in it is seen: %s', async (folder, isSeen) => {
  const root = makeFolder();
  const onChange = jest.fn();
  const watcher = watchFolders(onChange, (one) => one === join(root, 'new/out'));
  watcher.add([root]);
  fs.mkdirSync(join(root, folder), { recursive: true });
  await until(() => onChange.mock.calls.length > 0);
  await sleep(100);
  onChange.mockClear();
  writeFiles(root, { [`${folder}/a`]: '' });
  await sleep(300);
  watcher.close();
  expect(onChange.mock.calls.length > 0).toBe(isSeen);
});
