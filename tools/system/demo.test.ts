import { makeFolder } from '@codegenie/testing';
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { MINUTES } from './installing';
import { UNSHARE } from './real-gh';

const DEMO = join(__dirname, '../demo/fleet.mjs');

jest.setTimeout(5 * MINUTES);

const pathOf = (program: string) =>
  execFileSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).trim();

test.each([
  ['your gh', ['sh', 'git', 'gh']],
  ['a stand-in for gh', ['sh', 'git']],
])('the fleet demo runs through %s, with no network, and leaves nothing', (through, programs) => {
  const env = { PATH: makeFolder(), TMPDIR: makeFolder() };
  for (const program of programs) symlinkSync(pathOf(program), join(env.PATH, program));
  const { status, stdout, stderr } = spawnSync(
    pathOf('unshare'),
    [UNSHARE, process.execPath, DEMO],
    { env, encoding: 'utf8' },
  );
  expect([status, stderr]).toEqual([0, expect.not.stringMatching(/warning|error/)]);
  for (const verb of ['merge', 'approve', 'rebase', 'warn', 'delete', 'remove'])
    expect(stdout).toContain(`\nwould ${verb} `);
  expect(stdout).toContain(`reached through ${through}`);
  expect(stdout).toContain('made 0 changes');
  expect(stdout.split('\n').filter((line) => line.length > 110)).toEqual([]);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});
