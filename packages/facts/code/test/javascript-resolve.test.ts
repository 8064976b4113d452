import { mapped } from './mapped';

/** Where `specifier` leads from `from`: a path, a `<package>` or null. Objects are written as JSON. */
async function resolved(specifier, from, paths, settings = {}, how = 'import') {
  const tree = {
    ...Object.fromEntries(paths.split(' ').map((path) => [path, ''])),
    ...Object.fromEntries(
      Object.entries(settings).map(([path, value]) => [path, JSON.stringify(value)]),
    ),
    [from]: `${how}(${JSON.stringify(specifier)});`,
  };
  const [row] = (await mapped(tree)).imports;
  return row.package === null ? row.target : `<${row.package}>`;
}

test.each([
  ['./a.js', 'i.ts', 'a.js a.ts', 'a.ts'],
  ['./a.js', 'i.js', 'a.js a.ts', 'a.js'],
  ['./a.js', 'i.ts', 'a.tsx', 'a.tsx'],
  ['./a.mjs', 'i.ts', 'a.ts a.d.mts', 'a.d.mts'],
  ['./a', 'i.ts', 'a a.js a.d.ts', 'a.d.ts'],
  ['./a', 'i.js', 'a.js a.d.ts', 'a.js'],
  ['./a.b', 'i.ts', 'a.b.ts', 'a.b.ts'],
  ['./a', 'i.js', 'a.json a/index.js', 'a.json'],
  ['./a/', 'i.js', 'a.js a/index.js', 'a/index.js'],
  ['..', 'a/b/i.js', 'a.js a/index.js', 'a/index.js'],
  ['.', 'i.js', 'index.js', 'index.js'],
  ['./a.svg?raw#b', 'i.js', 'a.svg', 'a.svg'],
  ['./#/a', 'i.js', '#/a.js', '#/a.js'],
  ['raw-loader!./a.txt', 'i.js', 'a.txt', 'a.txt'],
  ['../a', 'i.js', 'a.js', null],
  ['/a.js', 'i.js', 'a.js', null],
  ['node:fs/promises', 'i.js', 'a.js', '<node:fs>'],
  ['fs/promises', 'i.js', 'fs/promises.js', '<fs>'],
  ['@scope/name/a.js', 'i.js', 'a.js', '<@scope/name>'],
  ['npm:@scope/name@2/a', 'i.js', 'a.js', '<@scope/name>'],
  ['constructor', 'i.js', 'a.js', '<constructor>'],
  ['parts/a', 'src/i.js', 'src/parts/a.js', null],
  ...['@/a', '~/a', '$lib', '@a', '#a', 'virtual:a', 'https://example.test/a.js', ''].map(
    (name) => [name, 'i.js', 'a.js', null],
  ),
])('%j from %s among %s is %s', async (specifier, from, paths, expected) => {
  expect(await resolved(specifier, from, paths)).toBe(expected);
});

