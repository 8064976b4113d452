// In each tree, `direct` uses the cart plainly, `hidden` uses it in the way that is named, and `apart` does not.
import { makeFolder } from '@codegenie/testing';
import { describeImpact, impact } from '../src';
import { ANSWERS } from '../src/catalog';
import { openRepository } from '../src/repository';
import { know, textOf } from './shop';

type Tree = Record<string, string>;
type Maker = (hidden: string, more?: Tree) => Tree;

const js: Maker = (hidden, more) => ({
  'package.json': '{ "name": "shop", "devDependencies": { "vitest": "1" } }',
  'src/cart.ts': 'export function total() {}',
  'src/direct.test.ts': "import './cart';",
  'src/hidden.test.ts': hidden,
  'src/apart.test.ts': "import 'node:fs';",
  ...more,
});
const python: Maker = (hidden, more) => ({
  'pyproject.toml': '[project]\nname = "shop"\n[tool.pytest.ini_options]\n',
  'shop/__init__.py': '',
  'shop/cart.py': 'def total(): ...',
  'tests/test_direct.py': 'import shop.cart\ndef test_it(): ...',
  'tests/test_hidden.py': `${hidden}\ndef test_it(): ...`,
  'tests/test_apart.py': 'import json\n# shop.cart\n"""`shop.cart`"""\ndef test_it(): ...',
  ...more,
});
const junit = (name: string, code: string, imports = '') =>
  `package ${name};\n${imports}\nclass ${name}Test {\n@Test void it() { ${code} }\n}`;
const java = (code: string, imports = '', more: Tree = {}): Tree => ({
  'pom.xml': '<project><artifactId>shop</artifactId></project>',
  'src/main/java/shop/Till.java': 'package shop; public class Till {}',
  'src/test/java/direct/directTest.java': junit('direct', '', 'import shop.Till;'),
  'src/test/java/hidden/hiddenTest.java': junit('hidden', code, imports),
  'src/test/java/apart/apartTest.java': junit('apart', '', '/** {@link shop.Till} */'),
  ...more,
});
const rust: Maker = (hidden, more) => ({
  'Cargo.toml': '[package]\nname = "shop"\n',
  'src/lib.rs': 'pub mod cart;\npub mod till;',
  'src/cart.rs': 'pub fn total() {}',
  'src/till.rs': 'pub struct Till;',
  'tests/direct.rs': 'use shop::cart::total;\n#[test]\nfn it() {}',
  'tests/hidden.rs': `#[test]\nfn it() { ${hidden} }`,
  'tests/apart.rs': '#[test]\nfn it() {}',
  ...more,
});
const go: Maker = (hidden, more) => ({
  'go.mod': 'module shop\n',
  'cart/cart.go': 'package cart',
  'cart/direct_test.go': 'package cart',
  'a/hidden_test.go': `package a\nimport "${hidden}"`,
  'b/apart_test.go': 'package b',
  ...more,
});
const ruby: Maker = (hidden, more) => ({
  Gemfile: "gem 'rspec'",
  'lib/cart.rb': 'class Cart; end',
  'spec/direct_spec.rb': 'Cart',
  'spec/hidden_spec.rb': hidden,
  'spec/apart_spec.rb': '# `cart`',
  ...more,
});
const php: Maker = (hidden, more) => ({
  'composer.json': '{ "require-dev": { "phpunit/phpunit": "^10" } }',
  'src/cart.php': '<?php class Cart {}',
  'tests/directTest.php': '<?php class directTest { function testIt() { new Cart; } }',
  'tests/hiddenTest.php': `<?php ${hidden} class hiddenTest { function testIt() {} }`,
  'tests/apartTest.php': '<?php class apartTest { function testIt() { $db->exec(1); } }',
  ...more,
});
const xunit = (name: string, code: string) =>
  `class ${name}Tests {\n[Trait("a", "b"), Xunit.Fact] void It() { ${code} } }`;
