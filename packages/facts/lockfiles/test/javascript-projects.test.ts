import { findProjects, inMemory } from '../src';
import { describeRepository } from './describe';

const read = (files) =>
  describeRepository(
    Object.fromEntries(
      Object.entries(files).map(([path, content]) => [
        path,
        typeof content === 'string' ? content : JSON.stringify(content),
      ]),
    ),
  );
const rows = ({ packages }) => packages.map((row) => row.split(' ', 2).join(' '));

test.each([
  { workspaces: ['./libs/*/'], members: ['libs/a', 'libs/b'] },
  { workspaces: { packages: ['libs/**'] }, members: ['libs', 'libs/a', 'libs/a/deep', 'libs/b'] },
  { workspaces: ['libs/*', '!libs/b'], members: ['libs/a'] },
  { workspaces: ['libs/a', 'libs/b', '!**/b'], members: ['libs/a'] },
  { workspaces: ['libs/*', '!libs/*', 'libs/b'], members: ['libs/b'] },
  { workspaces: ['!libs/b', 'libs/*'], packageManager: 'yarn@4.0.0', members: ['libs/a'] },
  { workspaces: 7, members: [] },
])('the members of $workspaces are $members', async ({ members, ...root }) => {
  const folders = ['libs', 'libs/a', 'libs/a/deep', 'libs/b', 'libs/node_modules/c'];
  const { projects } = await read({
    'package.json': { name: 'shop', ...root },
    ...Object.fromEntries(folders.map((name) => [`${name}/package.json`, { name }])),
  });
  expect(projects.filter(({ workspace }) => workspace).map(({ path }) => path)).toEqual(members);
});

test.each([
  ['workspace:^', true],
  ['workspace:ui@*', true],
  ['workspace:../ui', true],
  ['workspace:libs/ui', true],
  ['link:../ui', true],
  ['portal:../ui/', true],
  ['file:..\\ui', true],
  ['../ui', true],
  ['^1.0.0', true],
  ['*', true],
  ['^2.0.0', false],
  ['latest', false],
  ['npm:other@1', false],
  ['file:../ui.tgz', false],
])('%s means the member: %s', async (ui, isMember) => {
  const { projects, packages } = await read({
    'package.json': { packageManager: 'yarn@4.0.0', workspaces: ['libs/*'] },
    'libs/app/package.json': { dependencies: { ui } },
    'libs/ui/package.json': { name: 'ui', version: '1.1.0' },
  });
  expect(projects[1].dependsOn).toEqual(isMember ? ['libs/ui'] : undefined);
  expect(packages).toHaveLength(isMember ? 0 : 1);
});

test.each([
  [{ packageManager: 'pnpm@8.15.0' }, {}, true],
  [{ packageManager: 'pnpm@9.0.0' }, {}, false],
  [
    { packageManager: 'pnpm@10.0.0' },
    { 'pnpm-workspace.yaml': 'linkWorkspacePackages: deep' },
    true,
  ],
  [{ packageManager: 'pnpm@9.0.0', pnpm: { overrides: { ui: 'workspace:*' } } }, {}, true],
  [{}, { '.yarnrc.yml': 'enableTransparentWorkspaces: false' }, false],
  [{}, { '.yarnrc.yml': '' }, true],
])('with %j and %j a plain range links a member: %s', async (root, files, isLinked) => {
  const { projects } = await read({
    'package.json': { ...root, workspaces: ['ui'], dependencies: { ui: '^1.0.0' } },
    'ui/package.json': { name: 'ui', version: '1.1.0' },
    ...files,
  });
  expect(projects[0].dependsOn).toEqual(isLinked ? ['ui'] : undefined);
});

