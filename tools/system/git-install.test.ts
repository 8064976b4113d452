import { git, makeFolder, makeRepository } from '@codegenie/testing';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readJson, ROOT } from '../checks/test/workspace';
import { expectToAnswer, expectToGather, MINUTES, npmInstall, run } from './installing';

jest.setTimeout(20 * MINUTES);

let clone: string;

// npm installs a commit, and it is the work tree that is under test.
beforeAll(() => {
  const files = run(ROOT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'])
    .split('\0')
    .filter((file) => file && !file.startsWith('fixtures/') && existsSync(join(ROOT, file)));
  clone = makeRepository();
  for (const file of files) cpSync(join(ROOT, file), join(clone, file));
  git(clone, 'add', '--all');
  git(clone, 'commit', '--quiet', '--message', 'copy');
});

function expectToWork(bin: string) {
  for (const command of Object.keys(readJson(ROOT, 'package.json').bin))
    expectToAnswer(join(bin, command));
  expectToGather(join(bin, 'codegenie'));
}

/** The start of a PATH that has npm 12, and a Node that it runs on. */
function newestNpm() {
  const node = join(ROOT, '.ci/newest-node/bin');
  if (!existsSync(node))
    throw new Error('this test needs the Node that .ci/install-programs installs');
  const folder = makeFolder({ 'package.json': '{ "private": true }' });
  npmInstall(folder, 'npm@12.2.3');
  return `${join(folder, 'node_modules/.bin')}:${node}`;
}

test("on npm 12, the README's install command gives commands that outlive the clone", () => {
  const readme = readFileSync(join(ROOT, 'README.md'), 'utf8');
  const [command] = /^npm install --global .*/m.exec(readme) ?? ['false'];
  const prefix = makeFolder();
  const own = makeFolder();
  git(own, 'clone', clone, '.');
  const script = `PATH="${newestNpm()}:$PATH"; npm --version; ${command}`;
  expect(run(own, ['sh', '-c', script], { npm_config_prefix: prefix })).toMatch(/^12\./);
  expect(git(own, 'status', '--porcelain')).toBe('');
  rmSync(own, { recursive: true });
  expectToWork(join(prefix, 'bin'));
});

test('a project can depend on a git URL', () => {
  const project = makeFolder({ 'package.json': '{ "private": true }' });
  npmInstall(project, `git+file://${clone}#${git(clone, 'rev-parse', 'HEAD').trim()}`);
  expectToWork(join(project, 'node_modules/.bin'));
});