const csharp: Maker = (hidden, more) => ({
  'Shop.csproj':
    '<Project><ItemGroup><PackageReference Include="xunit" Version="2.9.0" /></ItemGroup></Project>',
  'cart.cs': 'class Cart {}',
  'directTests.cs': xunit('direct', 'new Cart();'),
  'hiddenTests.cs': xunit('hidden', hidden),
  'apartTests.cs': xunit('apart', ''),
  ...more,
});

const USE = "import '../cart';";
/** A file between the test and the cart, which other code imports too. */
const BETWEEN = { 'src/a/mid.ts': USE, 'src/other.ts': "import './a/mid';" };
const PY_BETWEEN = { 'shop/mid.py': 'import shop.cart', 'shop/other.py': 'import shop.mid' };
const manifest = (fields: object) => ({
  'package.json': JSON.stringify({ name: 'shop', devDependencies: { vitest: '1' }, ...fields }),
});

async function changing(tree: Tree, input = {}) {
  const files = Object.keys(tree).filter((file) => /(?:^|\/)(?:cart\.\w+|Till\.java)$/.test(file));
  const repository = openRepository(makeFolder(tree), { out: makeFolder(), home: makeFolder() });
  const answer = await ANSWERS.impact.ask(repository, { files, ...input });
  return {
    answer,
    tests: answer.ranked.map(({ file }) => /direct|hidden|apart/.exec(file)?.[0]).sort(),
    spots: [...new Set(answer.blind_spots.map(({ reason }) => reason))],
  };
}

test.each<[string, Tree]>([
  ['a path given to a loader', js("vi.importActual('./a/mid.js')", BETWEEN)],
  ['a glob', js("import.meta.glob('./a/*.{ts,js}')", BETWEEN)],
  ["webpack's context", js("require.context('./a')", BETWEEN)],
  ["a platform's variant", js("import './a/b';", { 'src/a/b.ts': '', 'src/a/b.ios.ts': USE })],
  ['a mock', js("import './net';", { 'src/net.ts': '', 'src/__mocks__/net.ts': USE })],
  ["a package's mock", js("import 'axios';", { 'src/__mocks__/axios.ts': USE })],
  [
    'another condition',
    js("import '#net';", {
      ...manifest({ imports: { '#net': { node: './src/a/b.ts', default: './src/a/c.ts' } } }),
      'src/a/b.ts': '',
      'src/a/c.ts': USE,
    }),
  ],
  ['vendored code', js("import './vendor/a';", { 'src/vendor/a.ts': USE })],
  ['MDX', js("import './a/page.mdx';", { 'src/a/page.mdx': USE })],
  ['a fixture that is named', js("run('fixtures/app.ts')", { 'src/fixtures/app.ts': USE })],
  ['a module that is patched', python('patch("shop.mid.total")', PY_BETWEEN)],
  ["a package's attribute", python('import shop\nshop.mid.total()', PY_BETWEEN)],
  ['Cython', python('import shop.fast', { 'shop/fast.pyx': 'from shop.cart import total' })],
  ['a class in YAML', python('load("a.yaml")', { 'tests/a.yaml': 'target: shop.cart.total' })],
  ['a qualified class', java('new shop.Till();')],
  ['a class in a string', java('Class.forName("shop.Till$Drawer");')],
  ['a bean', java('open("a.xml");', '', { 'src/test/resources/a.xml': '<b class="shop.Till"/>' })],
  ['`include!`', rust('include!("../src/cart.rs");')],
  [
    'an `impl` in another file',
    rust('shop::till::Till::open();', {
      'src/cart.rs': 'impl<T> Open<T> for crate::till::Till {}',
    }),
  ],
  [
    'an added method',
    ruby("'a'.shout", { 'lib/cart.rb': 'class Cart; end\nclass String; def shout; end; end' }),
  ],
])('the way through %s is followed', async (_, tree) => {
  expect(await changing(tree)).toMatchObject({ tests: ['direct', 'hidden'], spots: [] });
});

