import { makeFolder } from '@codegenie/testing';
import { spawnSync } from 'node:child_process';
import config from './jest.config';

test.each([
  { call: "test('second', () => {})", status: 0 },
  { call: "test.skip('second', () => {})", status: 1 },
  { call: "test.only('second', () => {})", status: 1 },
  { call: "test.todo('second')", status: 1 },
])('a run with $call exits $status', ({ call, status }) => {
  const rootDir = makeFolder({ 'a.test.js': `test('first', () => {}); ${call};` });
  const options = JSON.stringify({ rootDir, reporters: config.reporters, transform: {} });
  const argv = [require.resolve('jest/bin/jest'), '--config', options];
  const ran = spawnSync(process.execPath, argv, { encoding: 'utf8' });
  expect([ran.status, ran.stderr.includes('may be skipped')]).toEqual([status, status === 1]);
});