test.each([
  ['=v1.2.3', 'a@1.2.3'],
  ['1.2', 'a@?'],
  ['', 'a@?'],
  ['npm:1.2.3', 'a@1.2.3'],
  ['npm:@zq/b', '@zq/b@?'],
  ['npm:b@1.0.0-rc.1', 'b@1.0.0-rc.1'],
  ['jsr:@zq/b@1.0.0', '@jsr/zq__b@1.0.0'],
  ['patch:a@npm%3A1.2.3#./a.patch', 'a@1.2.3'],
  ['zq/a#v1.0.0', 'a@?'],
  ['catalog:', 'a@2.0.0'],
  ['catalog:old', 'b@1.0.0'],
  ['catalog:missing', 'a@?'],
])('without a lock, %j is %s', async (a, row) => {
  const catalogs = { catalog: { a: '2.0.0' }, catalogs: { old: { a: 'npm:b@1.0.0' } } };
  const found = await read({ 'package.json': { ...catalogs, dependencies: { a } } });
  expect(rows(found)).toEqual([`${row} runtime`]);
});

test('a name in several sections is one declaration, and an odd field loses only itself', async () => {
  const found = await read({
    'package.json': {
      name: ['shop'],
      scripts: 'none',
      dependencies: { a: '1', b: '1', odd: {}, '//': 'a comment' },
      optionalDependencies: { b: '1' },
      devDependencies: { a: '1', c: '1' },
      peerDependencies: { c: '1', d: '1' },
      peerDependenciesMeta: { d: { optional: true } },
    },
  });
  expect(rows(found)).toEqual(['a@? runtime', 'b@? optional', 'c@? dev', 'd@? optional']);
});

test.each([
  [{}, [], 'npm install', 'npm test'],
  [{}, ['package-lock.json', 'yarn.lock'], 'yarn install --frozen-lockfile', 'yarn test'],
  [{}, ['yarn.lock', '.yarnrc.yml'], 'yarn install --immutable', 'yarn test'],
  [{}, ['bun.lockb'], 'bun install --frozen-lockfile', 'bun run test'],
  [{}, ['pnpm-workspace.yaml'], 'pnpm install', 'pnpm test'],
  [{ packageManager: 'npm@10.0.0' }, ['package-lock.json', 'yarn.lock'], 'npm ci', 'npm test'],
  [{ packageManager: 'pnpm@9.0.0+sha512.ab' }, ['yarn.lock'], 'pnpm install', 'pnpm test'],
  [{ devEngines: { packageManager: { name: 'bun' } } }, [], 'bun install', 'bun run test'],
  [{ volta: { yarn: '4.1.0' } }, ['yarn.lock'], 'yarn install --immutable', 'yarn test'],
])('%j with %j is installed by %s', async (fields, names, install, run) => {
  const { projects } = await read({
    'package.json': { ...fields, scripts: { test: 'check' } },
    ...Object.fromEntries(names.map((name) => [name, ''])),
  });
  expect(projects[0].commands).toEqual({ install, test: run });
});

test('a pnpm project that the workspace above leaves out is installed apart from it', async () => {
  const { projects } = await read({
    'pnpm-workspace.yaml': 'packages: [libs/*]',
    'docs/package.json': { name: 'docs' },
    'docs/pnpm-lock.yaml': "lockfileVersion: '9.0'",
  });
  expect(projects[0].commands.install).toBe('pnpm install --frozen-lockfile --ignore-workspace');
});

test('a nested workspace is installed from the outer one', async () => {
  const { projects } = await read({
    'package.json': { packageManager: 'yarn@4.0.0', workspaces: ['a'] },
    'a/package.json': { workspaces: ['b'] },
    'a/b/package.json': { name: 'b' },
  });
  expect(projects[2]).toMatchObject({ path: 'a/b', workspace: 'a', packageManager: 'yarn' });
});

test.each([
  ['exit 0', undefined],
  ['echo "no tests yet" && exit 0', undefined],
  ['echo start && vitest', 'npm test'],
])('a test script that is `%s`', async (test, command) => {
  const files = inMemory({ 'package.json': JSON.stringify({ scripts: { test } }) });
  expect((await findProjects(files)).projects[0].commands.test).toBe(command);
});
