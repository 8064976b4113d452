import { makeFolder } from '@codegenie/testing';
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { MINUTES } from './installing';
import { UNSHARE } from './real-gh';

const DEMO = join(__dirname, '../demo/fleet.mjs');

jest.setTimeout(5 * MINUTES);

const pathOf = (program: string) =>
  execFileSync('bash', ['-c', `type -P ${program}`], { encoding: 'utf8' }).trim();

test.each([
  ['your gh', ['sh', 'git', 'node', 'gh', 'bwrap', 'env', 'true']],
  ['a stand-in for gh', ['sh', 'git', 'node']],
])('the fleet demo runs through %s, with no network, and leaves nothing', (through, programs) => {
  const env = { PATH: makeFolder(), TMPDIR: makeFolder() };
  for (const program of programs) symlinkSync(pathOf(program), join(env.PATH, program));
  const { status, stdout, stderr } = spawnSync(
    pathOf('unshare'),
    [UNSHARE, process.execPath, DEMO],
    { env, encoding: 'utf8' },
  );
  const isSandboxed = programs.includes('bwrap');
  const complaints = stderr.split('\n').filter((line) => /warning|error/.test(line));
  expect([status, complaints]).toEqual([
    0,
    Array(isSandboxed ? 0 : 2).fill(expect.stringContaining('there is no sandbox')),
  ]);
  expect(stdout).toContain(`--apply --sandbox ${isSandboxed ? 'fs+no-net' : 'none'}`);
  expect(stdout.match(/^\+FROM node:22-alpine$/gm)).toHaveLength(2);
  expect(stdout).toMatch(/^open +acme\/api .*\nopen +acme\/mailer /m);
  for (const verb of ['merge', 'approve', 'rebase', 'warn', 'delete', 'remove', 'open'])
    expect(stdout).toContain(`\nwould ${verb} `);
  expect(stdout).toContain(`reached through ${through}`);
  expect(stdout).toContain('made 2 changes');
  expect(stdout.split('\n').filter((line) => line.length > 110)).toEqual([]);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});
