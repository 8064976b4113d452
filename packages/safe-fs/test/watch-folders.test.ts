import { makeFolder, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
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
