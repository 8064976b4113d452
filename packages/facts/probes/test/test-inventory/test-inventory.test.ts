import { compileRegex } from '../../src/test-inventory/javascript/safe-regex';
import { testInventory } from '../../src/test-inventory/probe';
import { runWithUpstream } from '../run-probe';

const CASE = "test('adds', () => {});\n";
const XUNIT = {
  'Tests/T.csproj':
    '<Project><ItemGroup><PackageReference Include="xunit" Version="2.9.0" /></ItemGroup></Project>',
  'Tests/TestMaker.cs': 'public class FakeTests : IDisposable {\n  [Factory]\n  void Make() {}\n}',
};
const suitesOf = async (tree) => (await runWithUpstream(testInventory, tree)).rawArtifacts.suites;

test.each([
  ['jest', 'jest', 'a/__tests__/b.js', {}],
  [
    'jest',
    'jest',
    'a/b.check.js',
    { 'jest.config.js': "module.exports = { testRegex: '\\\\.check\\\\.js$' };" },
  ],
  [
    'jest',
    'jest',
    'a/b.check.js',
    { 'jest.config.json': '{"projects":[{"testMatch":["<rootDir>/a/*.+(check|try).js?(x)"]}]}' },
  ],
  ['mocha', 'c8 mocha', 'a/b/c.js', { '.mocharc.yml': 'spec: a\nrecursive: true\n' }],
  ['node:test', 'node --import tsx --test "a/*.ts"', 'a/b.ts', {}],
  ['cypress', 'cypress run', 'cypress/e2e/a.cy.ts', {}],
  ['karma', 'karma start karma.conf.js', 'a.spec.js', {}],
  ['jasmine', 'jasmine', 'spec/aSpec.js', {}],
  ['ava', 'ava', 'test.js', {}],
  ['tap', 'tap', 'test/a.js', {}],
  ['bun:test', 'bun test', 'a_test.ts', {}],
])('%s, started by %s, runs %s', async (framework, test, file, settings) => {
  const tree = {
    'package.json': JSON.stringify({ scripts: { test } }),
    [file]: CASE,
    'lib/other.js': CASE,
    ...settings,
  };
  expect(await suitesOf(tree)).toMatchObject([{ framework, command: 'npm test', files: 1 }]);
});

test.each([
  ['karma', {}, 'npm test'],
  ['vitest', {}, 'npm test'],
  ['jest', {}, 'npm test'],
  ['jest', { 'jest.config.js': "exports.testPathIgnorePatterns = ['base'];" }, 'npx jest'],
])('ng test starts %s if that is installed, with %j by %s', async (framework, config, command) => {
  const manifest = { scripts: { test: 'ng test' }, devDependencies: { [framework]: '1.0.0' } };
  const suites = await suitesOf({
    'package.json': JSON.stringify(manifest),
    'src/a.spec.ts': CASE,
    'src/base-spec.ts': CASE,
    ...config,
  });
  expect(suites).toMatchObject([{ framework, command }]);
  expect(suites[0].runner).toBeUndefined();
});

test('a file that imports its framework needs no script', async () => {
  expect(
    await suitesOf({ 'package.json': '{}', 'a.test.js': `import test from 'node:test';\n${CASE}` }),
  ).toMatchObject([{ framework: 'node:test', command: 'node --test' }]);
});

test.each([
  [{}, 'python -m unittest discover -s tests'],
  [{ 'tests/__init__.py': '' }, 'python -m unittest'],
  [{ 'manage.py': '' }, 'python manage.py test'],
  [{ 'setup.cfg': '[tool:pytest]\ntestpaths =\n  tests\n[other]\n' }, 'pytest'],
])('with %j, Python tests are run by %s', async (others, command) => {
  const source = 'import unittest\nclass TestA(unittest.TestCase): pass\n';
  expect(await suitesOf({ 'tests/test_a.py': source, ...others })).toMatchObject([{ command }]);
});

test.each(['(/test/.*|\\.(test|spec))\\.[jt]sx?$', '^/a/b?c+', 'ab*c|test', '/(?:x/)*a\\.'])(
  'matches %s as the engine does',
  (source) => {
    for (const path of ['/a/test/b.js', '/a/cc.spec.tsx', '/x/x/a.js', '/ac', ''])
      expect(compileRegex(source)?.(path)).toBe(new RegExp(source).test(path));
  },
);

test('ends on a pattern that makes the engine backtrack', () => {
  expect(compileRegex('(a+)+$')?.(`${'a'.repeat(100)}!`)).toBe(false);
  expect(compileRegex('^((a*)*)*$')?.(`${'a'.repeat(100)}!`)).toBe(false);
});

test('reads counts and word boundaries', () => {
  expect(['/cc.js', '/c.js', '/acc.js'].map(compileRegex('\\bc{2}\\.'))).toEqual([
    true,
    false,
    false,
  ]);
});

test.each(['(a)\\1', '(?!a)', '.{0,999}', '[z-a]', '(a', 'a)', '*'])('declines %s', (source) => {
  expect(compileRegex(source)).toBeUndefined();
});

