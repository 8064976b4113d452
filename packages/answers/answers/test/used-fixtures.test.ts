import { makeRepository, writeFiles } from '@codegenie/testing';
import { ANSWERS } from '../src/catalog';
import { openRepository } from '../src/repository';

/** In each, one test uses `total` itself, and the other only through a fixture. */
const TREES = {
  TypeScript: {
    'package.json': '{ "devDependencies": { "vitest": "1" } }',
    'src/cart.ts': 'export function total() {}',
    'test/direct.test.ts': "import { total } from '../src/cart';\ntotal();",
    'test/helped.test.ts': "import { fill } from './fixtures';\nfill();",
    'test/fixtures/index.ts': "export * from './fill';",
    'test/fixtures/fill.ts':
      "import { total } from '../../src/cart';\nexport function fill() { total(); }",
    'test/fixtures/input.ts': "import { total } from '../../src/cart';\ntotal();",
  },
  Python: {
    'pyproject.toml': '[project]\nname = "shop"\n[tool.pytest.ini_options]\npythonpath = ["."]',
    'shop/__init__.py': '',
    'shop/cart.py': 'def total(): ...',
    'tests/test_direct.py': 'from shop.cart import total\ndef test_it(): total()',
    'tests/test_helped.py': 'from tests.fixtures import fill\ndef test_it(): fill.fill()',
    'tests/fixtures/fill.py': 'from shop import cart\ndef fill(): cart.total()',
    'tests/fixtures/input.py': 'from shop import cart\ncart.total()',
  },
  Go: {
    'go.mod': 'module shop\n',
    'cart/cart.go': 'package cart\nfunc Total() {}',
    'a/direct_test.go': 'package a\nimport "shop/cart"\nfunc TestIt() { cart.Total() }',
    'b/helped_test.go': 'package b\nimport "shop/testdata"\nfunc TestIt() { testdata.Fill() }',
    'testdata/fill.go': 'package testdata\nimport "shop/cart"\nfunc Fill() { cart.Total() }',
    'testdata/input/input.go': 'package input\nimport "shop/cart"\nfunc F() { cart.Total() }',
  },
  Rust: {
    'Cargo.toml': '[package]\nname = "shop"\n',
    'src/lib.rs': 'pub mod cart;',
    'src/cart.rs': 'pub fn total() {}',
    'tests/direct.rs': '#[test]\nfn it() { shop::cart::total(); }',
    'tests/helped.rs': 'mod fixtures;\n#[test]\nfn it() { fixtures::fill::fill(); }',
    'tests/fixtures/mod.rs': 'pub mod fill;',
    'tests/fixtures/fill.rs': 'use shop::cart;\npub fn fill() { cart::total(); }',
    'tests/fixtures/input.rs': 'fn main() { shop::cart::total(); }',
  },
  Ruby: {
    Gemfile: "gem 'rspec'",
    'lib/cart.rb': 'module Cart\n  def self.total; end\nend',
    'spec/direct_spec.rb': "require 'cart'\nCart.total",
    'spec/helped_spec.rb': "require_relative 'fixtures/fill'\nFill.fill",
    'spec/fixtures/fill.rb': 'module Fill\n  def self.fill = Cart.total\nend',
    'spec/fixtures/input.rb': 'Cart.total',
  },
  PHP: {
    'composer.json': '{ "require-dev": { "phpunit/phpunit": "^10" } }',
    'src/cart.php': '<?php class Cart { static function total() {} }',
    'tests/directTest.php': '<?php class directTest { function testIt() { Cart::total(); } }',
    'tests/helpedTest.php': '<?php class helpedTest { function testIt() { Filler::fill(); } }',
    'tests/Fixtures/fill.php': '<?php\nclass Filler { static function fill() { Cart::total(); } }',
    'tests/testdata/input.php': '<?php Cart::total();',
  },
  'C#': {
    'Shop.csproj':
      '<Project><ItemGroup><PackageReference Include="xunit" Version="2.9.0" /></ItemGroup></Project>',
    'cart.cs': 'class Cart { public static void Total() {} }',
    'directTests.cs': 'class directTests { [Fact] void It() { Cart.Total(); } }',
    'helpedTests.cs': 'class helpedTests { [Fact] void It() { Filler.Fill(); } }',
    'Fixtures/fill.cs': '\nclass Filler { public static void Fill() { Cart.Total(); } }',
    'TestData/input.cs': 'class Input { void F() { Cart.Total(); } }',
  },
};

const usesOf = async (root: string, symbol: string) => {
  const answer = await ANSWERS.refs.ask(openRepository(root), { symbol });
  return answer.references
    .filter(({ kind }) => kind !== 'import')
    .map(({ file, line, certainty }) => `${file}:${line} ${certainty}`);
};

