import { makeFolder } from '@codegenie/testing';
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';

const CODEGENIE = join(__dirname, '../../apps/cli/bin/codegenie.js');
const FIXTURES = join(__dirname, '../../fixtures');

/** Root may leave the network as it is. Others need a user namespace, which not every system allows. */
const UNSHARE = process.getuid?.() === 0 ? '-n' : '-rn';
const testWithUnshare = spawnSync('unshare', [UNSHARE, 'true']).status === 0 ? test : test.skip;

function gatherFixtures(program: string, ...before: string[]) {
  const argv = [...before, CODEGENIE, 'gather', FIXTURES, '--out', makeFolder(), '--json'];
  const env = { PATH: process.env.PATH, HOME: makeFolder() };
  const stdout = execFileSync(program, argv, { env, stdio: 'pipe', encoding: 'utf8' });
  return JSON.parse(stdout).probes;
}

testWithUnshare('with no network at all, every probe succeeds and gives the same facts', () => {
  const offline = gatherFixtures('unshare', UNSHARE, process.execPath);
  expect(Object.keys(offline)).toEqual(expect.arrayContaining(['dependencies', 'code_map']));
  expect(Object.keys(offline).filter((name) => offline[name].errors?.length > 0)).toEqual([]);
  expect(offline).toEqual(gatherFixtures(process.execPath));
});
