import { makeFolder, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { cli } from './fake-host';

test('a plugin is written, locked, changed and removed, and each command says so', async () => {
  const folder = makeFolder();
  const plugins = (...argv: string[]) => cli(['plugins', ...argv, '--plugins', folder]);
  const says = (pattern: RegExp) => ({ status: 0, stdout: expect.stringMatching(pattern) });
  expect(await plugins('list')).toMatchObject(says(/^no plugins/));
  expect(await plugins('new', 'todos')).toMatchObject(says(/next: codegenie plugins lock/));
  expect(await plugins('list')).toMatchObject(says(/^todos .* unlocked/));
  expect(await plugins('lock')).toMatchObject(says(/^added +todos/));
  expect(await plugins('lock')).toMatchObject(says(/^nothing changed/));
  expect(await plugins('verify')).toMatchObject(says(/^ok: 1 plugin/));
  writeFiles(folder, { 'todos/notes.txt': 'new' });
  expect((await plugins('verify')).status).toBe(4);
  expect(JSON.parse((await plugins('list', '--json')).stdout).plugins).toMatchObject([
    { name: 'todos', status: 'changed' },
  ]);
  expect(await plugins('lock')).toMatchObject(says(/^changed +todos/));
  fs.rmSync(join(folder, 'todos'), { recursive: true });
  expect(await plugins('list')).toMatchObject(says(/^todos +missing/));
  expect(await plugins('lock')).toMatchObject(says(/^removed +todos/));
});