test("Kotlin's property is followed through a wildcard import", async () => {
  const test = (name: string, code: string) =>
    `package ${name}\nimport shop.*\nclass ${name}Test {\n@Test fun it() { ${code} } }`;
  const { tests } = await changing({
    'build.gradle.kts': '',
    'src/main/kotlin/cart.kt': 'package shop\nclass Cart\nval limit = 1',
    'src/test/kotlin/direct/directTest.kt': test('direct', 'Cart()'),
    'src/test/kotlin/hidden/hiddenTest.kt': test('hidden', 'limit'),
    'src/test/kotlin/apart/apartTest.kt': test('apart', ''),
  });
  expect(tests).toEqual(['direct', 'hidden']);
});

test('a stylesheet reaches the tests of those that import it', async () => {
  const { tests } = await changing(
    js("import './page.scss';", {
      'src/direct.test.ts': "import './_tax.scss';",
      'src/page.scss': '@use "tax";',
      'src/_tax.scss': '',
    }),
    { files: ['src/_tax.scss'] },
  );
  expect(tests).toEqual(['direct', 'hidden']);
});

test.each<[string, string, Tree]>([
  ['an unknown alias', 'unresolved_import', js("import '@/cart';")],
  ['an alias that looks like a package', 'unresolved_import', js("import 'app/cart';")],
  ['a generated file', 'unresolved_import', js("import './routes.gen';")],
  ['a changed `sys.path`', 'unresolved_import', python('import tool', { 'bin/tool.py': '' })],
  ["Bun's process", 'started_program', js("Bun.spawn(['shop'])")],
  [
    "a helper's process",
    'started_program',
    js("import './test-utils/a';", { 'src/test-utils/a.ts': "import 'execa';" }),
  ],
  [
    "a fixture's process",
    'started_program',
    js("import './fixtures/a';", { 'src/fixtures/a.ts': "import 'node:child_process';" }),
  ],
  ['`os.system`', 'started_program', python('import os\nos.system("shop")')],
  ["Django's API client", 'started_program', python('from rest_framework.test import APIClient')],
  ['testscript', 'started_program', go('github.com/rogpeppe/go-internal/testscript')],
  ["Cargo's program", 'started_program', rust('run(env!("CARGO_BIN_EXE_shop"));')],
  ['backticks', 'started_program', ruby('out = `shop`')],
  ['`shell_exec`', 'started_program', php('shell_exec("shop");')],
  [
    "Symfony's kernel",
    'started_program',
    php('use Symfony\\Bundle\\FrameworkBundle\\Test\\WebTestCase;'),
  ],
  [
    "Spring's wildcard",
    'started_program',
    java('', 'import org.springframework.boot.test.context.*;'),
  ],
  [
    'Cucumber',
    'started_program',
    java('', '', {
      'src/test/java/hidden/hiddenTest.java':
        'import io.cucumber.junit.Cucumber;\n@RunWith(Cucumber.class)\nclass hiddenTest {}',
    }),
  ],
  ['`pkgutil`', 'computed_import', python('import pkgutil')],
  ['`ServiceLoader`', 'computed_import', java('ServiceLoader.load(Runnable.class);')],
  ['`const_get`', 'computed_import', ruby('Object.const_get(name)')],
  ['`new $class`', 'computed_import', php('new $class;')],
  ["an assembly's types", 'computed_import', csharp('assembly.GetTypes();')],
])('%s is a blind spot', async (_, reason, tree) => {
  expect(await changing(tree)).toMatchObject({ tests: ['direct', 'hidden'], spots: [reason] });
});

