import { git, makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { ANSWERS } from '../src/catalog';
import { hunksBetween } from '../src/diff/hunks';
import { openRepository } from '../src/repository';
import { textOf } from './shop';

const WORKFLOW = '.github/workflows/ci.yml';
const FILES = {
  [WORKFLOW]: [
    'on: push',
    'permissions:',
    '  contents: read',
    'jobs:',
    '  test:',
    '    runs-on: ubuntu-22.04',
    '    env:',
    '      DEPLOY: first-value',
    '    steps:',
    '      - uses: actions/checkout@v4',
    '',
  ].join('\n'),
  'package.json': JSON.stringify(
    { name: 'shop', dependencies: { round: '^1.0.0' }, overrides: { pad: '1.0.0' } },
    null,
    2,
  ),
  '.npmrc': 'registry=https://one.example\n',
  Dockerfile: 'FROM node:20\nWORKDIR /app\nUSER node\n',
  CODEOWNERS: '* @all\n/src/ @core\n',
  'examples/a/package.json': '{"name":"a","main":"a.js"}',
  'README.md': 'Hello\n',
};

function setUp() {
  const root = makeRepository(FILES);
  const repository = openRepository(root, { out: makeFolder(), home: makeFolder() });
  const edit = (file, from, to) =>
    writeFiles(root, { [file]: fs.readFileSync(join(root, file), 'utf8').replace(from, to) });
  const ask = (input = {}) => ANSWERS.diff.ask(repository, { from: 'HEAD', ...input });
  return { root, edit, ask };
}

test('an edit that changes no fact is named, in the work tree and between commits', async () => {
  const { root, edit, ask } = setUp();
  edit(WORKFLOW, 'contents: read', 'contents: write');
  edit(WORKFLOW, 'first-value', 'second-value');
  edit('package.json', '"pad": "1.0.0"', '"pad": "2.0.0"');
  edit('Dockerfile', 'USER node', 'USER root');
  edit('CODEOWNERS', FILES.CODEOWNERS, '/src/ @core\n* @all\n');
  edit('examples/a/package.json', 'a.js', 'b.js');
  edit('README.md', 'Hello', 'Bye');
  fs.rmSync(join(root, '.npmrc'));
  const answer = await ask();
  expect(answer.changes).toEqual([]);
  expect(textOf(await ANSWERS.diff.describe(answer, { from: 'HEAD' })).split('\n')).toEqual([
    '',
    'No facts changed.',
    'Other edits, which no fact shows',
    `${WORKFLOW}:3 | contents, DEPLOY`,
    '.npmrc | removed',
    'CODEOWNERS:1 | ',
    'Dockerfile:3 | USER',
    'package.json:7 | pad',
  ]);
  expect(await ANSWERS.diff.describe(answer, { from: 'HEAD', format: 'markdown' })).toContain(
    '- `Dockerfile:3`: `USER`\n',
  );
  expect(JSON.stringify(answer)).not.toContain('-value');
  expect((await ask({ all: true })).other_edits).toContainEqual({
    file: 'examples/a/package.json',
    line: 1,
    settings: [],
  });

  git(root, 'commit', '-qam', 'Edit');
  expect((await ask({ from: 'HEAD~1..HEAD' })).other_edits).toEqual(answer.other_edits);
});

test('an edit that a listed change tells of is not named again, but one beside it is', async () => {
  const { root, edit, ask } = setUp();
  edit(WORKFLOW, 'checkout@v4', 'checkout@v5');
  edit('package.json', '^1.0.0', '^1.1.0');
  edit('Dockerfile', 'node:20', 'node:22');
  writeFiles(root, { 'api/Dockerfile': 'FROM python:3.12\nUSER api\n' });
  expect(await ask()).not.toHaveProperty('other_edits');

  edit(WORKFLOW, 'contents: read', 'contents: read\n  actions: write');
  expect((await ask()).other_edits).toEqual([{ file: WORKFLOW, line: 4, settings: ['actions'] }]);
});

test.each([
  ['a comment', 'a: 1\n', '# Why\na: 1 # because\n'],
  ['a block comment', '<a>1</a>', '<!-- one\ntwo -->\n<a>1</a>'],
  ['line ends', 'a: 1\nb: 2\n', 'a: 1\r\nb: 2\r\n'],
  ['a formatter', '{"a":[1,2]}', "{\n  'a': [\n    1,\n    2,\n  ]\n}\n"],
  ['order', 'a: 1\nb: 2\nc: 3\n', 'c: 3\na: 1\nb: 2\n'],
])('%s is no edit', (_, before, after) => {
  expect(hunksBetween('a.toml', before, after)).toEqual([]);
});

test.each([
  ['constraints.txt', 'a<2\n', 'a>2\n'],
  ['a.gradle', 'url = "https://one.example/a"\n', 'url = "https://one.example/b"\n'],
  ['a.toml', 'a = 1\n', 'a = 1\na = 1\n'],
  ['.npmrc', '', '//one.example/:always-auth=true\n'],
  ['ci.yml', 'if: a && b\n', 'if: a || b\n'],
  ['ci.yml', 'a:\n  b: read\nc:\n  b: write\n', 'a:\n  b: write\nc:\n  b: read\n'],
  ['Dockerfile', 'USER a\nRUN b\n', 'RUN b\nUSER a\n'],
  ['CODEOWNERS', '/* @a\n/b @b\n/c @c\n', '/* @a\n/c @c\n/b @b\n'],
])('in %s, going from %j to %j is an edit', (file, before, after) => {
  expect(hunksBetween(file, before, after)).not.toEqual([]);
});

test('the end of a key that spans lines is not taken for the name of a setting', () => {
  const [{ added }] = hunksBetween('.env', '', 'KEY="abc\nq3Zx9LmT0pQe7RvW2yHs8KdA1bN="\n');
  expect(added.map(({ key }) => key)).toEqual(['KEY', undefined]);
});

test('a file that was written anew is one edit', () => {
  const lines = (name) => Array.from({ length: 1500 }, (_, at) => `${name}${at}: 1`).join('\n');
  expect(hunksBetween('a.toml', lines('a'), lines('b'))).toMatchObject([{ line: 1 }]);
});