describe('tsconfig', () => {
  const paths = (target) => ({ compilerOptions: { paths: { 'x/*': [target] } } });
  test.each([
    [
      'the longest prefix',
      {
        'app/tsconfig.json': {
          compilerOptions: { paths: { '*': ['a.ts'], 'x/*': ['gone/*', 'src/*'] } },
        },
      },
      'app/src/a.ts',
    ],
    ['baseUrl', { 'app/jsconfig.json': { compilerOptions: { baseUrl: '..' } } }, 'x/a.ts'],
    [
      'paths from their own file',
      { 'app/tsconfig.json': { extends: '../base' }, 'base.json': paths('./src/*') },
      'src/a.ts',
    ],
    [
      'paths from a later baseUrl',
      {
        'app/tsconfig.json': { extends: '../base', compilerOptions: { baseUrl: '.' } },
        'base.json': paths('src/*'),
      },
      'app/src/a.ts',
    ],
    [
      'configDir',
      { 'app/tsconfig.json': { extends: '../base' }, 'base.json': paths('${configDir}/src/*') },
      'app/src/a.ts',
    ],
    [
      'the last base',
      {
        'tsconfig.json': { extends: ['./a', 'outside', './b'] },
        'a.json': paths('x/*'),
        'b.json': paths('src/*'),
      },
      'src/a.ts',
    ],
    [
      'a cycle',
      {
        'tsconfig.json': { extends: './a' },
        'a.json': { extends: './tsconfig', ...paths('src/*') },
      },
      'src/a.ts',
    ],
    [
      'a base in a member',
      {
        'package.json': { workspaces: ['*'] },
        'base/package.json': { name: 'base' },
        'base/tsconfig.json': paths('../src/*'),
        'app/tsconfig.json': { extends: 'base' },
      },
      'src/a.ts',
    ],
    [
      'the reference that includes the file',
      {
        'tsconfig.json': { files: [], references: [{ path: './a.json' }, { path: './b.json' }] },
        'a.json': { exclude: ['app'], ...paths('x/*') },
        'b.json': { include: ['app/*'], ...paths('src/*') },
      },
      'src/a.ts',
    ],
    ['an alias of nothing', { 'tsconfig.json': paths('gone/*') }, null],
    [
      'an alias of nothing that is a dependency',
      { 'tsconfig.json': paths('gone/*'), 'package.json': { dependencies: { x: '1' } } },
      '<x>',
    ],
  ])('%s', async (_, settings, expected) => {
    expect(await resolved('x/a', 'app/i.ts', 'x/a.ts src/a.ts app/src/a.ts', settings)).toBe(
      expected,
    );
  });
});

describe('inside a member', () => {
  const conditions = { exports: { types: './t.d.ts', import: './i.js', require: './r.js' } };
  const inMember = (specifier, manifest, paths, from = 'i.js', how = 'import', more = {}) =>
    resolved(
      specifier,
      from,
      paths.replace(/\S+/g, 'x/$&'),
      {
        'package.json': { workspaces: ['x'] },
        'x/package.json': { name: 'x', ...manifest },
        ...more,
      },
      how,
    );

  test.each([
    ['x', {}, 'index.js', 'x/index.js'],
    ['x', { main: 'lib' }, 'lib/index.js src/index.ts', 'x/lib/index.js'],
    ['x', { main: 'dist/cjs/a.js' }, 'src/a.ts src/index.ts', 'x/src/a.ts'],
    ['x', { main: 'dist/x.bundle.js' }, 'src/index.ts', 'x/src/index.ts'],
    [
      'x/dev',
      { exports: { './dev': './dist/x-dev.js' } },
      'src/dev/index.ts',
      'x/src/dev/index.ts',
    ],
    ['./x', { main: 'dist/a.js' }, 'src/a.ts', 'x/src/a.ts'],
    ['x/lib/a', {}, 'src/a.ts', 'x/src/a.ts'],
    ['x/a', { exports: './index.js' }, 'index.js a.js', null],
    [
      'x/a/b',
      { exports: { './*': './no/*.js', './a/*': ['bad', './dist/*.mjs'] } },
      'src/b.ts no/a/b.js',
      'x/src/b.ts',
    ],
    ['x/a', { exports: { './*': './*.js', './a': null } }, 'a.js', null],
    ['x', { exports: { '@x/source': './a.ts', default: './b.js' } }, 'a.ts b.js', 'x/a.ts'],
    ['x', { exports: { deno: './a.js', browser: './b.js' } }, 'a.js b.js', 'x/b.js'],
  ])('%s with %j among %s is %s', async (specifier, manifest, paths, expected) => {
    expect(await inMember(specifier, manifest, paths)).toBe(expected);
  });

  test.each([
    ['i.ts', 'import', 'x/t.d.ts'],
    ['i.js', 'import', 'x/i.js'],
    ['i.js', 'require', 'x/r.js'],
  ])('%s gets by %s %s', async (from, how, expected) => {
    expect(await inMember('x', conditions, 't.d.ts i.js r.js', from, how)).toBe(expected);
  });

  test('outDir leads back to rootDir', async () => {
    const more = { 'x/tsconfig.json': { compilerOptions: { outDir: 'made', rootDir: 'code' } } };
    expect(await inMember('x', { main: 'made/a.js' }, 'code/a.ts', 'i.js', 'import', more)).toBe(
      'x/code/a.ts',
    );
  });
});

