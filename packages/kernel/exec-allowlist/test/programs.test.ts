import { makeFolder } from '@codegenie/testing';
import { once } from 'node:events';
import { chmodSync, closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { openPrograms } from '../src';

const env = { PATH: process.env.PATH, SOME_TOKEN: 'kept' };
const programs = openPrograms({ sh: 'install a shell', absent: 'install absent' }, env);

test('runs anywhere, with exactly the given environment', async () => {
  const cwd = makeFolder();
  const script = ['-c', 'echo "$SOME_TOKEN:$OTHER:$PWD"; exit 3'];
  const result = await programs.run('sh', script, { cwd });
  expect([result.exitCode, String(result.stdout)]).toEqual([3, `kept::${cwd}\n`]);
  const other = await programs.run('sh', script, { cwd, env: { OTHER: 'x' } });
  expect(String(other.stdout)).toBe(`:x:${cwd}\n`);
});

test('refuses what is not listed, and says how to install what is missing', async () => {
  await expect(programs.run('ls', [])).rejects.toMatchObject({ code: 'EXEC_NOT_ALLOWED' });
  await expect(programs.run('absent', [])).rejects.toMatchObject({ hint: 'install absent' });
});

test('a relative folder on PATH is passed over, and an absolute program is taken as it is', () => {
  const tool = join(makeFolder({ tool: '#!/bin/sh\n' }), 'tool');
  chmodSync(tool, 0o755);
  const listed = openPrograms(
    { tool: 'none', [tool]: 'none' },
    { PATH: `../../../../../../..${join(tool, '..')}` },
  );
  expect(() => listed.locate('tool')).toThrow('not on PATH');
  expect(listed.locate(tool)).toBe(tool);
});

test('talks to a started program', async () => {
  const child = programs.start('sh', ['-c', 'read line; echo "got $line"']);
  child.stdin.end('it\n');
  expect(await text(child.stdout)).toBe('got it\n');
  expect(await child.ended).toEqual({ exitCode: 0, signal: null });
});

test('a signal reaches all that a program started', async () => {
  const child = programs.start('sh', ['-c', 'sleep 100 & echo ready; wait']);
  await once(child.stdout, 'data');
  child.signal('SIGTERM');
  expect(await child.ended).toEqual({ exitCode: null, signal: 'SIGTERM' });
  expect(child.stdout.readableEnded).toBe(true);
  child.signal('SIGKILL');
});

test('an attached program gives its exit code, and a bad folder is an error', async () => {
  expect(await programs.attach('sh', ['-c', 'exit 9']).ended).toMatchObject({ exitCode: 9 });
  await expect(programs.attach('sh', [], { cwd: '/no/such' }).ended).rejects.toMatchObject({
    code: 'EXEC_MISSING',
  });
});

test('an attached program gets the descriptors that its arguments name', async () => {
  const descriptor = openSync(`${makeFolder({ code: '7' })}/code`, 'r');
  const args = ['-c', 'exit $(cat "$0")', `/dev/fd/${descriptor}`, '--closed=/dev/fd/999'];
  expect(await programs.attach('sh', args).ended).toMatchObject({ exitCode: 7 });
  closeSync(descriptor);
});