test('a variant of a config leaves out what the usual one does', async () => {
  const suites = await suitesOf({
    'package.json': JSON.stringify({ scripts: { test: 'jest', ci: 'jest -c jest.config.ci.js' } }),
    'jest.config.js': "export default { testPathIgnorePatterns: ['/old/'] };",
    'jest.config.ci.js': 'export default { ...usual, bail: 1 };',
    'a.test.js': CASE,
    'old/a.test.js': CASE,
  });
  expect(suites).toMatchObject([{ command: 'npm test', files: 1 }]);
});

const filesOf = async (tree) =>
  (await runWithUpstream(testInventory, tree)).rawArtifacts.files.map(({ file }) => file);
const filled = (paths, text) => Object.fromEntries(paths.map((path) => [path, text]));

test.each([
  ['jest', 'a/a.test.js b/b.test.js'],
  ['jest --testPathIgnorePatterns=/a/', 'b/b.test.js'],
  ['jest --testPathPatterns "/(a|c)/"', 'a/a.test.js'],
  ['jest --testPathPattern=/a/ b/b', 'a/a.test.js b/b.test.js'],
  ['jest --testMatch "**/*.e2e.js"', 'b/c.test.e2e.js'],
  ['jest --rootDir=b', 'b/b.test.js'],
  ['vitest run --exclude "a/**"', 'b/b.test.js'],
  ['vitest run --dir=a', 'a/a.test.js'],
  ['mocha --spec=b --ignore "b/c.*"', 'b/b.test.js'],
  ['node --test', 'a/a.test.js b/b.test.js'],
])('the script "%s" runs %s', async (test, expected) => {
  const tree = {
    'package.json': JSON.stringify({ scripts: { test } }),
    ...filled(['a/a.test.js', 'b/b.test.js', 'b/c.test.e2e.js'], CASE),
  };
  expect(await filesOf(tree)).toEqual(expected.split(' '));
});

test.each([
  ['test/node/dist/**/*.test.js', 'test/node/src/a.test.ts'],
  ['build/test/*.js', 'test/a.ts'],
  ['build/compiled/test/**/*.js', 'test/a.ts'],
  ['lib/test/*.js', 'test/a.ts'],
  ['test/*.mjs', 'test/a.mts'],
])(
  'a runner of the compiled %s has the test %s, and runs it after the build',
  async (spec, file) => {
    const scripts = { test: 'tsc && npm run test:run', 'test:run': `mocha "${spec}"` };
    const tree = {
      'package.json': JSON.stringify({ scripts }),
      ...filled([file, 'other/b.test.ts'], CASE),
    };
    expect(await filesOf(tree)).toEqual([file]);
    const [suite] = await suitesOf(tree);
    expect([suite.command, suite.runner]).toEqual(['npm test', undefined]);
  },
);

test.each([
  ['excludes its folder', "exclude: ['old/**']"],
  ['excludes it by name', "exclude: ['**/b.test.ts']"],
  ['runs the sources in lib', "include: ['lib/**/*.test.{js,ts}']"],
])('a test is not taken for a compiled one where the runner %s', async (_, setting) => {
  const tree = {
    'package.json': '{"scripts":{"test":"vitest run"}}',
    'vitest.config.ts': `export default { test: { ${setting} } };`,
    ...filled(['lib/a.test.ts', 'old/b.test.ts'], CASE),
  };
  expect(await filesOf(tree)).toEqual(['lib/a.test.ts']);
});

test('a runner that finds nothing by itself is taken to be given its files by the test script', async () => {
  const tree = {
    'package.json': '{"scripts":{"test":"node build.js test"},"devDependencies":{"mocha":"1"}}',
    'tests/lib/a.js': CASE,
    'tests/rules/b.js': "ruleTester.run('b', rule, {});\n",
    'tests/helper.js': 'exports.a = 1;\n',
    'lib/c.js': CASE,
  };
  expect(await filesOf(tree)).toEqual(['tests/lib/a.js', 'tests/rules/b.js']);
  expect(await suitesOf(tree)).toMatchObject([{ framework: 'mocha', command: 'npm test' }]);
  expect(await filesOf({ ...tree, 'test/d.js': CASE })).toEqual(['test/d.js']);
  const browser = {
    'playwright.config.ts': "export default { testDir: 'e2e' };",
    'e2e/e.spec.ts': CASE,
  };
  expect(await filesOf({ ...tree, ...browser })).toEqual([
    'e2e/e.spec.ts',
    'tests/lib/a.js',
    'tests/rules/b.js',
  ]);
});

test('a file that is named as a test and imports a framework needs no case of its own', async () => {
  const text = "const t = require('node:test');\nrequire('./helper').run(t);\n";
  const tree = { 'package.json': '{"name":"a"}', ...filled(['test/a.test.js', 'test/b.js'], text) };
  expect(await filesOf(tree)).toEqual(['test/a.test.js']);
});

test('a JVM test can lie in any folder of tests, but not in a package of that name', async () => {
  const files = ['javatests/a/BTest.java', 'test/a/ATest.java', 'src/main/java/test/CTest.java'];
  const tree = {
    'pom.xml': '<project><artifactId>a</artifactId></project>',
    ...filled(files, 'class ATest {\n  @Test void a() {}\n}\n'),
  };
  expect(await filesOf(tree)).toEqual(files.slice(0, 2));
});