test.each([
  ['#a/b', 'src/b.ts'],
  ['#outside', '<other>'],
  ['#gone', null],
  ['self/b', 'src/b.ts'],
])('a package reaches %s as %s', async (specifier, expected) => {
  const manifest = {
    name: 'self',
    exports: { './b': './dist/b.js' },
    imports: { '#a/*': './src/*.js', '#outside': { node: 'other/a' } },
  };
  expect(await resolved(specifier, 'i.ts', 'src/b.ts', { 'package.json': manifest })).toBe(
    expected,
  );
});

test.each([
  ['a member', ['x'], undefined, 'x/index.js'],
  ['a member in range', ['x'], '^1.0.0', 'x/index.js'],
  ['a member out of range', ['x'], '^2.0.0', '<x>'],
  ['an alias of another package', ['x'], 'npm:y@1', '<x>'],
  ['a namesake', [], '^1.0.0', '<x>'],
  ['an undeclared namesake', ['fixtures/*'], undefined, '<x>'],
  ['workspace:', ['x'], 'workspace:*', 'x/index.js'],
  ['workspace: without a member', [], 'workspace:*', null],
  ['link:', [], 'link:../fixtures/x', 'fixtures/x/index.js'],
  ["a link to a member's output", ['x'], 'workspace:./x/dist', 'x/index.js'],
  ["a link to a package's output", [], 'link:../x/dist', 'x/index.js'],
  ['an archive', [], 'file:../x.tgz', '<x>'],
  ['a folder outside', [], 'file:../../x', '<x>'],
])('a bare name and %s', async (_, members, range, expected) => {
  const settings = {
    'package.json': { workspaces: ['app', ...members] },
    'app/package.json': { name: 'app', dependencies: { x: range } },
    'x/package.json': { name: 'x', version: '1.0.0' },
    'fixtures/x/package.json': { name: 'x', version: '1.0.0' },
  };
  expect(await resolved('x', 'app/i.js', 'x/index.js fixtures/x/index.js', settings)).toBe(
    expected,
  );
});

test.each([
  ['@/a.ts', 'web/i.ts', 'web/src/a.ts'],
  ['@/a.ts', 'i.ts', null],
  ['config', 'web/i.ts', 'config.ts'],
  ['@shop/cart', 'web/i.ts', 'cart/mod.ts'],
  ['@shop/cart/tax', 'web/i.ts', 'cart/tax.ts'],
  ['@shop/web', 'i.ts', 'web/src/a.ts'],
  ['@std/path', 'i.ts', '<@std/path>'],
  ['config', 'old/i.ts', 'cart/tax.ts'],
  ['config', 'cart/i.ts', '<config>'],
  ['config', 'site/i.ts', '<config>'],
])('in Deno, %s leads from %s to %s', async (specifier, from, expected) => {
  const settings = {
    'deno.json': {
      workspace: ['./cart', './web'],
      imports: { config: './config.ts', '@std/path': 'jsr:@std/path@1' },
      scopes: { './old/': { config: './cart/tax.ts' } },
    },
    'cart/deno.jsonc': {
      imports: { config: 'npm:config@3' },
      name: '@shop/cart',
      exports: { '.': './mod.ts', './tax': './tax.ts' },
    },
    'site/package.json': {},
    'web/deno.json': { name: '@shop/web', exports: './src/a.ts', imports: { '@/': './src/' } },
  };
  const paths = 'config.ts cart/mod.ts cart/tax.ts web/src/a.ts';
  expect(await resolved(specifier, from, paths, settings)).toBe(expected);
});
