import { brief } from '../src';
import { know } from './shop';

const workflow = (steps: string, on = 'pull_request') =>
  `on: ${on}\njobs:\n  check:\n    steps:\n${steps.replace(/^(?=.)/gm, '      ')}\n`;
const ci = (...commands: string[]) => ({
  '.github/workflows/ci.yml': workflow(
    commands.map((one) => `- run: ${JSON.stringify(one)}`).join('\n'),
  ),
});
const briefOf = async (files, options = {}) => brief(await know(files), options).markdown;
const commandsIn = (markdown: string) =>
  /# Commands\n\n([^]*?)\n\n/.exec(markdown)?.[1].split('\n') ?? [];

const WEB = {
  'package.json': JSON.stringify({
    scripts: {
      dev: 'vite',
      format: 'prettier --check .',
      'format:fix': 'prettier --write .',
      'ts:lint': 'tsc --noEmit',
      test: 'vitest',
      'test:ci': 'vitest run',
      'test:deno': 'deno test',
    },
    devDependencies: { vitest: '1' },
  }),
  'package-lock.json': '{"lockfileVersion":3,"packages":{}}',
  'src/b.test.ts': '',
};
const CRATE = {
  'Cargo.toml': '[package]\nname = "tea"\n',
  'src/lib.rs': '',
  'tests/a.rs': '#[test]\nfn a() {}\n',
};
const GO = { 'go.mod': 'module example.com/tea\n', 'tea.go': 'package tea\n' };

