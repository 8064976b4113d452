import { git, makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ANSWERS } from '../src/catalog';
import { openRepository } from '../src/repository';
import { textOf } from './shop';

const open = (root: string) => openRepository(root, { out: makeFolder(), home: makeFolder() });
const filesOf = ({ gaps }) => gaps.map(({ file }) => file);

async function said(root: string, name: string, input: object): Promise<string> {
  const described = await ANSWERS[name].describe(await ANSWERS[name].ask(open(root), input), input);
  return typeof described === 'string' ? described : textOf(described);
}

const FILES = {
  'package.json': '{ "name": "shop", "dependencies": { "tea": "^1.0.0" } }',
  'Manifest.toml': 'version = "1"\n',
  'src/a.js': 'export const a = 1;\n',
  'src/broken-import.js': 'import {;\n',
  'lib/b.rb': '',
  'examples/c.js': 'import {;\n',
};
const root = makeRepository(FILES);

test.each([
  ['why', { package: 'tea' }, ['package.json', 'src/broken-import.js']],
  ['where', { symbol: 'a' }, ['src/broken-import.js']],
  ['file', { path: 'lib/b.rb' }, ['Manifest.toml']],
  ['impact', { files: ['src/a.js'] }, ['Manifest.toml', 'src/broken-import.js']],
  ['owners', { files: ['src/a.js'] }, []],
  ['show', { probe: 'ci' }, []],
  ['show', { probe: 'dependencies' }, ['Manifest.toml', 'package.json']],
  ['diff', { from: 'HEAD' }, []],
  ['brief', {}, ['Manifest.toml', 'src/broken-import.js']],
  ['brief', { isStable: true }, ['Manifest.toml']],
  ['sbom', { toolVersion: '1' }, ['Manifest.toml', 'package.json']],
  ['sbom', { toolVersion: '1', format: 'spdx' }, ['Manifest.toml', 'package.json']],
  ['report', { toolVersion: '1' }, ['Manifest.toml', 'package.json']],
])('%s %j has the gaps that bear on it, and prints them', async (name, input, files) => {
  expect(filesOf(await ANSWERS[name].ask(open(root), input))).toEqual(files);
  const text = await said(root, name, input);
  expect(text.includes('Not known')).toBe(files.length > 0);
  for (const file of files) expect(text).toContain(file);
});

test('a name that is not found is a "no" only where nothing could hide it', async () => {
  await expect(ANSWERS.why.ask(open(root), { package: 'cake' })).rejects.toMatchObject({
    code: 'NOT_FOUND',
    message: expect.stringContaining('it is not known whether "cake" is here'),
    gaps: [{ file: 'Manifest.toml' }, { file: 'package.json' }],
  });
  await expect(ANSWERS.why.ask(open(root), { package: 'a.b:cake' })).rejects.toThrow(
    'there is no package',
  );
});

test.each(['src/OWNERS', '.gitea/CODEOWNERS'])(
  'owners names %s, which it does not read',
  async (file) => {
    const owned = makeRepository({ [file]: '', 'src/a.js': '' });
    expect(await said(owned, 'owners', { files: ['src/a.js'] })).toMatch(
      new RegExp(`Not known: the owners in .*\\(${file}\\)`),
    );
  },
);

test('diff names an unread file that changed or went, and no other', async () => {
  const changed = makeRepository({ ...FILES, '.travis.yml': '', 'flake.nix': '' });
  writeFiles(changed, { 'Manifest.toml': 'version = "2"\n' });
  rmSync(join(changed, '.travis.yml'));
  git(changed, 'commit', '-qam', 'change');
  for (const from of ['HEAD~1', 'HEAD~1..HEAD', 'HEAD~1...'])
    expect(filesOf(await ANSWERS.diff.ask(open(changed), { from }))).toEqual([
      'Manifest.toml',
      '.travis.yml',
    ]);
  const markdown = await said(changed, 'diff', { from: 'HEAD~1', format: 'markdown' });
  expect(markdown).toMatch(/Nothing changed in what could be read[^]*Not known: .*`Manifest.toml`/);
  expect(await said(changed, 'diff', { from: 'HEAD...HEAD~1' })).toBe('\nNo facts changed.');
});

test('diff says that a bump without a lock may move other packages', async () => {
  const changed = makeRepository(FILES);
  writeFiles(changed, { 'package.json': FILES['package.json'].replace('^1', '^2') });
  expect(await said(changed, 'diff', { from: 'HEAD' })).toContain('the transitive npm packages');
});

test('from a sub-folder, an answer points to the folder above', async () => {
  const below = join(makeRepository({ ...FILES, CODEOWNERS: '* @all\n' }), 'src');
  await expect(ANSWERS.why.ask(open(below), { package: 'tea' })).rejects.toMatchObject({
    gaps: [{ file: '../package.json', remedy: expect.stringContaining('-C ..') }],
  });
  expect(await said(below, 'owners', { files: ['a.js'] })).toContain('../CODEOWNERS');
});

describe('a script that lists its own packages', () => {
  const script = (name: string) => `# /// script\n# dependencies = [\n#   "${name}",\n# ]\n# ///\n`;
  const TREE = {
    'a.py': script('rich'),
    'b.cs': '#:package Humanizer@2.14.1\n',
    'C.java': '//DEPS a:b:1\nclass C {}\n',
    'empty.py': '# /// script\n# dependencies = []\n# ///\n',
  };

  test('is a gap in the packages', async () => {
    const answer = await ANSWERS.show.ask(open(makeFolder(TREE)), { probe: 'dependencies' });
    expect(filesOf(answer)).toEqual(['C.java', 'a.py', 'b.cs']);
  });

  test('is a gap in a diff only if that list changed', async () => {
    const changing = makeRepository({ ...TREE, 'd.py': script('rich') });
    writeFiles(changing, { 'a.py': script('httpx'), 'd.py': `${script('rich')}print()\n` });
    expect(filesOf(await ANSWERS.diff.ask(open(changing), { from: 'HEAD' }))).toEqual(['a.py']);
  });
});

test('impact owns up to what it reaches that is named as a test, and that no known runner takes', async () => {
  const use = "import '../src/a.js';\ntest('a', () => {});\n";
  const repository = makeRepository({
    'package.json': '{ "scripts": { "test": "mocha test/unit" } }',
    'src/a.js': 'export const a = 1;\n',
    'src/b.js': 'export const b = 1;\n',
    'test/unit/a.js': "import '../../other/helper.spec.js';\ntest('a', () => {});\n",
    'other/helper.spec.js': use,
    'other/first.spec.js': use,
    'test/other/second-tests.js': use,
    'other/run-tests.js': use,
  });
  const gapsOf = async (file: string) =>
    (await ANSWERS.impact.ask(open(repository), { files: [file] })).gaps;
  expect(await gapsOf('src/a.js')).toMatchObject([{ file: 'other/first.spec.js', files: 2 }]);
  expect(await gapsOf('src/b.js')).toEqual([]);
});

test('owners names the rules that were skipped', async () => {
  const root = makeFolder({ CODEOWNERS: '* @all\n!a.js @one\n', 'a.js': '' });
  const repository = openRepository(root, { out: makeFolder(), home: makeFolder() });
  const answer = await ANSWERS.owners.ask(repository, { files: ['a.js'] });
  expect(answer.skipped_rules).toMatchObject([{ file: 'CODEOWNERS', line: 2 }]);
  expect(await ANSWERS.owners.describe(answer, {})).toContainEqual(
    expect.objectContaining({ title: 'Skipped rules' }),
  );
});
