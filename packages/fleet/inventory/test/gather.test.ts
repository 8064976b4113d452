import { CodegenieError } from '@codegenie/errors';
import { openPrograms } from '@codegenie/exec-allowlist';
import { loadFleet, loadSetup, openGit, recordRun } from '@codegenie/fleet';
import { git, makeFolder, makeRepository } from '@codegenie/testing';
import { join } from 'node:path';
import { gatherFleet, localEngine, scan, type Scanner } from '../src';
import { readEntry, readFailure } from '../src/store';

const FILES = { 'main.go': 'package main\n' };
const quiet = () => undefined;

function fleetOf(...lines: string[]) {
  const home = makeFolder();
  const env = { HOME: home, PATH: process.env.PATH };
  const store = join(home, 'store');
  const fleet = loadFleet(loadSetup({ env }), { list: Buffer.from(lines.join('\n')) });
  const options = {
    command: 'gather',
    args: [],
    version: '0',
    actor: 'test',
    skipChecks: [],
    lockTimeoutMs: 1000,
    reporterFor: () => ({ info: quiet, warn: quiet, progress: quiet }),
  };
  const gather = (scanner: Scanner = scan) =>
    recordRun(fleet, options, (run) => {
      const tools = {
        git: openGit(openPrograms({ git: '' }, env), env),
        scan: scanner,
        lock: run.lock,
      };
      const engine = localEngine(
        { ...tools, store, home, client: { version: '0', commit: null } },
        1,
      );
      return gatherFleet(run, { store, engine, worktree: false, restart: false });
    });
  return { store, gather, keys: fleet.repositories.map(({ key }) => key) };
}

test('reads a remote, an empty remote and a folder, skips what is gone, and sees no change after', async () => {
  const remote = makeRepository(FILES);
  const empty = makeFolder();
  git(empty, 'init', '-q', '--bare');
  const { store, keys, gather } = fleetOf(
    `file://${remote}`,
    `file://${empty}`,
    makeRepository(FILES),
    join(empty, 'gone'),
    `file://${empty}/gone`,
  );
  expect(await gather()).toMatchObject({
    exitCode: 3,
    headline: expect.stringContaining('3 of 5 (3 changed'),
  });
  expect(keys.map((key) => readEntry(store, key))).toMatchObject([
    { source: 'remote', commit: git(remote, 'rev-parse', 'HEAD').trim() },
    { commit: null, bytes: 0 },
    { source: 'worktree' },
    'missing',
    'missing',
  ]);
  expect((await gather()).headline).toContain('0 changed, 3 unchanged');
});

test('a failure keeps the last entry, until a good gather clears it', async () => {
  const { store, keys, gather } = fleetOf(makeRepository(FILES));
  await gather();
  expect((await gather(() => Promise.reject(new Error('disk full')))).exitCode).toBe(2);
  expect(readFailure(store, keys[0])?.reason).toBe('disk full');
  expect(readEntry(store, keys[0])).toMatchObject({ source: 'worktree' });
  await gather();
  expect(readFailure(store, keys[0])).toBeUndefined();
});

test('a run that was cut short goes on where it stopped', async () => {
  const { keys, gather } = fleetOf(makeRepository(FILES), makeRepository(FILES));
  const rejected = new CodegenieError('PLUGIN_REJECTED', 'bad plugin', 'remove it');
  await expect(
    gather((request) => (request.key === keys[0] ? scan(request) : Promise.reject(rejected))),
  ).rejects.toThrow('bad plugin');
  expect((await gather()).headline).toContain(
    '1 changed, 0 unchanged, 1 done before the interruption',
  );
});
