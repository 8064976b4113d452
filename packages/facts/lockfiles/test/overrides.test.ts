import { describeRepository } from './describe';

async function isStale(files): Promise<boolean> {
  const { lockfiles, warnings } = await describeRepository(files);
  expect([lockfiles, warnings]).toEqual([[expect.stringMatching(/ sync$/)], []]);
  return lockfiles[0].endsWith('out of sync');
}

// In each lock the project asks for b, and b gets a@1.0.0.
const manifest = (fields) => ({
  'package.json': JSON.stringify({ name: 'shop', dependencies: { b: '^1.0.0' }, ...fields }),
});

describe('npm', () => {
  const lock = (b = {}, more = {}) => ({
    'package-lock.json': JSON.stringify({
      lockfileVersion: 3,
      packages: {
        'node_modules/a': { version: '1.0.0' },
        'node_modules/b': { version: '1.0.0', dependencies: { a: '^1.0.0' }, ...b },
        ...more,
      },
    }),
  });

  test.each([
    [{ a: '1.2.0' }, true],
    [{ a: { '.': '^2.0.0' } }, true],
    [{ b: { a: '1.2.0' } }, true],
    [{ 'a@<1.2.0': '1.2.0' }, true],
    [{ a: '^1.0.0' }, false],
    [{ a: 'latest' }, false],
    [{ c: '1.2.0' }, false],
    [{ c: { a: '1.2.0' } }, false],
    [{ c: { b: { a: '1.2.0' } } }, false],
    [{ 'b@2': { a: '1.2.0' } }, false],
    [{ 'a@2': '2.1.0' }, false],
    [{ a: '1.2.0', b: { a: '1.0.0' } }, false],
    [{ b: { '.': '1.0.0', a: '1.2.0' } }, true],
    [{ 'b@1': '1.0.0', b: { a: '1.2.0' } }, false],
    [{ 'b@1': { z: '1' }, b: { a: '1.2.0' } }, false],
    [{ b: { a: '1.2.0' }, c: { b: '1.0.0' } }, false],
    [{ a: '1.2.0', b: { 'a@1': { z: '1' } } }, false],
    [{ a: '1.2.0', b: { a: { z: '1' } } }, false],
  ])('with the overrides %j, stale is %s', async (overrides, expected) => {
    expect(await isStale({ ...manifest({ overrides }), ...lock() })).toBe(expected);
  });

  test.each([
    { hasShrinkwrap: true },
    { bundleDependencies: ['a'] },
    { dependencies: {}, peerDependencies: { a: '*' } },
  ])('an override may not reach below %j', async (b) => {
    expect(await isStale({ ...manifest({ overrides: { a: '1.2.0' } }), ...lock(b) })).toBe(false);
  });

  test.each([
    [{ a: '1.2.0' }, true],
    [{ real: { a: '1.2.0' } }, false],
  ])('below an alias, with %j, stale is %s', async (overrides, expected) => {
    const root = manifest({ dependencies: { b: 'npm:real@^1.0.0' }, overrides });
    expect(await isStale({ ...root, ...lock({ name: 'real' }) })).toBe(expected);
  });

  test("Yarn's resolutions mean nothing to it", async () => {
    expect(await isStale({ ...manifest({ resolutions: { a: '1.2.0' } }), ...lock() })).toBe(false);
  });

  test('what only a member leads to is not judged', async () => {
    const files = {
      ...manifest({ dependencies: {}, workspaces: ['m'], overrides: { a: '1.2.0' } }),
      'm/package.json': '{ "name": "m", "dependencies": { "b": "^1.0.0" } }',
      ...lock({}, { m: { dependencies: { b: '^1.0.0' } } }),
    };
    expect(await isStale(files)).toBe(false);
  });
});

describe('Yarn', () => {
  const classic = {
    'yarn.lock': `# yarn lockfile v1
a@^1.0.0:
  version "1.0.0"
b@^1.0.0:
  version "1.0.0"
  dependencies:
    a "^1.0.0"
`,
  };
  const berry = {
    '.yarnrc.yml': '',
    'yarn.lock': `__metadata: { version: 8 }
"a@npm:^1.0.0": { version: 1.0.0, resolution: "a@npm:1.0.0" }
"b@npm:^1.0.0": { version: 1.0.0, resolution: "b@npm:1.0.0", dependencies: { a: "npm:^1.0.0" } }
"shop@workspace:.": { resolution: "shop@workspace:.", dependencies: { b: "npm:^1.0.0" } }
`,
  };

  test.each([
    [{ a: '1.2.0' }, true, true],
    [{ '**/a': '1.2.0' }, true, false],
    [{ '**/b/a': '1.2.0' }, true, false],
    [{ 'b/a': '1.2.0' }, false, true],
    [{ 'a@npm:^1.0.0': '1.2.0' }, false, true],
    [{ 'a@npm:^2.0.0': '2.2.0' }, false, false],
    [{ 'c/a': '1.2.0' }, false, false],
    [{ a: '^1.0.0' }, false, false],
  ])('with %j, stale is %s in Yarn 1 and %s in Berry', async (resolutions, ...expected) => {
    const root = manifest({ resolutions });
    expect([await isStale({ ...root, ...classic }), await isStale({ ...root, ...berry })]).toEqual(
      expected,
    );
  });

  test.each([
    ['a', true],
    ['**/b/a', false],
  ])('where two parents share an entry of Yarn 1, with %s stale is %s', async (key, expected) => {
    const root = manifest({
      dependencies: { b: '^1.0.0', c: '1' },
      resolutions: { [key]: '1.2.0' },
    });
    const c = 'c@1:\n  version "1.0.0"\n  dependencies:\n    a "^1.0.0"\n';
    expect(await isStale({ ...root, 'yarn.lock': classic['yarn.lock'] + c })).toBe(expected);
  });

  test("Yarn 1 may keep the entry that is also the project's own", async () => {
    const dependencies = { a: '^1.0.0', b: '^1.0.0' };
    const root = manifest({ dependencies, resolutions: { a: '1.2.0' } });
    expect(await isStale({ ...root, ...classic })).toBe(false);
  });
});

