import { makeFolder, makeRepository } from '@codegenie/testing';
import { ANSWERS } from '../src/catalog';
import { openRepository } from '../src/repository';

const root = makeRepository({
  'package.json': JSON.stringify(
    { name: 'shop', keywords: ['koa'], scripts: { clean: 'npx -y rimraf@5 dist' } },
    null,
    2,
  ),
  'a.js': "import 'node:path';\nrequire('express');\nimport('https://esm.sh/stripe@14.0.0');\n",
  'index.html': '<script src="https://cdn.example/vue@3/dist/vue.js"></script>\n',
  'static/jquery-3.4.1.min.js': '',
  Dockerfile: 'FROM python\n# pip install nose\nRUN pip install \\\n  Gunicorn \\\n  pyyaml==5.1\n',
  'tox.ini': '[testenv]\ndeps =\n  pytest_cov\n',
  'requirements.txt': 'pyyaml==6.0 --hash=sha256:00\n',
  'b.py': 'import yaml\n',
  'gen.go': 'package a\n\n//go:generate go run go.uber.org/mock/mockgen@v0.4.0\n',
  'run.sh': 'npm i -g cowsay\npip install \\\n  redis celery\necho nose\n',
  'ci.yml': '- uses: actions/cache@v4\n- run: npx coverage-v8\n',
  'README.md': 'npm install left-pad\n',
  'examples/Dockerfile': 'FROM node\nRUN npm i -g serve\n',
});
const repository = openRepository(root, { out: makeFolder(), home: makeFolder() });
const why = (name) => ANSWERS.why.ask(repository, { package: name });
const placesOf = ({ gaps }) => gaps.map(({ file, line }) => (line ? `${file}:${line}` : file));

test.each([
  ['express', 'a.js:2'],
  ['stripe', 'a.js:3'],
  ['rimraf', 'package.json:7'],
  ['vue', 'index.html:1'],
  ['jquery', 'static/jquery-3.4.1.min.js'],
  ['gunicorn', 'Dockerfile:3'],
  ['cowsay', 'run.sh:1'],
  ['celery', 'run.sh:3'],
  ['pytest-cov', 'tox.ini:3'],
  ['go.uber.org/mock', 'gen.go:3'],
])('%s is in no manifest, but may come in at %s', async (name, place) => {
  const error = await why(name).catch((thrown) => thrown);
  expect(error.message).toContain('it is not known whether');
  expect(placesOf(error)).toEqual([place]);
});

test.each(['left-pad', 'nose', 'serve', 'path', 'pytest', 'rim', 'cache', 'coverage', '', 'a(b'])(
  'there is no package %s',
  (name) => expect(why(name)).rejects.toThrow(`there is no package "${name}"`),
);

test.each([
  ['shop', 'it is a project of this repository (package.json)'],
  ['yaml', 'the imports of that name are of the package "pyyaml"'],
])('the hint says what else %s is', (name, hint) =>
  expect(why(name)).rejects.toMatchObject({ hint }),
);

test('what a Dockerfile installs by name is a gap of that package and of the SBOM', async () => {
  expect(placesOf(await why('pyyaml'))).toEqual(['Dockerfile:3']);
  expect(placesOf(await why('pyyaml@<6').catch((thrown) => thrown))).toEqual(['Dockerfile:3']);
  const { gaps } = await ANSWERS.sbom.ask(repository, { toolVersion: '1' });
  expect(gaps).toMatchObject([{ file: 'Dockerfile', packages: ['gunicorn', 'pyyaml'] }]);
});

test.each([
  ['git+https://git.example/other.git@v1\n', 'does not say which package it is'],
  ['-r https://a.example/base.txt\n', 'is not in the repository'],
])('the requirement %j is a gap', async (text, message) => {
  const other = makeRepository({ 'requirements.txt': text });
  const opened = openRepository(other, { out: makeFolder(), home: makeFolder() });
  const { gaps } = await ANSWERS.sbom.ask(opened, { toolVersion: '1' });
  expect(gaps).toMatchObject([{ line: 1, message: expect.stringContaining(message) }]);
});

describe('a dependency on a folder', () => {
  const cargo = (rest: string) => `[package]\nname = "app"\nversion = "0.1.0"\n${rest}\n`;
  const folder = makeFolder({
    Gemfile: "gem 'billing', path: '../billing'\n# gem 'retired', path: '../retired'\n",
    'rust/Cargo.toml': cargo('[dependencies.ledger]\npath = "../../books"'),
    'tool/Cargo.toml': cargo('[dependencies]\nnear = { path = "../absent" }'),
    'opt/Cargo.toml': cargo('[dependencies]\nshared = { path = "/opt/shared" }'),
    'pubspec.yaml': 'name: app\ndependencies:\n  theme:\n    path: ../design\n',
    'a.csproj':
      '<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>\n<ProjectReference Include="..\\Core\\Core.csproj" />\n</ItemGroup></Project>',
  });
  const opened = openRepository(folder, { out: makeFolder(), home: makeFolder() });
  async function placesOutside(name: string) {
    const { gaps = [] } = await ANSWERS.why.ask(opened, { package: name }).catch((error) => error);
    return placesOf({
      gaps: gaps.filter(({ message }) => message.includes('outside the scanned')),
    });
  }

  test.each([
    ['billing', 'Gemfile:1'],
    ['ledger', 'rust/Cargo.toml:4'],
    ['shared', 'opt/Cargo.toml:5'],
    ['theme', 'pubspec.yaml:3'],
    ['Core', 'a.csproj:2'],
  ])('%s is not known, since %s takes it from outside', async (name, place) =>
    expect(await placesOutside(name)).toEqual([place]),
  );

  test.each(['near', 'retired'])('%s is not taken from outside', async (name) =>
    expect(await placesOutside(name)).toEqual([]),
  );
});