test.each<[string, Tree]>([
  [
    "jest's key",
    js('', { ...BETWEEN, ...manifest({ jest: { setupFiles: ['<rootDir>/src/a/mid'] } }) }),
  ],
  [
    'a script',
    js('', { ...BETWEEN, ...manifest({ scripts: { test: 'vitest -r src/a/mid.ts' } }) }),
  ],
  ['a config', js('', { ...BETWEEN, 'vitest.config.ts': "a({ setupFiles: 'src/a/mid' })" })],
  [
    'a config in its own folder',
    js('', { 'src/a/b.ts': USE, 'etc/jest.config.js': "a('src/a/b.ts')" }),
  ],
  [
    'settings below the folder in which it runs',
    js('', { ...BETWEEN, 'etc/.mocharc.json': '{ "require": ["./src/a/mid.ts"] }' }),
  ],
  ['its name', js('', { 'src/setupTests.ts': "import './cart';" })],
  ["pytest's `-p`", python('', { ...PY_BETWEEN, 'pytest.ini': '[pytest]\naddopts = -p shop.mid' })],
  [
    'an entry point',
    python('', {
      ...PY_BETWEEN,
      'pyproject.toml':
        '[project.entry-points."shop.plugins"]\nmid = "shop.mid:Plugin"\n[tool.pytest.ini_options]',
    }),
  ],
  [
    "Django's settings",
    python('', {
      ...PY_BETWEEN,
      'pytest.ini': '[pytest]\nDJANGO_SETTINGS_MODULE = shop.settings',
      'shop/settings.py': 'ROOT_URLCONF = "shop.mid"',
    }),
  ],
  [
    "PHPUnit's bootstrap",
    php('', { 'phpunit.xml': '<phpunit bootstrap="a.php"/>', 'a.php': '<?php new Cart;' }),
  ],
  ['a factory', ruby('', { 'spec/factories/carts.rb': 'factory(:cart, class: Cart)' })],
  ['a list of services', java('', '', { 'src/main/resources/META-INF/services/a.B': 'shop.Till' })],
  ['an attribute', csharp('', { 'All.cs': '[SetUpFixture] class All { Cart cart; }' })],
])('what is loaded for every test by %s reaches them all', async (_, tree) => {
  expect((await changing(tree)).tests).toEqual(['apart', 'direct', 'hidden']);
});

test("a package's entry point is not loaded for every test", async () => {
  const tree = js(
    '',
    manifest({
      exports: { require: './src/cart.ts' },
      scripts: { 'test:lint': 'lint src/cart.ts' },
    }),
  );
  expect((await changing(tree)).tests).toEqual(['direct']);
});

test('a doubtful test does not count as the one that covers a change', async () => {
  const tree = js("import './routes.gen';", { 'src/direct.test.ts': '' });
  expect((await changing(tree)).tests).toEqual(['apart', 'direct', 'hidden']);
});

const WORKSPACE = {
  'package.json': '{ "workspaces": ["*"], "devDependencies": { "vitest": "1" } }',
  'a/package.json': '{ "name": "a", "main": "index.ts" }',
  'a/index.ts': '',
  'a/cart.ts': '',
  'a/direct.test.ts': "import './cart';",
  'b/package.json': '{ "name": "b", "dependencies": { "a": "*" } }',
  'b/hidden.test.ts': "transform({ plugins: ['a'] });",
  'c/package.json': '{ "name": "c", "dependencies": { "a": "*" } }',
  'c/apart.test.ts': "import 'a';",
  'd/package.json': '{ "name": "d" }',
  'd/far.test.ts': '',
};

test('a project that depends on another and imports nothing of it uses it in some other way', async () => {
  expect(await changing(WORKSPACE)).toMatchObject({
    tests: ['direct', 'hidden'],
    spots: ['configuration'],
  });
});

test('a crate that is built into a Python module reaches the Python tests', async () => {
  const { tests, spots } = await changing({
    'pyproject.toml': '[project]\nname = "shop"\n[tool.pytest.ini_options]\n',
    'tests/test_hidden.py': 'import shop_core\ndef test_it(): ...',
    'core/Cargo.toml': '[package]\nname = "core"\n[dependencies]\npyo3 = "0.22"\n',
    'core/src/lib.rs': 'pub mod cart;',
    'core/src/cart.rs': '',
    'core/tests/direct.rs': 'use core::cart;\n#[test]\nfn it() {}',
  });
  expect(tests).toEqual(['direct', 'hidden']);
  expect(spots).toContain('unparsed_language');
});

