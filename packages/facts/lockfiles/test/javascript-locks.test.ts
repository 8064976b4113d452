import { fixturesIn } from '@codegenie/testing';
import { describeRepository } from './describe';

const manifest = (fields) => ({ 'package.json': JSON.stringify({ name: 'shop', ...fields }) });
const rows = ({ packages }) => packages.map((row) => row.split(' ', 2).join(' '));
const npmLock = (packages) => JSON.stringify({ lockfileVersion: 3, packages });
const YARN_1 = '# yarn lockfile v1\n';

const workspaces = fixturesIn('dependencies').filter(
  ({ name, files }) => name.startsWith('javascript-') && 'tools/shim/package.json' in files,
);

describe.each(workspaces)('$name', ({ files }) => {
  test.each([
    { when: 'a new dependency', change: { 'zq-new': '^1.0.0' } },
    { when: 'a range that the locked version misses', change: { 'zq-core': '^4.0.0' } },
    { when: 'an alias of another package', change: { 'old-core': 'npm:zq-other@^2.0.0' } },
  ])('is out of sync after $when', async ({ change }) => {
    const root = JSON.parse(files['package.json'].toString());
    Object.assign(root.dependencies, change);
    const { lockfiles } = await describeRepository({ ...files, ...manifest(root) });
    expect(lockfiles).toEqual([expect.stringMatching(/out of sync$/)]);
  });
});

test.each([
  ['package-lock.json', '{"lockfileVersion":4,"packages":{}}', 'UNKNOWN_VERSION'],
  ['package-lock.json', '{"lockfileVersion":3}', 'BAD_SHAPE'],
  ['package-lock.json', '[]', 'BAD_SHAPE'],
  ['pnpm-lock.yaml', "lockfileVersion: '10.0'", 'UNKNOWN_VERSION'],
  ['pnpm-lock.yaml', 'packages: {}', 'BAD_SHAPE'],
  ['pnpm-lock.yaml', 'lockfileVersion: 5.4\ndependencies:\n  a: 1.0.0', 'BAD_SHAPE'],
  [
    'pnpm-lock.yaml',
    'lockfileVersion: 9\nsnapshots:\n  a@1:\n    dependencies: {b: 1}',
    'BAD_SHAPE',
  ],
  ['pnpm-lock.yaml', '---\nlockfileVersion: 9\n'.repeat(3), 'BAD_SHAPE'],
  ['yarn.lock', '', 'EMPTY_FILE'],
  ['yarn.lock', '# yarn lockfile v2\n', 'UNKNOWN_VERSION'],
  ['yarn.lock', `${YARN_1}a@1:\n`, 'BAD_SHAPE'],
  ['yarn.lock', `${YARN_1}a@1:\n  version "1.`, 'BAD_SYNTAX'],
  ['yarn.lock', `${YARN_1}a@1:\n  vers`, 'BAD_SYNTAX'],
  ['yarn.lock', 'not a lock', 'BAD_SYNTAX'],
  ['yarn.lock', '__metadata:\n  version: 99\n', 'UNKNOWN_VERSION'],
  ['yarn.lock', '__metadata:\n  version: 8\n', 'BAD_SHAPE'],
  ['bun.lock', '{"lockfileVersion":9}', 'UNKNOWN_VERSION'],
  ['bun.lock', '{}', 'BAD_SHAPE'],
  ['bun.lockb', '\0', 'BINARY_LOCK'],
])('%s holding %j gives %s, and the manifest stands in', async (name, text, code) => {
  const found = await describeRepository({
    ...manifest({ dependencies: { a: '1' } }),
    [name]: text,
  });
  expect(found.warnings).toEqual([expect.stringContaining(`${code} ${name}`)]);
  expect([found.lockfiles, rows(found)]).toEqual([[], ['a@? runtime']]);
});

test('of rival locks only the one of the package manager is read', async () => {
  const found = await describeRepository({
    ...manifest({ packageManager: 'npm@10.0.0' }),
    'package-lock.json': npmLock({}),
    'pnpm-lock.yaml': '',
    'yarn.lock': '',
  });
  expect(found.lockfiles).toEqual(['package-lock.json package-lock (0) in sync']);
  expect(found.warnings).toEqual(['RIVAL_LOCKS package-lock.json']);
});

test.each([
  [{ os: ['darwin'] }, true],
  [{ cpu: ['arm64'] }, true],
  [{ dependencies: { 'node-gyp-build': '4' } }, true],
  [{ os: ['!win32'] }, false],
  [{ os: ['darwin', 'linux'] }, false],
  [{ cpu: ['wasm32'] }, false],
  [{ hasInstallScript: true }, false],
])('%j is native: %s', async (fields, isNative) => {
  const lock = npmLock({ 'node_modules/a': { version: '1.0.0', ...fields } });
  const { packages } = await describeRepository({ 'package-lock.json': lock });
  expect(packages[0].includes(' native ')).toBe(isNative);
});

test.each([
  { overrides: { a: '2.0.0' } },
  { overrides: { 'a@^1': { '.': '2.0.0' } } },
  { pnpm: { overrides: { 'shop>a@>=1': '2.0.0' } } },
  { resolutions: { '**/a': '2.0.0' } },
])('a version forced by %j is in sync, as is a peer that is not locked', async (fields) => {
  const { lockfiles } = await describeRepository({
    ...manifest({ dependencies: { a: '^1.0.0' }, peerDependencies: { b: '1' }, ...fields }),
    'package-lock.json': npmLock({ 'node_modules/a': { version: '2.0.0' } }),
  });
  expect(lockfiles).toEqual(['package-lock.json package-lock (1) in sync']);
});

