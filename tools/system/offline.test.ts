import { makeFolder } from '@codegenie/testing';
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';

const CODEGENIE = join(__dirname, '../../apps/cli/bin/codegenie.js');
const FIXTURES = join(__dirname, '../../fixtures');

/** Without the right to leave the network, it takes a user namespace. */
const UNSHARE = spawnSync('unshare', ['-n', 'true']).status === 0 ? '-n' : '-rn';

function gatherFixtures(program: string, ...before: string[]) {
  const argv = [...before, CODEGENIE, 'gather', FIXTURES, '--out', makeFolder(), '--json'];
  const env = { PATH: process.env.PATH, HOME: makeFolder() };
  const stdout = execFileSync(program, argv, { env, stdio: 'pipe', encoding: 'utf8' });
  return JSON.parse(stdout).probes;
}

test('with no network at all, every probe succeeds and gives the same facts', () => {
  const offline = gatherFixtures('unshare', UNSHARE, process.execPath);
  expect(Object.keys(offline)).toEqual(expect.arrayContaining(['dependencies', 'code_map']));
  expect(Object.keys(offline).filter((name) => offline[name].errors?.length > 0)).toEqual([]);
  expect(offline).toEqual(gatherFixtures(process.execPath));
});
