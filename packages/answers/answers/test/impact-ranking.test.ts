import { git, makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import { ANSWERS } from '../src/catalog';
import { openRepository } from '../src/repository';
import { textOf } from './shop';

const JEST = {
  'package.json': '{ "scripts": { "test": "jest" }, "devDependencies": { "jest": "30" } }',
};
const PYTEST = {
  'pyproject.toml': '[project]\nname = "app"\n[dependency-groups]\ndev = ["pytest"]\n',
};
const CARGO = { 'Cargo.toml': '[package]\nname = "app"\nversion = "0.1.0"\n' };
const APART = { 'apart.js': '', 'apart.test.js': "import './apart';" };

const ask = (root: string, input: object) =>
  ANSWERS.impact.ask(openRepository(root, { out: makeFolder(), home: makeFolder() }), input);
const testsOf = ({ ranked }) => ranked.map(({ file }) => file);

async function afterEdit(tree: Record<string, string>, edit: Record<string, string>, input = {}) {
  const root = makeRepository(tree);
  writeFiles(root, edit);
  return ask(root, { since: 'HEAD', ...input });
}

test.each([
  {
    when: 'a computed import starts with its folder',
    tree: {
      ...PYTEST,
      'app/__init__.py': '',
      'app/jobs/show.py': '',
      'app/cli.py': 'import importlib\nimportlib.import_module(\n  f"app.jobs.{name}")',
      'app/other.py': 'import importlib\nimportlib.import_module("app.other." + name)',
      'test_cli.py': 'import app.cli\ndef test_a(): pass',
      'test_other.py': 'import app.other\ndef test_a(): pass',
    },
    changed: 'app/jobs/show.py',
    tests: ['test_cli.py'],
    spots: [],
  },
  {
    when: 'a relative computed import does',
    tree: {
      ...JEST,
      ...APART,
      'pages/a.js': '',
      'load.js': 'import(`./pages/${name}.js`);',
      'load.test.js': "import './load';",
    },
    changed: 'pages/a.js',
    tests: ['load.test.js'],
    spots: [],
  },
  {
    when: 'a computed import could be anything',
    tree: {
      ...JEST,
      ...APART,
      'a.js': '',
      'load.js': 'require(name);',
      'load.test.js': "import './load';",
    },
    changed: 'a.js',
    tests: ['load.test.js'],
    spots: ['computed_import'],
  },
  {
    when: 'a worker is named in a string',
    tree: {
      ...JEST,
      ...APART,
      'sum.js': '',
      'worker.ts': "import './sum';",
      'pool.js': "new URL('./worker.js', import.meta.url);",
      'pool.test.js': "import './pool';",
    },
    changed: 'sum.js',
    tests: ['pool.test.js'],
    spots: [],
  },
  {
    when: 'a glob import covers it',
    tree: {
      ...JEST,
      ...APART,
      'pages/a.js': '',
      'all.js': "import.meta.glob('./pages/*.js');",
      'all.test.js': "import './all';",
    },
    changed: 'pages/a.js',
    tests: ['all.test.js'],
    spots: [],
  },
  {
    when: "a runner's set-up file imports it",
    tree: {
      ...JEST,
      ...APART,
      'clock.js': '',
      'setup.js': "import './clock';",
      'jest.config.js': "module.exports = { setupFiles: ['<rootDir>/setup.js'] };",
    },
    changed: 'clock.js',
    tests: ['apart.test.js'],
    spots: ['configuration'],
  },
  {
    when: "it is a runner's second config",
    tree: { ...JEST, ...APART, 'jest.config.e2e.js': '' },
    changed: 'jest.config.e2e.js',
    tests: ['apart.test.js'],
    spots: ['configuration'],
  },
  {
    when: "a test's helper starts a process",
    tree: {
      ...JEST,
      ...APART,
      'cli.js': '',
      'test/run.js': "import 'node:child_process';",
      'test/cli.test.js': "import './run';",
    },
    changed: 'cli.js',
    tests: ['test/cli.test.js'],
    spots: ['started_program'],
  },
  {
    when: 'one test imports the source, and another what is built from it',
    tree: {
      ...JEST,
      ...APART,
      'src/cart.js': '',
      'test/source.test.js': "import '../src/cart.js';",
      'test/built.test.js': "import '../dist/index.js';",
    },
    changed: 'src/cart.js',
    tests: ['test/source.test.js', 'test/built.test.js'],
    spots: ['computed_import'],
  },
  {
    when: 'a Rust test starts the binary',
    tree: {
      ...CARGO,
      'src/main.rs': 'mod flags;',
      'src/flags.rs': '',
      'tests/cli.rs':
        '#[test]\nfn runs() { std::process::Command::new(env!("CARGO_BIN_EXE_app")); }',
    },
    changed: 'src/flags.rs',
    tests: ['tests/cli.rs'],
    spots: ['started_program'],
  },
  {
    when: 'names are imported automatically',
    tree: {
      ...JEST,
      'nuxt.config.ts': '',
      'composables/cart.ts': 'export function useCart() {}',
      'a.test.js': '',
      'z.test.js': 'useCart();',
    },
    changed: 'composables/cart.ts',
    tests: ['z.test.js', 'a.test.js'],
    spots: ['auto_import'],
  },
  {
    when: 'Go embeds it',
    tree: {
      'go.mod': 'module m\n',
      'a/a.go': 'package a\n//go:embed help/*.md\nvar help FS',
      'a/help/x.md': '',
      'a/a_test.go': 'package a',
      'b/b_test.go': 'package b',
    },
    changed: 'a/help/x.md',
    tests: ['a/a_test.go'],
    spots: [],
  },
  {
    when: 'a test names its folder',
    tree: {
      ...JEST,
      ...APART,
      'samples/good/a.md': '',
      'read.test.js': "readdir('samples/good');",
    },
    changed: 'samples/good/a.md',
    tests: ['read.test.js'],
    spots: [],
  },
  {
    when: 'a file that cannot be parsed may import it',
    tree: {
      ...JEST,
      ...APART,
      'a.js': '',
      'broken.js': 'import {;',
      'broken.test.js': "import './broken';",
    },
    changed: 'a.js',
    tests: ['broken.test.js'],
    spots: ['unparsed_file'],
  },
  {
    when: 'nothing is seen to use it',
    tree: { ...JEST, ...APART, 'plugin.js': '' },
    changed: 'plugin.js',
    tests: ['apart.test.js'],
    spots: ['no_test_found'],
  },
  {
    when: 'it is prose that nothing names',
    tree: { ...JEST, ...APART, 'docs/a.md': '' },
    changed: 'docs/a.md',
    tests: [],
    spots: [],
  },
])('where $when, a change to $changed lists $tests', async ({ tree, changed, tests, spots }) => {
  const answer = await ask(makeFolder(tree), { files: [changed] });
  expect([testsOf(answer), answer.blind_spots.map(({ reason }) => reason)]).toEqual([tests, spots]);
});

describe('ranking', () => {
  const MONEY =
    'export function tax(n) {\n  return n * 2;\n}\nexport function round(n) {\n  return n;\n}\n';
  const tree = {
    ...JEST,
    'src/index.js': "export * from './money';\nexport * from './bill';",
    'src/money.js': MONEY,
    'src/bill.js': "import { tax } from './money';\nexport const bill = () => tax(1);",
    'test/a.test.js': "import { round } from '../src';\nround(1);",
    'test/y.test.js': "import { bill } from '../src';\nbill();",
    'test/z.test.js': "import { tax } from '../src';\ntax(1);",
  };
  const edit = { 'src/money.js': MONEY.replace('* 2', '* 3') };

  test('puts the callers of the changed function first, through a barrel, and says why', async () => {
    const answer = await afterEdit(tree, edit);
    expect(answer.symbols).toMatchObject([{ qualified_name: 'tax', line: 1 }]);
    expect(answer.ranked).toEqual([
      { file: 'test/z.test.js', reason: 'uses tax' },
      { file: 'test/y.test.js', reason: 'uses bill, which leads to tax' },
      { file: 'test/a.test.js', reason: 'reaches src/money.js in 2 steps' },
    ]);
    expect(answer.tests[0].files).toEqual(testsOf(answer));
    expect(textOf(await ANSWERS.impact.describe(answer, {}))).toMatch(
      /Changed definitions[^]*Tests to run[^]*Reached/,
    );
  });

  test('puts a changed test first, and then a namesake', async () => {
    const answer = await afterEdit(
      { ...tree, 'test/money.test.js': "import '../src';" },
      { ...edit, 'test/a.test.js': '1' },
    );
    expect(answer.ranked.slice(0, 2)).toEqual([
      { file: 'test/a.test.js', reason: 'changed' },
      { file: 'test/money.test.js', reason: 'is named after src/money.js' },
    ]);
  });

  test('top says that it is partial, also beside a list for a pipe', async () => {
    const answer = await afterEdit(tree, edit, { top: 1 });
    expect([testsOf(answer), answer.tests[0].files, answer.omitted]).toEqual([
      ['test/z.test.js'],
      ['test/z.test.js'],
      2,
    ]);
    expect(textOf(await ANSWERS.impact.describe(answer, {}))).toContain(
      'This is partial: 1 of 3 tests',
    );
    expect(await ANSWERS.impact.notesOn(answer)).toEqual([expect.stringContaining('partial')]);
  });
});

describe('a bumped package', () => {
  function project(versions: Record<string, string> = {}, scripts = { test: 'jest' }) {
    const { jest = '30.0.0', money = '2.0.0', round = '1.0.0', plugin = '1.0.0' } = versions;
    const dependencies = { jest, money, plugin };
    const packages = {
      '': { dependencies },
      'node_modules/jest': { version: jest },
      'node_modules/money': { version: money, dependencies: { round: '*' } },
      'node_modules/plugin': { version: plugin },
      'node_modules/round': { version: round },
    };
    return {
      'package.json': JSON.stringify({ scripts, dependencies }, null, 2),
      'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages }, null, 2),
    };
  }
  const root = makeRepository({
    ...project(),
    ...APART,
    'cart.js': "import 'money';",
    'cart.test.js': "import './cart';",
  });
  const ALL = ['apart.test.js', 'cart.test.js'];

  test.each([
    ['reaches its importers', project({ money: '2.1.0' }), ['cart.test.js']],
    ['reaches the importers of what needs it', project({ round: '1.1.0' }), ['cart.test.js']],
    ['reaches everything if nothing imports it', project({ plugin: '1.1.0' }), ALL],
    ['reaches everything if it runs the tests', project({ jest: '30.1.0' }), ALL],
    [
      'reaches everything if its manifest changed otherwise',
      project({ money: '2.1.0' }, { test: 'jest -i' }),
      ALL,
    ],
  ])('%s', async (_, files, tests) => {
    git(root, 'checkout', '-q', '.');
    writeFiles(root, files);
    expect(testsOf(await ask(root, { since: 'HEAD' })).sort()).toEqual(tests);
  });
});

test("a word that is also a folder's name is told as that, and leads into no other project", async () => {
  const root = makeRepository({
    ...JEST,
    'schema.test.js': "expect(schema['components']);",
    'web/package.json': JEST['package.json'],
    'web/components/card.html': '',
    'web/card.test.js': "read('components/card.html');",
    'web/all.test.js': "readdir('components');",
  });
  expect((await ask(root, { files: ['web/components/card.html'] })).ranked).toEqual([
    { file: 'web/card.test.js', reason: expect.stringContaining('web/components/card.html') },
    { file: 'web/all.test.js', reason: 'has a string that may name the folder web/components' },
  ]);
});

test('an entry file is named after its project, and not after `src`', async () => {
  const root = makeRepository({
    ...JEST,
    'cart/src/index.js': 'export const total = 1;',
    'cart/test/index.test.js': "import '../../all';",
    'other/src/index.test.js': "import '../../all';",
    'all.js': "import './cart/src';",
  });
  expect((await ask(root, { files: ['cart/src/index.js'] })).ranked).toEqual([
    { file: 'cart/test/index.test.js', reason: 'is named after cart/src/index.js' },
    { file: 'other/src/index.test.js', reason: 'reaches cart/src/index.js in 2 steps' },
  ]);
});