test('an abstract helper below a JVM test does not hide it', async () => {
  const body = '{\n  @Test void a() {}\n}\n';
  const tree = {
    'pom.xml': '<project><artifactId>a</artifactId></project>',
    'src/test/java/ATest.java': `public final class ATest ${body}abstract class Helper {}\n`,
    'src/test/java/BTest.java': `package a;\r\nabstract class BTest ${body}class Helper {}\n`,
  };
  expect(await filesOf(tree)).toEqual(['src/test/java/ATest.java']);
});

test('Vitest runs the source files that hold their own tests', async () => {
  const tree = {
    'package.json': '{"scripts":{"test":"vitest"}}',
    'vitest.config.ts': "export default { test: { includeSource: ['src/**/*.ts'] } };",
    ...filled(['src/a.ts', 'lib/b.ts'], `if (import.meta.vitest) {\n${CASE}}\n`),
    'src/plain.ts': 'export {};\n',
  };
  expect(await filesOf(tree)).toEqual(['src/a.ts']);
});

test.each([
  ['addopts = -ra --ignore=tests/old/', 'pkg/test_b.py tests/test_a.py'],
  ['addopts = --ignore pkg --ignore-glob="*_c.py"', 'tests/test_a.py'],
  ['testpaths = pkg', 'pkg/test_b.py'],
  ['testpaths = gone', 'pkg/test_b.py tests/old/test_c.py tests/test_a.py'],
])('pytest with "%s" collects %s', async (setting, expected) => {
  const tree = {
    'pytest.ini': `[pytest]\n${setting}\n`,
    ...filled(['pkg/test_b.py', 'tests/old/test_c.py', 'tests/test_a.py'], 'def test_a(): ...\n'),
  };
  expect(await filesOf(tree)).toEqual(expected.split(' '));
});

test('Go runs no vendored or ignored test', async () => {
  const tree = {
    'go.mod': 'module example.test/a\n',
    ...filled(['a_test.go', 'vendor/b/b_test.go'], 'package a\n'),
    'old_test.go': '//go:build ignore\n\npackage a\n',
  };
  expect(await filesOf(tree)).toEqual(['a_test.go']);
});

test.each([
  ['yarn@4.5.0', {}, 'yarn run -T jest'],
  ['yarn@4.5.0', { jest: '30' }, 'yarn jest'],
  ['yarn@1.22.0', {}, 'yarn jest'],
])('under %s, a member that declares %j types %s', async (packageManager, own, command) => {
  const tree = {
    'package.json': JSON.stringify({
      packageManager,
      workspaces: ['a'],
      devDependencies: { jest: '30' },
    }),
    'yarn.lock': '',
    'a/package.json': JSON.stringify({ name: 'a', devDependencies: own }),
    'a/jest.config.js': 'module.exports = {};',
    'a/a.test.js': CASE,
  };
  expect(await suitesOf(tree)).toMatchObject([{ command, run_in: 'a' }]);
});

test.each([
  ['test/spec_utils.rb', { Gemfile: '', 'test/spec_helper.rb': '' }, ''],
  ['Tests/Duck.cs', XUNIT, 'class Duck {\n  [FactDuckDB]\n  void Reads() {}\n}'],
  ['Tests/NamedTests.cs', XUNIT, 'public sealed class NamedTests : RequestTestsBase {}'],
  [
    'src/test/java/ATest.java',
    { 'pom.xml': '<project/>' },
    'class ATest {\n  @LocaleTest\n  void a() {}\n}',
  ],
])('%s is a test, though it has no usual name or mark', async (file, others, text) => {
  expect(await filesOf({ ...others, [file]: text })).toEqual([file]);
});

test('leaves the tests of a framework that is not known to the test script', async () => {
  const { rawArtifacts } = await runWithUpstream(testInventory, {
    'package.json': '{ "scripts": { "test": "qunit" } }',
    'test/core.js': 'QUnit.test( "adds", function( assert ) {} );\n',
    'test/data/library.js': 'function find( context ) {\n\tcontext.removeAttribute( "id" );\n}\n',
  });
  expect(rawArtifacts.files).toMatchObject([
    { file: 'test/core.js', framework: null, own_run: { command: 'npm test' } },
  ]);
});

test.each([
  ['id("kotlin-multiplatform")', 'jvmTest', 'gradle allTests'],
  ['id("our-conventions")', 'commonTest', 'gradle allTests'],
  ['kotlin("multiplatform")', 'androidInstrumentedTest', 'gradle connectedAndroidTest'],
  ['java', 'smokeTest', 'gradle smokeTest'],
])('under the plugin %s, %s is run by %s', async (plugin, sourceSet, command) => {
  const tree = {
    'build.gradle.kts': `plugins { ${plugin} }\n`,
    [`src/${sourceSet}/kotlin/CartTest.kt`]: 'class CartTest {\n  @Test\n  fun adds() {}\n}\n',
  };
  expect(await suitesOf(tree)).toMatchObject([{ command }]);
});
