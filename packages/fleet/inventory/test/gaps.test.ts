import { makeFolder } from '@codegenie/testing';
import { compileConditions, scan, search, type Conditions } from '../src';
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