test('a workspace below the root comes before its members, with its commands', async () => {
  const markdown = await briefOf({
    ...WEB,
    'engine/Cargo.toml': '[workspace]\nmembers = ["core", "shell"]\n',
    'engine/core/Cargo.toml': '[package]\nname = "tea-core"\n',
    'engine/core/src/lib.rs': '',
    'engine/shell/Cargo.toml': '[package]\nname = "tea-shell"\n',
    'engine/shell/src/lib.rs': '',
  });
  expect(markdown).toMatch(/# Projects\n\n- `engine` .*`cargo build/);
});

test("gives a project's scripts, and of several the one that CI runs", async () => {
  const markdown = await briefOf({
    ...WEB,
    ...ci('npm ci', 'npm run test:deno', 'npm run test:ci'),
  });
  expect(commandsIn(markdown)).toEqual([
    '- install: `npm ci` (CI)',
    '- dev: `npm run dev`',
    '- type check: `npm run ts:lint`',
    '- format: `npm run format:fix`',
    '- format check: `npm run format`',
    '- test: `npm run test:ci` (CI)',
    expect.stringMatching(/^- test one file: `.*vitest run src\/b\.test\.ts`$/),
  ]);
});

test('prefers the runner and the lint options of CI, but not its logging', async () => {
  const steps = ci(
    'cargo build --verbose',
    'cargo test --doc',
    'cargo nextest run \\\n  --all-features',
    'cargo clippy -- -D warnings',
  );
  expect(commandsIn(await briefOf({ ...CRATE, ...steps }))).toEqual(
    expect.arrayContaining([
      '- build: `cargo build`',
      '- lint: `cargo clippy -- -D warnings` (CI)',
      '- test: `cargo nextest run --all-features` (CI)',
    ]),
  );
});

test('takes as its example a file that is named as a test', async () => {
  const spec = "import { test } from '@playwright/test';";
  const markdown = await briefOf({
    'package.json': JSON.stringify({ devDependencies: { '@playwright/test': '1' } }),
    'playwright.config.ts': "export default { testDir: 'tests', testMatch: '**/*.ts' };",
    'tests/a.spec.ts': spec,
    'tests/db-setup.ts': spec,
    'tests/z.spec.ts': spec,
  });
  expect(markdown).toContain('3 files');
  expect(markdown).toMatch(/- test one file: .*z\.spec\.ts/);
});

test('keeps the features that CI tests with', async () => {
  const steps = ci('cargo test --features sqlite,mysql', 'cargo test --features sqlite');
  const markdown = await briefOf({ ...CRATE, ...steps });
  expect(commandsIn(markdown)).toContain('- test: `cargo test --features sqlite` (CI)');
  expect(markdown).toMatch(/- test one \w+: `cargo test --features sqlite /);
});

test.each([
  [['cargo test --features a'], ' --features a', ' --features a'],
  [['cargo test -F a'], ' -F a', ' -F a'],
  [['cargo test --features "a b" -- --features c'], ' --features "a b"', ' --features "a b"'],
  [['cargo test --features a', 'cargo check --all-features'], ' --features a', ' --features a'],
  [['cargo test --features mock', 'cargo build --features a'], ' --features a', ' --features a'],
  [['cargo test --features mock', 'cargo build --release'], '', ''],
  [['cargo test --features mock', 'cargo check'], '', ''],
  [['cargo test --features a', 'cargo test'], '', ''],
  [['cargo test -p other --features a'], '', ''],
  [['cargo build --workspace --features a'], ' --workspace --features a', ''],
])('where CI runs %j, the build has %j and the start %j', async (commands, build, start) => {
  const markdown = await briefOf({ ...CRATE, 'src/main.rs': '', ...ci(...commands) });
  expect(markdown).toContain(`- build: \`cargo build${build}\``);
  expect(markdown).toContain(`- start: \`cargo run${start}\``);
  expect(markdown).toContain(`- lint: \`cargo clippy${start}\``);
});

test.each([
  ['it also tests without them', ci('cargo test --features a', 'cargo test')],
  ["they may be another crate's", ci('cargo test --workspace --features a')],
])("gives one test none of CI's features if %s", async (_, steps) => {
  const [line] = /- test one .*/.exec(await briefOf({ ...CRATE, ...steps }));
  expect(line).not.toContain('--features');
});

test.each([
  ['needs a variable', ci('cargo nextest run --profile ${{ matrix.profile }}')],
  ['covers a part', ci('cargo nextest run -p other')],
  ['follows a cd', ci('cd fuzz && cargo nextest run')],
  ['is data', ci('cat <<EOF\ncargo nextest run\nEOF')],
  [
    'has a folder',
    { '.github/workflows/ci.yml': workflow('- run: cargo nextest run\n  working-directory: fuzz') },
  ],
  [
    'has a default folder',
    {
      '.github/workflows/ci.yml': `defaults: { run: { working-directory: fuzz } }\n${workflow('- run: cargo nextest run')}`,
    },
  ],
  [
    'runs at night',
    { '.github/workflows/ci.yml': workflow('- run: cargo nextest run', 'schedule') },
  ],
  [
    'follows a cd in GitLab',
    { '.gitlab-ci.yml': 'check:\n  script: [cd fuzz, cargo nextest run]\n' },
  ],
])('passes over a CI command that %s', async (_, files) => {
  expect(commandsIn(await briefOf({ ...CRATE, ...files }))).toContain('- test: `cargo test`');
});

test("a CI command belongs to its folder's project", async () => {
  const files = {
    'api/Cargo.toml': CRATE['Cargo.toml'],
    'api/tests/a.rs': CRATE['tests/a.rs'],
    '.github/workflows/ci.yml': workflow(
      '- run: echo\n- run: cargo nextest run\n  working-directory: ./api/',
    ),
  };
  expect(await briefOf(files, { path: 'api' })).toContain('- test: `cargo nextest run` (CI)');
});

test('an Android build gets the variant that its CI tests', async () => {
  const markdown = await briefOf({
    gradlew: '',
    'settings.gradle': "include ':app'\n",
    'app/build.gradle':
      "plugins { id 'com.android.application' }\ndependencies { testImplementation 'junit:junit:4.13' }\n",
    'app/src/main/AndroidManifest.xml': '<manifest/>',
    'app/src/test/java/CartTest.java':
      'import org.junit.Test;\nclass CartTest { @Test void a() {} }',
    'app/src/androidTest/java/ScreenTest.java':
      'import org.junit.Test;\nclass ScreenTest { @Test void a() {} }',
    ...ci('./gradlew testDemoDebug'),
  });
  expect(markdown.match(/gradlew [^`)]*/g)).toEqual([
    'gradlew assembleDemoDebug',
    'gradlew testDemoDebug',
    'gradlew testDemoDebugUnitTest --tests CartTest',
    'gradlew connectedDemoDebugAndroidTest',
  ]);
});

test.each([
  [GO, false],
  [{ ...GO, 'tea_test.go': 'package tea\n' }, true],
  [{ 'package.json': '{"scripts":{"test":"jest"}}' }, false],
  [{ ...GO, 'tests/a.py': '' }, false],
  [{ ...GO, Makefile: 'test:\n\t./check.sh\n' }, true],
])('%j has a test command: %s', async (files, expected) => {
  expect((await briefOf(files)).includes('- test: ')).toBe(expected);
});

test('says the commands of like projects once', async () => {
  const markdown = await briefOf({
    'a/go.mod': 'module example.com/a\n',
    'a/a_test.go': 'package a\n',
    'b/go.mod': 'module example.com/b\n',
    'b/b_test.go': 'package b\n',
  });
  expect(markdown.match(/go test \.\/\.\.\./g)).toHaveLength(1);
  expect(markdown).toContain('- `b` (go): as in `a`');
});

test('a written block names no test, so a new one does not change it', async () => {
  const before = await briefOf(WEB, { isStable: true });
  expect(before).toContain('vitest run <file>`');
  expect(await briefOf({ ...WEB, 'a.test.ts': '' }, { isStable: true })).toBe(before);
});

test("the root's test script does not stand for the tests of another ecosystem", async () => {
  const markdown = await briefOf({
    ...WEB,
    'api/pyproject.toml': '[project]\nname = "api"\ndependencies = ["pytest"]\n',
    'api/tests/test_cart.py': 'def test_total(): ...\n',
  });
  expect(markdown).toMatch(/pytest \(unit, 1 file\): `.*pytest` in `api`|`api`.*pytest`/);
});

test.each([
  ['jest --watchAll', ['- test: `npm test -- --watchAll=false`']],
  ['echo "Error: no test specified" && exit 1', []],
])('the test script %j is not offered as it is', async (script, expected) => {
  const manifest = { scripts: { test: script }, devDependencies: { jest: '1' } };
  const markdown = await briefOf({ 'package.json': JSON.stringify(manifest), 'a.test.js': '' });
  expect(commandsIn(markdown).filter((line) => line.startsWith('- test:'))).toEqual(expected);
});

test('a runtime whose pin repeats its name is given once', async () => {
  const markdown = await briefOf({ '.ruby-version': 'ruby-3.3.5', Gemfile: "ruby '3.3.5'" });
  expect(markdown).toContain('Runtimes: `ruby 3.3.5` (`.ruby-version:1`)\n');
});

test('starts pytest as the tests need it', async () => {
  const files = { 'requirements.txt': 'pytest', 'app.py': '', 'tests/test_a.py': 'import app' };
  expect(commandsIn(await briefOf(files))).toContain('- test: `python -m pytest`');
});

test('a CI job that only compiles the tests does not give the test command', async () => {
  const files = {
    ...GO,
    'tea_test.go': 'package tea\n',
    ...ci('go test -run=nope -tags a ./...'),
    Makefile: 'test:\n\tgo test\n',
  };
  expect(commandsIn(await briefOf(files))).toContain('- test: `make test`');
});
