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

const CHART = {
  'Chart.yaml': 'name: shop\n',
  'values.yaml': 'image:\n  repository: nginx\n  tag: "1.27"\n',
};
const manifest = (kind: string, spec: string) => ({
  'a.yaml': `apiVersion: a.test/v1\nkind: ${kind}\nmetadata: { name: a }\nspec: ${spec}\n`,
});
const OLD_NODE = { runtime: 'node@<20' };
const OLD_NGINX = { image: 'nginx@<1.25' };

test.each<[string, Conditions, Record<string, string>]>([
  ['no', OLD_NODE, { Dockerfile: 'FROM node:22-alpine' }],
  ['possible', OLD_NODE, { Dockerfile: 'FROM node:lts-alpine' }],
  ['possible', OLD_NODE, { Dockerfile: 'ARG V\nFROM node:${V}-alpine' }],
  ['possible', OLD_NODE, { Dockerfile: 'FROM images.test/team/node:22' }],
  ['yes', OLD_NODE, { Dockerfile: 'FROM images.test/docker-remote/node:16' }],
  ['yes', OLD_NODE, { 'compose.yaml': 'services:\n  a:\n    image: node:16' }],
  [
    'yes',
    OLD_NODE,
    {
      Dockerfile: 'ARG NODE_VERSION=22\nFROM node:${NODE_VERSION}',
      'compose.yaml': 'services:\n  a:\n    build:\n      args: [NODE_VERSION=16]',
    },
  ],
  ['not known', OLD_NODE, { 'serverless.yml': 'provider:\n  runtime: nodejs14.x' }],
  ['not known', OLD_NODE, { 'a.tf': 'resource "aws_lambda_function" "a" {}' }],
  ['not known', OLD_NODE, { '.gitlab-ci.yml': 'include:\n  - project: a/b\n    file: c.yml' }],
  [
    'not known',
    OLD_NODE,
    {
      '.github/workflows/a.yml': 'on: push\njobs:\n  a:\n    uses: a/b/.github/workflows/c.yml@v1',
    },
  ],
  ['no', OLD_NODE, { Dockerfile: 'FROM calico/node:v3.27.0' }],
  [
    'no',
    OLD_NODE,
    {
      Dockerfile: 'ARG FROM=docker.io\nARG NODE_VERSION=20\nFROM ${FROM}/node:${NODE_VERSION}',
      'compose.yaml': 'services:\n  a:\n    build:\n      args: [NODE_VERSION=22]',
    },
  ],
  ['no', OLD_NGINX, CHART],
  ['no', OLD_NGINX, manifest('Policy', '{ disallowedImages: ["nginx:1.19"] }')],
  ['no', OLD_NGINX, { ...CHART, 'templates/a.yaml': '{{/*\nimage: nginx:1.19\n*/}}' }],
  ['no', { image: '*' }, { 'values.en.yml': 'image: Profile picture\nlogoImage: avatar' }],
  [
    'no',
    { image: '*' },
    { 'values-prod.yaml': 'images: { auth: "robot:hunter2", password: a/b }' },
  ],
  [
    'yes',
    { image: 'images.test/shop/fips:1' },
    {
      ...CHART,
      'values.yaml': 'images:\n  a: { registry: images.test, repository: shop/a, tag: "1" }',
      'values-prod.yaml': 'images:\n  a: { repository: shop/fips }',
    },
  ],
  [
    'yes',
    OLD_NGINX,
    {
      ...CHART,
      'values.yaml': 'images: { a: "nginx:1.27" }',
      'values-a.yaml': 'images: { a: { tag: "1.19" } }',
    },
  ],
  ['yes', OLD_NGINX, { ...CHART, 'values-prod.yaml': 'image:\n  tag: "1.19"' }],
  ['possible', OLD_NGINX, { 'prod/values.yaml': 'image:\n  tag: "1.19"' }],
  ['yes', OLD_NGINX, { ...CHART, 'templates/a.yaml': '{{ x }}\n- image: "nginx:1.19" # old\n' }],
  ['yes', OLD_NGINX, manifest('Proxy', '{ image: "nginx:1.19" }')],
  ['not known', OLD_NGINX, manifest('HelmRelease', '{ chartRef: { name: a } }')],
  ['not known', OLD_NGINX, manifest('HelmChart', '{ chart: "oci://charts.test/a" }')],
  [
    'not known',
    OLD_NGINX,
    manifest('ApplicationSet', '{ template: { spec: { source: { chart: a } } } }'),
  ],
  ['no', OLD_NGINX, manifest('HelmRelease', '{ chart: { spec: { chart: ./charts/a } } }')],
  ['yes', OLD_NGINX, manifest('Proxy', '{ images: { front: "nginx:1.19" } }')],
  ['yes', OLD_NGINX, { 'external-secrets-values.yaml': 'image: nginx:1.19' }],
  [
    'not known',
    OLD_NGINX,
    { 'Chart.yaml': 'name: a\ndependencies:\n  - { name: b, repository: "oci://charts.test" }' },
  ],
  [
    'yes',
    OLD_NGINX,
    {
      'kustomization.yaml':
        'patches:\n  - patch: |\n      - path: /spec/image\n        value: nginx:1.19',
    },
  ],
  [
    'yes',
    { action: 'actions/cache' },
    { 'setup/action.yml': 'runs:\n  using: composite\n  steps:\n    - uses: actions/cache@v4' },
  ],
  [
    'not known',
    { package: 'tea@<2', direct: true },
    {
      'package.json': '{ "dependencies": { "tea": "1.0.0" } }',
      'package-lock.json': JSON.stringify({
        lockfileVersion: 3,
        packages: { '': { dependencies: { tea: '2' } }, 'node_modules/tea': { version: '2.0.0' } },
      }),
    },
  ],
  [
    'yes',
    { package: 'a.test/tea' },
    {
      'go.mod':
        'module a\ngo 1.22\nrequire a.test/tea v1.0.0\nreplace a.test/tea => b.test/tea v1.0.1',
    },
  ],
  ['not known', { package: 'jquery' }, { 'js/jquery-1.12.4.min.js': '' }],
  ['no', { package: 'react' }, { 'js/jquery-1.12.4.min.js': '' }],
  ['not known', { package: 'requests' }, { 'a.py': 'import requests' }],
  ['no', { package: 'requests' }, { 'a.py': 'import os' }],
  [
    'not known',
    { package: 'Tea' },
    { 'a.csproj': '<Project Sdk="Microsoft.NET.Sdk"/>', 'lib/Tea.dll': '' },
  ],
  [
    'not known',
    { package: 'a:tea' },
    {
      'pom.xml':
        '<project><parent><groupId>a</groupId><artifactId>p</artifactId><version>1</version></parent><artifactId>b</artifactId></project>',
    },
  ],
  ['not known', { language: 'sql' }, { 'a.sql': 'select 1;' }],
])('the answer is %s for %j in %j', async (expected, conditions, files) => {
  const own = makeFolder();
  const client = { version: '1', commit: null };
  await scan({ store: own, key: 'a', name: 'a', path: makeFolder(files), home: own, client });
  const [{ match, gaps }] = search(own, [repository('a')], compileConditions(conditions));
  expect(match?.verdict ?? (gaps ? 'not known' : 'no')).toBe(expected);
});
