import { makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { APP, codegenie, read, SOURCES, YAML } from './codegenie';

test('--watch prints a line of JSON for each change, and Ctrl-C leaves an artifact that verifies', async () => {
  const root = makeRepository(SOURCES);
  const argv = [join(APP, 'bin/codegenie.js'), 'gather', root, '--watch', '--json'];
  const child = spawn(process.execPath, argv, {
    env: { PATH: process.env.PATH, HOME: makeFolder() },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  try {
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    const nextCounts = async () =>
      JSON.parse((await lines.next()).value).probes.language_detection.language_stack.counts;
    expect(await nextCounts()).toEqual({ javascript: 1 });
    writeFiles(root, { 'b.py': 'b = 1\n' });
    expect(await nextCounts()).toEqual({ javascript: 1, python: 1 });
  } finally {
    child.kill('SIGINT');
  }
  expect(await once(child, 'exit')).toEqual([130, null]);
  expect([
    read(root, YAML).includes('python'),
    (await codegenie(['audit', 'verify', root])).status,
  ]).toEqual([true, 0]);
});

test('--watch does not go with --no-cache', async () => {
  expect(await codegenie(['gather', makeFolder(), '--watch', '--no-cache'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('BAD_USAGE'),
  });
});
