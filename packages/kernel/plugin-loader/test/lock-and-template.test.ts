import { makeFolder, thrownBy, writeFiles } from '@codegenie/testing';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createPlugin, loadPlugins, updateLock } from '../src';
import { digestOf, lockedFolder, plugin } from './plugin-folder';

test('locking says how each plugin stood, and runs none', async () => {
  const { root, lockPath } = lockedFolder({
    ...plugin('same'),
    ...plugin('edited'),
    ...plugin('gone'),
  });
  writeFiles(root, { ...plugin('new', { api: 'while (true) {}' }), 'edited/x': '' });
  rmSync(join(root, 'gone'), { recursive: true });
  const { value } = await updateLock(root, lockPath);
  expect(value.map(({ name, status }) => `${name} ${status}`)).toEqual([
    'edited changed',
    'gone missing',
    'new unlocked',
    'same locked',
  ]);
  expect(Object.entries(JSON.parse(readFileSync(lockPath, 'utf8')))).toEqual(
    ['edited', 'new', 'same'].map((name) => [name, digestOf(join(root, name))]),
  );
});

test.each([
  ['MissingExtends', plugin('b', { manifest: 'extends: c' })],
  ['MissingManifest', { 'b/x': '' }],
  ['LockFileMalformed', { 'PLUGINS.lock': '<<<<<<< ours' }],
])('locking leaves the lock alone on %s', async (kind, files) => {
  const { root, lockPath } = lockedFolder(plugin('a'));
  writeFiles(root, files);
  const before = readFileSync(lockPath, 'utf8');
  expect(await updateLock(root, lockPath)).toMatchObject({ problem: { kind } });
  expect(readFileSync(lockPath, 'utf8')).toBe(before);
});

test('a new plugin loads once it is locked', async () => {
  const root = join(makeFolder(), 'not/yet');
  const lockPath = join(root, 'PLUGINS.lock');
  expect(createPlugin(root, 'my-facts')).toEqual({
    folder: join(root, 'my-facts'),
    probe: 'my_facts',
  });
  await updateLock(root, lockPath);
  expect(await loadPlugins(root, lockPath)).toMatchObject({
    value: { loaded: [{ probes: ['my_facts'] }] },
  });
});

test.each([
  ['../up', 'cannot name'],
  ['language-detection', 'built-in'],
  ['taken', 'already exists'],
])('a new plugin cannot be called %s', (name, reason) => {
  expect(thrownBy(() => createPlugin(makeFolder({ 'taken/x': '' }), name))).toMatchObject({
    message: expect.stringContaining(reason),
  });
});

test('a folder that cannot be written is moved with --plugins, not --out', async () => {
  const root = makeFolder({ file: '' });
  const failure = {
    code: 'OUTPUT_NOT_WRITABLE',
    hint: 'move that file, or write somewhere else with --plugins <dir>',
  };
  expect(thrownBy(() => createPlugin(join(root, 'file'), 'a'))).toMatchObject(failure);
  await expect(updateLock(root, join(root, 'file/PLUGINS.lock'))).rejects.toMatchObject(failure);
});
