import { makeFolder, makeRepository } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { cli } from './fake-host';

const QUESTION = 'Add .codegenie/ to .gitignore?';

async function answering(typed: string, root: string, HOME: string, ...flags: string[]) {
  const { stderr } = await cli(['gather', root, ...flags], { isTTY: true, typed, env: { HOME } });
  return [stderr.includes(QUESTION), fs.readFileSync(join(root, '.gitignore'), 'utf8')];
}

test.each([
  ['y\n', 'dist\n.codegenie/\n'],
  [' YES \n', 'dist\n.codegenie/\n'],
  ['\n', 'dist\n'],
  ['no\n', 'dist\n'],
  ['', 'dist\n'],
])('a terminal is asked once, and %j leaves %j', async (typed, after) => {
  const root = makeRepository({ '.gitignore': 'dist\n' });
  const home = makeFolder();
  expect(await answering(typed, root, home)).toEqual([true, after]);
  expect(await answering('y\n', root, home)).toEqual([false, after]);
});

test('it is not asked with --no-gitignore, with --out, or where the answer cannot be kept', async () => {
  const root = makeRepository({ '.gitignore': 'dist\n' });
  const blockedHome = makeFolder({ '.codegenie': 'a file in the way' });
  for (const [home, ...flags] of [
    [makeFolder(), '--no-gitignore'],
    [makeFolder(), '--out', makeFolder()],
    [blockedHome],
  ])
    expect(await answering('y\n', root, home, ...flags)).toEqual([false, 'dist\n']);
});

test('a .gitignore in UTF-16 is left alone, with a warning', async () => {
  const root = makeRepository({ '.gitignore': Buffer.from('dist\n', 'utf16le') });
  const { status, stderr } = await cli(['gather', root, '--auto-gitignore'], { isTTY: true });
  expect([status, fs.readFileSync(join(root, '.gitignore'), 'utf16le')]).toEqual([0, 'dist\n']);
  expect(stderr).toContain('.gitignore was not changed');
});