test.each([
  [{ overrides: { a: '1.2.0' } }, 'out of sync'],
  [{ overrides: { a: '$a' } }, 'in sync'],
  [{ overrides: { b: { a: '1.2.0' } } }, 'in sync'],
  [{ resolutions: { a: '1.2.0' } }, 'in sync'],
])("with %j, npm's lock of another version is %s", async (fields, state) => {
  const { lockfiles } = await describeRepository({
    ...manifest({ dependencies: { a: '^1.0.0' }, ...fields }),
    'package-lock.json': npmLock({ 'node_modules/a': { version: '1.0.0' } }),
  });
  expect(lockfiles).toEqual([`package-lock.json package-lock (1) ${state}`]);
});

test.each([
  [{ packageManager: 'yarn@4.0.0' }, {}, 'out of sync'],
  [{}, { '.yarnrc.yml': '' }, 'out of sync'],
  [{ packageManager: 'yarn@1.22.0' }, { '.yarnrc.yml': '' }, 'in sync'],
])("with %j and %j, Yarn's lock without a resolution is %s", async (fields, files, state) => {
  const { lockfiles } = await describeRepository({
    ...manifest({ dependencies: { a: '^1.0.0' }, resolutions: { a: '1.2.0' }, ...fields }),
    ...files,
    'yarn.lock': `__metadata: { version: 8 }
"a@npm:^1.0.0": { version: 1.0.0, resolution: "a@npm:1.0.0" }
"shop@workspace:.": { resolution: "shop@workspace:.", dependencies: { a: "npm:^1.0.0" } }
`,
  });
  expect(lockfiles).toEqual([`yarn.lock yarn-lock (1) ${state}`]);
});

test.each([
  ['5.4', '/a/1.0.0-rc.1_b@2.0.0: {}', 'a@1.0.0-rc.1'],
  ['5.4', 'npm.example.test/@zq/a_b/1.0.0: {}', '@zq/a_b@1.0.0'],
  ['6.0', 'git.example.test/zq/a/0abc: {name: a, version: 1.0.0}', 'a@1.0.0'],
  ['6.0', '/@zq/a@1.0.0(b@2.0.0(c@1.0.0))(patch_hash=ab): {}', '@zq/a@1.0.0'],
  ['9.0', 'a@https://example.test/a.tgz: {version: 1.0.0}', 'a@1.0.0'],
  ['9.0', 'node@runtime:22.0.0: {version: 22.0.0}', undefined],
])('pnpm %s reads %s as %s', async (version, entry, row) => {
  const lock = `lockfileVersion: '${version}'\npackages:\n  ${entry}\nsnapshots:\n  ${entry}\n`;
  const { packages } = await describeRepository({ 'pnpm-lock.yaml': lock });
  expect(packages[0]?.split(' ')[0]).toBe(row);
});

test('pnpm members with locks of their own do not put the root out of sync', async () => {
  const { lockfiles } = await describeRepository({
    ...manifest({}),
    'pnpm-workspace.yaml': 'packages: [ui]',
    'pnpm-lock.yaml': 'lockfileVersion: 5.4',
    'ui/package.json': '{"dependencies":{"a":"1"}}',
    'ui/pnpm-lock.yaml': 'lockfileVersion: 5.4\ndependencies: {a: 1.0.0}\npackages: {/a/1.0.0: {}}',
  });
  expect(lockfiles).toEqual([
    'pnpm-lock.yaml pnpm-lock (0) in sync',
    'ui/pnpm-lock.yaml pnpm-lock (1) in sync',
  ]);
});

test("Berry's resolutions and patches lead to one row for each version", async () => {
  const patch = 'patch:b@npm%3A3.0.0#./b.patch';
  const entry = (descriptor, resolution, version, more = '') =>
    `"${descriptor}":\n  version: ${version}\n  resolution: "${resolution}"\n${more}`;
  const found = await describeRepository({
    ...manifest({
      dependencies: { a: '1' },
      devDependencies: { b: '1' },
      resolutions: { 'a/b': patch, 'b@npm:9': '1' },
    }),
    'yarn.lock': [
      '__metadata:\n  version: 8\n',
      entry('a@npm:1', 'a@npm:1.0.0', '1.0.0', '  dependencies: {b: "npm:1"}\n'),
      entry('b@npm:1', 'b@npm:1.0.0', '1.0.0'),
      entry('b@npm:3.0.0', 'b@npm:3.0.0', '3.0.0'),
      entry(`b@${patch}::locator=shop%40workspace%3A.`, `b@${patch}::hash=1`, '3.0.0'),
      entry('shop@workspace:.', 'shop@workspace:.', '0.0.0', '  dependencies: {a: 1, b: 1}\n'),
    ].join('\n'),
  });
  expect(rows(found)).toEqual(['a@1.0.0 runtime', 'b@1.0.0 dev', 'b@3.0.0 runtime']);
  expect(found.lockfiles).toEqual(['yarn.lock yarn-lock (3) in sync']);
});

test('what a folder outside the repository needs takes the scope of the link to it', async () => {
  const found = await describeRepository({
    ...manifest({ devDependencies: { kit: 'file:../kit' } }),
    'yarn.lock': `${YARN_1}a@1:\n  version "1.0.0"\n"kit@file:../kit":\n  version "1.0.0"\n  dependencies:\n    a "1"\n`,
  });
  expect(found.packages).toEqual(['a@1.0.0 dev transitive yarn.lock:2']);
});
