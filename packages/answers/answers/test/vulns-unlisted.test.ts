import { osvRecord } from '@codegenie/testing';
import { asking, LEAF, npmProject, vulnsOf } from './advised';

const placesOf = ({ gaps }) => gaps.map(({ file, line }) => (line ? `${file}:${line}` : file));
const JQUERY = [osvRecord('X-1', 'jquery', { fixed: '3.5.0' })];
const page = (address) => ({ 'index.html': `<html>\n<script src="${address}"></script>` });

test.each([
  [page('https://code.jquery.com/jquery-3.4.1.min.js'), 'index.html:2'],
  [page('https://cdn.jsdelivr.net/npm/jquery@3.4.1/dist/jquery.js'), 'index.html:2'],
  [page('https://cdnjs.cloudflare.com/ajax/libs/jquery/3.4.1/jquery.js'), 'index.html:2'],
  [{ 'a.js': "import 'https://esm.sh/jquery@3.4.1';" }, 'a.js:1'],
  [{ 'public/jquery-3.4.1.min.js': '' }, 'public/jquery-3.4.1.min.js:1'],
  [{ 'vendor/jquery-3.4.1/all.js': '' }, 'vendor/jquery-3.4.1/all.js:1'],
])('a flawed library in %j is not a "no"', async (files, place) => {
  for (const input of [{}, { id: 'X-1' }]) {
    const answer = await vulnsOf({ ...LEAF, ...files }, JQUERY, input);
    expect([answer.verdict, placesOf(answer)]).toEqual(['not_known', [place]]);
  }
});

test('a fixed version on a page, or a flawed one in the documentation, is a "no"', async () => {
  const files = {
    ...LEAF,
    ...page('https://unpkg.com/jquery@3.7.1'),
    'docs/jquery-1.0.0.js': '',
  };
  expect((await vulnsOf(files, JQUERY)).verdict).toBe('no');
  expect((await vulnsOf(files, JQUERY, { id: 'X-1' })).verdict).toBe('no');
});

test("a flaw's package is looked for outside the manifests", async () => {
  const records = [...JQUERY, osvRecord('X-2', 'gunicorn', { ecosystem: 'PyPI' })];
  const files = { ...LEAF, 'deploy.sh': 'pip install gunicorn==20.1.0\n' };
  expect(placesOf(await vulnsOf(files, records, { id: 'X-2' }))).toEqual(['deploy.sh:1']);
  expect((await vulnsOf(files, records, { id: 'X-1' })).verdict).toBe('no');
});

test('code that imports packages has nothing to check without a manifest', async () => {
  expect(placesOf(await vulnsOf({ 'a.py': 'import os\nimport django\n' }, JQUERY))).toEqual([
    'a.py:2',
  ]);
  expect((await vulnsOf({ 'a.py': 'import os\n' }, JQUERY)).verdict).toBe('no');
});

test('a fork of a Go module may have the flaws of the original', async () => {
  const files = {
    'go.mod':
      'module a\ngo 1.22\nrequire x.test/leaf v1.0.0\nreplace x.test/leaf => me.test/leaf v9.0.0\n',
  };
  const record = osvRecord('X-1', 'x.test/leaf', { ecosystem: 'Go', fixed: '1.1.0' });
  const { verdict, gaps } = await vulnsOf(files, [record]);
  expect([verdict, gaps]).toMatchObject(['not_known', [{ kind: 'other_source' }]]);
});

describe('a project whose folder sets it aside', () => {
  const records = [osvRecord('X-1', 'deep')];
  const packages = { 'top@1.0.0': { direct: true, dependencies: { deep: '1' } }, 'deep@1.0.0': {} };
  const at = (folder) => npmProject(packages, { folder });
  const compose = { 'compose.yaml': 'services:\n  web:\n    build: ./apps/sample/\n' };

  test.each([
    ['is the only one', at('demo/')],
    ['is built by a service', { ...LEAF, ...at('apps/sample/'), ...compose }],
    [
      'is needed by the product',
      { 'package.json': '{"dependencies":{"app":"file:vendor/w"}}', ...at('vendor/w/') },
    ],
  ])('is checked if it %s', async (_, files) => {
    const { findings, gaps } = await vulnsOf(files, records);
    expect(findings).toMatchObject([{ package: { name: 'deep' }, reach: 'unknown' }]);
    expect(gaps.map(({ kind }) => kind)).toContain('set_aside');
  });

  test.each([
    ['stands beside the product', { ...LEAF, ...at('demo/') }],
    ['is one of the examples', at('examples/a/')],
    [
      'is listed as an example',
      { ...at('demo/'), '.codegenie/config.yaml': 'roles:\n  example: [demo]\n' },
    ],
  ])('is only counted if it %s', async (_, files) => {
    expect(await vulnsOf(files, records)).toMatchObject({ verdict: 'no', in_other_roles: 1 });
  });
});

test('an SBOM owns up to imports that no manifest lists', async () => {
  const answer = await (
    await asking({ 'a.py': 'import requests' }, [], 'sbom')
  )({ toolVersion: '1' });
  expect(placesOf(answer)).toEqual(['a.py:1']);
  expect(answer.text).toContain('"incomplete"');
});

test('"why" does not call a Go fork free of flaws', async () => {
  const module =
    'module a\ngo 1.22\nrequire a.test/tea v1.0.0\nreplace a.test/tea => b.test/tea v1.0.1';
  const record = osvRecord('X-1', 'a.test/tea', { ecosystem: 'Go', fixed: '2.0.0' });
  const answer = await (
    await asking({ 'go.mod': module }, [record], 'why')
  )({ package: 'a.test/tea' });
  expect(answer.text).not.toContain('none in the imported');
});

test('"why" does not rule out a version while the lock is out of sync', async () => {
  const files = { ...LEAF, 'package.json': '{ "dependencies": { "leaf": "2.0.0" } }' };
  await expect((await asking(files, [], 'why'))({ package: 'leaf@2' })).rejects.toThrow(
    'not known',
  );
});
