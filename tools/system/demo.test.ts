import { makeFolder } from '@codegenie/testing';
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { MINUTES } from './installing';
import { UNSHARE } from './real-gh';

const DEMO = join(__dirname, '../demo/fleet.mjs');

jest.setTimeout(5 * MINUTES);

const pathOf = (program: string) =>
  execFileSync('bash', ['-c', `PATH=$PATH:/usr/sbin:/sbin type -P ${program}`], {
    encoding: 'utf8',
  }).trim();

test.each([
  ['your gh', ['sh', 'git', 'node', 'npm', 'gh', 'bwrap', 'env', 'true']],
  ['a stand-in for gh', ['sh', 'git', 'node', 'npm']],
])('the fleet demo runs through %s, with no network, and leaves nothing', (through, programs) => {
  const env = { PATH: makeFolder(), TMPDIR: makeFolder() };
  for (const program of programs) symlinkSync(pathOf(program), join(env.PATH, program));
  // The demo's registry needs loopback, which a new network namespace has switched off.
  const { status, stdout, stderr } = spawnSync(
    pathOf('unshare'),
    [UNSHARE, 'sh', '-c', '"$0" link set lo up && exec "$@"', pathOf('ip'), process.execPath, DEMO],
    { env, encoding: 'utf8' },
  );
  const isSandboxed = programs.includes('bwrap');
  const complaints = stderr.split('\n').filter((line) => /warning|error/.test(line));
  expect([status, complaints]).toEqual([
    0,
    [
      ...Array(isSandboxed ? 0 : 2).fill(expect.stringContaining('there is no sandbox')),
      // One repository has no lock, and another is of an ecosystem without advisories.
      ...Array(4).fill(expect.stringMatching(/^warning: (?=.*not known).*acme\/(billing|docs)/)),
    ],
  ]);
  expect(stdout).toContain(`--apply --sandbox ${isSandboxed ? 'fs+no-net' : 'none'}`);
  expect(stdout.match(/^\+FROM node:22-alpine$/gm)).toHaveLength(2);
  expect(stdout).toMatch(/^open +acme\/api .*\nopen +acme\/mailer /m);
  for (const verb of ['merge', 'approve', 'rebase', 'warn', 'delete', 'remove', 'open'])
    expect(stdout).toContain(`\nwould ${verb} `);
  expect(stdout).toContain(`reached through ${through}`);
  expect(stdout).toContain('Yes: DEMO-2026-0001 affects 3 of 8 repositories');
  expect(stdout.match(/(?<=^open: done +)\S+(?= codegenie\/fix-.*1\.0\.1$)/gm)).toEqual([
    'acme/blog',
    'acme/shop',
  ]);
  expect(stdout).toMatch(/^acme\/wiki: slugger 1.0.0 stays .*\n +sitemap 3.0.0 needs slugger/m);
  expect(stdout).toMatch(/^keep +acme\/shop .*its pull request is up to date$/m);
  expect(stdout).toMatch(/reach `imported`[^]*"npm ci --dry-run" passes[^]*"npm test" passes/);
  expect(stdout).toMatch(/^Audit digest: `sha256:\w{64}`$/m);
  expect(stdout).toContain('made 4 changes');
  // That one line lists every other feed.
  const lines = stdout.split('\n').filter((line) => !line.startsWith('Not imported:'));
  expect(lines.filter((line) => line.length > 110)).toEqual([]);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});