test('the answer counts the tests nearby that it leaves out, and `wide` lists them last', async () => {
  const knowledge = await know(WORKSPACE);
  const usual = impact(knowledge, ['a/cart.ts']);
  expect(usual.unlisted).toBe(1);
  expect(textOf(describeImpact(usual))).toContain('to 1 other test nearby');
  const { answer } = await changing(WORKSPACE, { wide: true });
  expect(answer.ranked.map(({ file }) => file)).toEqual([
    'a/direct.test.ts',
    'b/hidden.test.ts',
    'c/apart.test.ts',
  ]);
  expect(textOf(describeImpact(answer))).not.toContain('--wide');
});

const GRADLE = {
  'settings.gradle': "include 'b'",
  'b/build.gradle': '',
  'b/src/test/java/hiddenTest.java': junit('hidden', ''),
};
const pom = (name: string, parent = '') =>
  `<project>${parent && `<parent><artifactId>${parent}</artifactId></parent>`}<groupId>g</groupId><artifactId>${name}</artifactId></project>`;
const { 'd/far.test.ts': _far, ...MEMBERS } = WORKSPACE;

test.each<[string, Tree, string[]]>([
  ['patches/a.patch', MEMBERS, ['apart', 'direct', 'hidden']],
  ['website/index.html', MEMBERS, []],
  ['gradle/libs.versions.toml', GRADLE, ['hidden']],
  [
    'buildSrc/src/main/java/Conventions.java',
    {
      ...GRADLE,
      'buildSrc/build.gradle': '',
      'buildSrc/src/test/java/directTest.java': junit('direct', ''),
    },
    ['direct', 'hidden'],
  ],
  [
    'd/tsconfig.base.json',
    { ...MEMBERS, 'b/tsconfig.json': '{ "extends": "../d/tsconfig.base" }' },
    ['hidden'],
  ],
  [
    'base/pom.xml',
    {
      'base/pom.xml': pom('base'),
      'mid/pom.xml': pom('mid', 'base'),
      'b/pom.xml': pom('b', 'mid'),
      'b/src/test/java/hiddenTest.java': junit('hidden', ''),
      'c/pom.xml': pom('c'),
      'c/src/test/java/apartTest.java': junit('apart', ''),
    },
    ['hidden'],
  ],
  ['shop/prompts/greeting.md', python(''), ['apart', 'direct', 'hidden']],
  ['shop/prompts/README.md', python(''), []],
  ['docs/greeting.md', python(''), []],
  ['examples/a/main.ts', js("buildAll('examples')"), ['hidden']],
  ['examples/b/main.ts', js('', { 'vitest.config.ts': "a({ exclude: ['examples'] })" }), []],
  ['windows/README.md', rust('', { 'build.rs': 'fn main() { os == "windows"; }' }), []],
  [
    'b/tsconfig.json',
    { ...MEMBERS, 'tsconfig.json': '{ "references": [{ "path": "./b/tsconfig.json" }] }' },
    ['hidden'],
  ],
  ['d/banner.ts', { ...MEMBERS, 'd/vite.config.ts': "import './banner';" }, []],
])('a change to %s', async (file, tree, expected) => {
  expect((await changing({ [file]: '', ...tree }, { files: [file] })).tests).toEqual(expected);
});

test('a set-up file of one project does not count as the test of another', async () => {
  const tree = { ...WORKSPACE, 'a/vitest.config.ts': "import './cart';", 'd/alone.ts': '' };
  const { answer } = await changing(tree, { files: ['a/cart.ts', 'd/alone.ts'] });
  expect(answer.ranked.map(({ file }) => file)).toContain('d/far.test.ts');
});

test("`wide` also goes on from a test's data", async () => {
  const tree = { ...WORKSPACE, 'a/test/data.json': '', 'a/test/own.test.ts': '' };
  const { answer } = await changing(tree, { files: ['a/test/data.json'], wide: true });
  expect(answer.ranked).toHaveLength(4);
});
