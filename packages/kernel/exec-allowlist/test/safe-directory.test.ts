import { makeFolder, makeRepository } from '@codegenie/testing';
import fs from 'node:fs';
import { delimiter, join } from 'node:path';
import { findGit } from '../src';
import { findProgram } from '../src/find-program';

const original = process.env;
afterEach(() => (process.env = original));

/** Asks a git that takes the repository for another user's, and gives all that it was told. */
async function askWith(environmentFor: (root: string) => Record<string, string>) {
  const root = makeRepository({ a: '' });
  const bin = makeFolder();
  const script = `echo "$@" >> ${bin}/told; env >> ${bin}/told
    GIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec ${findProgram('git', root)} "$@"`;
  fs.writeFileSync(join(bin, 'git'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  process.env = { PATH: bin + delimiter + original.PATH, HOME: bin, ...environmentFor(root) };
  const git = await findGit(root);
  const results = await Promise.all([git.query('head'), git.query('tracked')]);
  const told = fs.readFileSync(join(bin, 'told'), 'utf8');
  return { isRead: results.every(({ exitCode }) => exitCode === 0), told };
}

const pairs = (...settings: string[][]) => ({
  GIT_CONFIG_COUNT: String(settings.length),
  ...Object.fromEntries(
    settings.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${index}`, key],
      [`GIT_CONFIG_VALUE_${index}`, value],
    ]),
  ),
});
const config = (root: string) =>
  makeFolder({ 'git/config': `[core]\npager = unwanted\n[safe]\ndirectory = ${root}\n` });

test.each<[string, (root: string) => Record<string, string>]>([
  ['numbered pairs', (root) => pairs(['core.pager', 'unwanted'], ['Safe.Directory', root])],
  [
    'git -c',
    () => ({ GIT_CONFIG_PARAMETERS: "'core.pager'='it'\\''s unwanted' 'safe.directory'='*'" }),
  ],
  ['an older git -c', (root) => ({ GIT_CONFIG_PARAMETERS: `'safe.directory=${root}'` })],
  ['GIT_CONFIG_GLOBAL', (root) => ({ GIT_CONFIG_GLOBAL: join(config(root), 'git/config') })],
  ['GIT_CONFIG_SYSTEM', (root) => ({ GIT_CONFIG_SYSTEM: join(config(root), 'git/config') })],
  ['XDG_CONFIG_HOME', (root) => ({ XDG_CONFIG_HOME: config(root) })],
])('safe.directory is taken from %s, and nothing else is', async (_, environmentFor) => {
  const { isRead, told } = await askWith(environmentFor);
  expect(isRead).toBe(true);
  expect(told).not.toMatch(/unwanted|GIT_CONFIG|XDG/);
});

test.each<[string, Record<string, string>]>([
  ['nothing', {}],
  ['another folder', pairs(['safe.directory', '/elsewhere'])],
  ['a list that was emptied', pairs(['safe.directory', '*'], ['safe.directory', ''])],
])('git still refuses when the environment has %s', async (_, environment) => {
  expect((await askWith(() => environment)).isRead).toBe(false);
});