describe('pnpm', () => {
  const A = { a: '1.2.0' };

  test.each([
    { version: '9.0.0', own: A, stale: true },
    { version: '10.20.0', own: A, stale: true },
    { version: '10.20.0', workspace: A, stale: true },
    { version: '11.0.0', own: { c: '1' }, workspace: A, stale: true },
    { version: '9.0.0', own: A, locked: { a: '1.0.0' }, stale: true },
    { version: '9.0.0', resolutions: A, stale: true },
    { workspace: { 'b>a@1': '1.2.0' }, stale: true },
    { own: { ...A, c: '1' }, locked: { c: '1' }, stale: true },
    { version: '9.0.0', own: A, locked: A, stale: false },
    { version: '9.0.0', own: { a: '$b' }, locked: { a: '^1.0.0' }, stale: false },
    { version: '9.0.0', own: A, resolutions: { a: '1', c: '1' }, locked: A, stale: false },
    { version: '9.0.0', own: A, more: 'pnpmfileChecksum: abc', stale: false },
    { version: '10.4.0', workspace: A, stale: false },
    { version: '10.20.0', own: { c: '1' }, workspace: A, locked: { c: '1' }, stale: false },
    { version: '11.0.0', own: A, stale: false },
    { workspace: { a: 'catalog:' }, locked: A, stale: false },
    { workspace: { ' a': ' 1.2.0 ' }, locked: { a: ' 1.2.0 ' }, stale: false },
    { own: A, stale: false },
  ])('%j', async ({ version, own, resolutions, workspace, locked = {}, more = '', stale }) => {
    const packageManager = version && `pnpm@${version}`;
    const files = {
      ...manifest({ packageManager, resolutions, pnpm: { overrides: own } }),
      'pnpm-workspace.yaml': JSON.stringify({ overrides: workspace }),
      'pnpm-lock.yaml': `lockfileVersion: '9.0'
overrides: ${JSON.stringify(locked)}
${more}
importers: { .: { dependencies: { b: { specifier: ^1.0.0, version: 1.0.0 } } } }
snapshots: { a@1.0.0: {}, b@1.0.0: { dependencies: { a: 1.0.0 } } }
`,
    };
    expect(await isStale(files)).toBe(stale);
  });
});

describe('Cargo', () => {
  const URL = 'https://git.example.test/a';
  const REGISTRY = 'source = "registry+https://github.com/rust-lang/crates.io-index"';
  const git = (query = '') => `source = "git+${URL}${query}#0a1b"`;
  const unused = `${REGISTRY}\n[[patch.unused]]\nname = "a"\nversion = "2.0.0"\n${git()}`;

  test.each([
    ['', REGISTRY, true],
    [', rev = "new"', git('?rev=old'), true],
    [', tag = "v1"', unused, true],
    ['', git(), false],
    ['', unused, false],
    ['', '', false],
    ['', git().replace('/a#', '/x/../a#'), false],
    [', branch = "master"', git(), false],
    [', tag = "v1+x"', git('?tag=v1+x'), false],
    [', branch = "a/b"', git('?branch=a%2Fb'), false],
  ])('with a patch to git%s and %j in the lock, stale is %s', async (rest, source, expected) => {
    const files = {
      'Cargo.toml': `[package]\nname = "app"\n[patch.crates-io]\na = { git = "${URL}.git"${rest} }`,
      'Cargo.lock': `[[package]]\nname = "app"\nversion = "0.0.0"\n[[package]]\nname = "a"\nversion = "1.0.0"\n${source}`,
    };
    expect(await isStale(files)).toBe(expected);
  });

  test("a member's patch is not applied", async () => {
    const files = {
      'Cargo.toml': '[workspace]\nmembers = ["app"]',
      'app/Cargo.toml': `[package]\nname = "app"\n[patch.crates-io]\na.git = "${URL}"`,
      'Cargo.lock': '[[package]]\nname = "app"\nversion = "0.0.0"',
    };
    expect(await isStale(files)).toBe(false);
  });
});
