import { git, makeFolder, makeRepository } from '@codegenie/testing';
import { existsSync, readFileSync } from 'node:fs';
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
  clone = makeRepository(
    Object.fromEntries(files.map((file) => [file, readFileSync(join(ROOT, file))])),
  );
});

function expectToWork(bin: string) {
  for (const command of Object.keys(readJson(ROOT, 'package.json').bin))
    expectToAnswer(join(bin, command));
  expectToGather(join(bin, 'codegenie'));
}

test("the README's install command puts working commands on the PATH", () => {
  const readme = readFileSync(join(ROOT, 'README.md'), 'utf8');
  const [command] = /^npm install .*git\+file.*/m.exec(readme) ?? ['false'];
  const prefix = makeFolder();
  run(clone, ['sh', '-c', command], { npm_config_prefix: prefix, PWD: clone });
  expectToWork(join(prefix, 'bin'));
});

test('a project can depend on a git URL', () => {
  const project = makeFolder({ 'package.json': '{ "private": true }' });
  npmInstall(project, `git+file://${clone}#${git(clone, 'rev-parse', 'HEAD').trim()}`);
  expectToWork(join(project, 'node_modules/.bin'));
});