describe.each(Object.entries(TREES))('%s', (language, tree) => {
  const named = (word: string) => Object.keys(tree).find((file) => file.includes(word));
  const spelled = (name: string) =>
    ['Go', 'C#'].includes(language) ? name[0].toUpperCase() + name.slice(1) : name;
  let root: string;
  beforeAll(() => void (root = makeRepository(tree)));

  test('a fixture that a test uses is searched, and one that is only input is not', async () => {
    const line = language === 'Go' ? 3 : 2;
    const inFixtures = (await usesOf(root, spelled('total'))).filter((use) => !/direct/.test(use));
    expect(inFixtures).toEqual([`${named('fill')}:${line} exact`]);
    expect(await usesOf(root, `${named('fill')}:${line}:${spelled('fill')}`)).toEqual([
      expect.stringMatching(/helped.* exact$/),
    ]);
  });

  test('a change reaches the test behind that fixture', async () => {
    const answer = await ANSWERS.impact.ask(openRepository(root), { files: [named('cart.')] });
    expect(answer.reached).toEqual(
      expect.arrayContaining([named('direct'), named('fill'), named('helped')]),
    );
  });
});

test('`file` gives the line at which a fixture imports the file', async () => {
  const root = makeRepository({
    ...TREES.Python,
    'tests/fixtures/fill.py': 'import os\n\nfrom shop import cart\ndef fill(): cart.total()',
  });
  const answer = await ANSWERS.file.ask(openRepository(root), { path: 'shop/cart.py' });
  expect(answer.importers).toContainEqual(
    expect.objectContaining({ file: 'tests/fixtures/fill.py', line: 3 }),
  );
});

test('pytest loads the fixtures that `pytest_plugins` names', async () => {
  const root = makeRepository({
    ...TREES.Python,
    'tests/test_helped.py': 'def test_it(filled): ...',
    'tests/conftest.py': 'pytest_plugins = ["tests.fixtures.fill"]',
  });
  expect(await usesOf(root, 'total')).toContain('tests/fixtures/fill.py:2 exact');
  const answer = await ANSWERS.impact.ask(openRepository(root), { files: ['shop/cart.py'] });
  expect(answer.reached).toContain('tests/test_helped.py');
});

test('the cache follows an edit to a fixture, and to what imports it', async () => {
  const root = makeRepository(TREES.TypeScript);
  const inFixtures = async () =>
    (await usesOf(root, 'total')).filter((use) => use.includes('fixtures'));
  expect(await inFixtures()).toEqual(['test/fixtures/fill.ts:2 exact']);
  writeFiles(root, { 'test/fixtures/fill.ts': `\n${TREES.TypeScript['test/fixtures/fill.ts']}` });
  expect(await inFixtures()).toEqual(['test/fixtures/fill.ts:3 exact']);
  writeFiles(root, { 'test/fixtures/index.ts': "import './input';" });
  expect(await inFixtures()).toEqual(['test/fixtures/input.ts:2 exact']);
  writeFiles(root, { 'test/helped.test.ts': '' });
  expect(await inFixtures()).toEqual([]);
});

test("a Go package in `third_party` is its module's own, and one in `vendor` is not", async () => {
  const root = makeRepository({
    'go.mod': 'module shop\nrequire example.com/tax v1.0.0\n',
    'cart/cart.go': 'package cart\nfunc Total() {}',
    'third_party/fill/fill.go': 'package fill\nimport "shop/cart"\nfunc Fill() { cart.Total() }',
    'vendor/example.com/tax/tax.go': 'package tax\nfunc Fill() {}',
    'a/a_test.go': `package a
import ("shop/third_party/fill"; "example.com/tax")
func TestIt() { fill.Fill()
  tax.Fill() }`,
  });
  expect(await usesOf(root, 'Fill')).toEqual(['a/a_test.go:3 exact']);
  const answer = await ANSWERS.impact.ask(openRepository(root), { files: ['cart/cart.go'] });
  expect(answer.reached).toContain('a/a_test.go');
});

test('a folder named `vendor` that the code imports by its path is searched', async () => {
  const root = makeRepository({
    'cart.py': 'def total(): ...',
    'vendor/views.py': 'from cart import total\ntotal()\nclass Own:\n  def total(self): ...',
    'vendor/unused.py': 'from cart import total\ntotal()',
    'urls.py': 'import vendor.views',
  });
  expect(await usesOf(root, 'total')).toEqual(['vendor/views.py:2 exact']);
  const { files } = await ANSWERS.outline.ask(openRepository(root), { path: '.' });
  expect(files.map(({ file }) => file)).not.toContain('vendor/views.py');
});
