import { dataIn, makeFolder } from '@codegenie/testing';
import { compileConditions, inventoryPage, scan, search, type Conditions } from '../src';
import { gapsHidingFlaws } from '../src/find/gaps';
import { repository } from './stock';

const store = makeFolder();
const path = makeFolder({
  '.travis.yml': 'language: node_js\n',
  'package.json': '{ "dependencies": { "tea": "1.0.0" } }',
  'a/package.json': '{ "dependencies": { "tea": "1.0.0" } }',
});

beforeAll(() =>
  scan({
    store,
    key: 'a',
    name: 'a',
    path,
    home: makeFolder(),
    client: { version: '1', commit: null },
  }),
);

test.each<[Conditions, string | undefined, string[]]>([
  [{ package: 'tea' }, 'yes', []],
  [{ package: 'tea', not: true }, undefined, []],
  [{ package: 'cake' }, undefined, ['package.json and 1 more']],
  [{ package: 'cake', not: true }, 'possible', ['package.json and 1 more']],
  [{ package: 'cake', not: true, definite: true }, undefined, ['package.json and 1 more']],
  [{ package: 'cake', direct: true }, undefined, []],
  [{ package: 'pypi:cake', not: true }, 'yes', []],
  [{ package: 'cake', language: 'go' }, undefined, []],
  [{ action: 'actions/cache' }, undefined, ['.travis.yml']],
  [{ runtime: 'node', ci: true }, undefined, ['.travis.yml']],
  [{ runtime: 'node', ci: false }, undefined, []],
])('%j names the repository only if a gap could change its verdict', (find, verdict, files) => {
  const [{ match, gaps = [] }] = search(store, [repository('a')], compileConditions(find));
  expect(match?.verdict).toBe(verdict);
  expect(gaps.map(({ reason }) => /^not known: .*? \((.*?)\);/.exec(reason)?.[1])).toEqual(files);
});

test('a script that lists its own packages is a gap', async () => {
  const scripts = makeFolder({ 'tool.cs': '#:package Humanizer@2.14.1\n' });
  const client = { version: '1', commit: null };
  await scan({ store, key: 'b', name: 'b', path: scripts, home: makeFolder(), client });
  const [{ gaps }] = search(store, [repository('b')], compileConditions({ package: 'Humanizer' }));
  expect(gaps).toMatchObject([{ reason: expect.stringContaining('tool.cs') }]);
});

test('what a Dockerfile installs by name is a gap for those names only', async () => {
  const image = makeFolder({ Dockerfile: 'FROM python\nRUN pip install Py_YAML==5.1\n' });
  const client = { version: '1', commit: null };
  await scan({ store, key: 'd', name: 'd', path: image, home: makeFolder(), client });
  const absence = (name) =>
    [...search(store, [repository('d')], compileConditions({ package: name, not: true }))][0].match
      .verdict;
  expect(['py.yaml', 'py-*', 'flask'].map(absence)).toEqual(['possible', 'possible', 'yes']);
});

test('the page owns up to the versions that a parent sets, and a search is not held up by them', async () => {
  const pom = (name: string) => `<project><groupId>g</groupId><artifactId>own-${name}</artifactId>
<dependencies><dependency><groupId>g</groupId><artifactId>${name}</artifactId></dependency></dependencies></project>`;
  const poms = makeFolder({ 'a/pom.xml': pom('a'), 'b/pom.xml': pom('b') });
  const client = { version: '1', commit: null };
  await scan({ store, key: 'c', name: 'c', path: poms, home: makeFolder(), client });
  const repositories = [repository('c')];
  const { html } = inventoryPage({ repositories, badLines: [] }, { store, toolVersion: '1' });
  expect(dataIn(html).doubts).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining('the versions that a parent') }),
  );
  const absent = compileConditions({ package: 'g:other', direct: true, not: true });
  expect([...search(store, repositories, absent)]).toMatchObject([{ match: { verdict: 'yes' } }]);
});

test.each([
  ['Serilog', 1],
  ['serilog', 1],
  ['Other', 0],
])('a version of Serilog that is set elsewhere hides a flaw of %s in %d gaps', (name, count) => {
  const gap = {
    kind: 'outside_version',
    hides: ['versions'],
    packages: ['Serilog'],
    role: 'main',
    file: 'a.csproj',
  };
  expect(gapsHidingFlaws([gap], [{ ecosystem: 'nuget', name }], {})).toHaveLength(count);
});
