import { ECOSYSTEMS } from '@codegenie/lockfiles/ecosystems';
import { buildSystem } from '../../src/build-system/probe';
import { runProbe } from '../run-probe';

const roleOf = (path) => (path.startsWith('examples/') ? 'example' : 'main');
const build = (tree) => runProbe(buildSystem, tree, { roleOf });
const factsOf = async (tree) => (await build(tree)).rawArtifacts;
const tasksOf = async (tree) =>
  (await factsOf(tree)).projects.flatMap(({ scripts }) => scripts.map(({ command }) => command));

test.each([
  ['several targets on a line', 'a b: c\nd:: e\n', ['a', 'b', 'd']],
  [
    'assignments',
    'A := b\nB = c:d\nC ::= e\nD ?= f:g\nexport E := 1\nx: V = 1\ny: export V += 1\n',
    [],
  ],
  ['files and patterns', '.PHONY: z\n%.o: %.c\nout/a.o: a.c\n$(BIN): x\nFORCE:\n', []],
  ['recipes and comments', 'a: ## says A=1\n\techo b: c\n# d: e\n', ['a']],
  ['continued lines', 'A = 1 \\\nb: c\nd \\\n e: f\n', ['d', 'e']],
  ['definitions', 'define T\na: b\nendef\nc:\n', ['c']],
  ['directives', 'ifeq (a:b,c)\nvpath x a:b\ninclude-all:\nendif\n', ['include-all']],
])('a Makefile with %s', async (_, Makefile, targets) => {
  expect(await tasksOf({ Makefile })).toEqual(targets.map((target) => `make ${target}`));
});

test('a justfile offers its public recipes that need no argument', async () => {
  const justfile = [
    'set shell := ["a:b"]',
    "notes := '''",
    'fake:',
    "'''",
    'alias t := test',
    'alias d := deploy',
    '@test *args: build',
    '  echo x: y',
    'build mode="a: b":',
    'deploy host:',
    '_hidden:',
    '[private]',
    '# Its description.',
    'described:',
    '[private]',
    '[unix]',
    'inner:',
    'lint:',
  ].join('\n');
  expect(await tasksOf({ justfile })).toEqual(['just build', 'just lint', 'just t', 'just test']);
});

test('a script beats a target, which beats a convention, and "make install" installs no dependencies', async () => {
  const Makefile = 'test:\nlint:\ninstall:\nall:\ncheck:\n';
  const { projects } = await factsOf({
    'js/package.json': '{ "name": "js", "scripts": { "test": "jest" } }',
    'js/Makefile': Makefile,
    'go/go.mod': 'module example.test/go\n',
    'go/Makefile': Makefile,
    'c/GNUmakefile': 'all:\ncheck:\ninstall:\n',
    'c/Makefile': 'build:\n',
  });
  expect(projects).toMatchObject([
    {
      path: 'c',
      ecosystem: 'make',
      file: 'c/GNUmakefile',
      commands: { install: null, build: 'make all', test: 'make check' },
    },
    { path: 'go', commands: { build: 'go build ./...', test: 'make test' } },
    {
      path: 'js',
      commands: { test: expect.stringMatching(/^npm (run )?test$/), lint: 'make lint' },
    },
  ]);
});

test.each([
  ['.nvmrc', '# ours\r\nlts/iron\r\nmode=x\r\n', ['node lts/iron 2']],
  ['.node-version', '\uFEFFv20.1.0', ['node v20.1.0 1']],
  ['api/.python-version', '3.12\n3.10\n', ['python 3.12 1', 'python 3.10 2']],
  ['.ruby-version', 'ruby-3.3.0\n', ['ruby ruby-3.3.0 1']],
  [
    '.tool-versions',
    'jq 1.7\nnodejs 20.1.0 18.0.0 # two\ngolang 1.22\n',
    ['go 1.22 3', 'node 18.0.0 2', 'node 20.1.0 2'],
  ],
  [
    '.config/mise/config.toml',
    '[tools]\nnode = "22"\npython = ["3.10"]\n"core:go" = { version = "1.23" }\njq = "1"\n',
    ['go 1.23 4', 'node 22 2', 'python 3.10 3'],
  ],
  ['rust-toolchain', 'nightly-2024-01-01\n', ['rust nightly-2024-01-01 1']],
  ['rust-toolchain.toml', '[toolchain]\nchannel = "1.80"\n', ['rust 1.80 2']],
  ['global.json', '{\n  // pinned\n  "sdk": { "version": "8.0.100" }\n}', ['dotnet 8.0.100 3']],
  ['locales/global.json', 'not ours', []],
  ['.sdkmanrc', 'java=21.0.2-tem\ngradle=8\n', ['java 21.0.2-tem 1']],
])('reads the pins in %s', async (file, text, pins) => {
  const { rawArtifacts, warnings } = await build({ [file]: text });
  expect(
    rawArtifacts.runtimes.map(({ name, version, line }) => `${name} ${version} ${line}`),
  ).toEqual(pins);
  expect(warnings).toEqual([]);
});

test('a broken version file costs one warning', async () => {
  const { warnings, confidence, rawArtifacts } = await build({
    'mise.toml': '[tools',
    '.nvmrc': '20',
  });
  expect([warnings, confidence, rawArtifacts.runtimes.length]).toMatchObject([
    [{ file: 'mise.toml' }],
    'medium',
    1,
  ]);
});

test('frameworks are matched on whole names of declared dependencies', async () => {
  const { frameworks } = await factsOf({
    'package.json': JSON.stringify(
      {
        name: 'a',
        dependencies: {
          'express-session': '1',
          preact: '1',
          view: 'npm:vue@3',
          redis: '1',
          ioredis: '1',
          flask: '1',
        },
      },
      null,
      1,
    ),
    'go.mod':
      'module a\nrequire github.com/labstack/echo/v4 v4.0.0\nrequire github.com/gin-gonic/gin v1.0.0 // indirect\n',
    'a.csproj':
      '<Project><ItemGroup><PackageReference Include="NUnit" Version="4.0.0" /></ItemGroup></Project>',
    'build.gradle':
      "dependencies {\n implementation 'io.grpc:grpc-stub:1.0'\n implementation 'io.grpcx:a:1.0'\n}",
  });
  expect(frameworks.map(({ name, kind, file, line }) => `${name} ${kind} ${file}:${line}`)).toEqual(
    [
      'echo web go.mod:2',
      'grpc rpc build.gradle:2',
      'nunit test a.csproj:1',
      'preact ui package.json:5',
      'redis database package.json:7',
      'vue ui package.json:6',
    ],
  );
});

test('the table has over 150 frameworks, each of one kind, and no package means two', () => {
  const entries = ECOSYSTEMS.flatMap(({ id: ecosystem, frameworks: kinds }) =>
    Object.entries(kinds).flatMap(([kind, list]) =>
      list.map((entry) => ({ ecosystem, kind, words: entry.split(' ') })),
    ),
  );
  const names = new Set(entries.map(({ words }) => words[0]));
  const packages = entries.flatMap(({ ecosystem, words }) =>
    words.slice(words.length > 1 ? 1 : 0).map((name) => `${ecosystem} ${name}`),
  );
  expect(names.size).toBeGreaterThan(150);
  expect(new Set(entries.map(({ words, kind }) => `${words[0]} ${kind}`)).size).toBe(names.size);
  expect(new Set(packages).size).toBe(packages.length);
});

test('the summary describes the main code, and says a repeated pin once', async () => {
  const manifest = (name, dependency) =>
    JSON.stringify({ name, engines: { node: '>=20' }, dependencies: { [dependency]: '1' } });
  const { schemaSlice } = await build({
    'package.json': manifest('top', 'koa'),
    'a/package.json': manifest('a', 'koa'),
    'examples/b/package.json': manifest('b', 'vue'),
  });
  expect(schemaSlice).toMatchObject({
    project_count: 2,
    projects: [{ name: 'top' }, { name: 'a' }],
    runtimes: [{ name: 'node', version: '>=20', places: 2, file: 'package.json' }],
    frameworks: [{ name: 'koa', projects: 2, file: 'package.json' }],
  });
});

test.each([
  ['runtime.txt', 'python-3.12.4\r\n', ['python 3.12.4']],
  ['system.properties', 'a=b\njava.runtime.version = 21', ['java 21']],
  ['runtime.txt', 'requests==2.0\npython-dateutil', []],
])('a buildpack takes from %s with %j', async (file, text, pins) => {
  const { runtimes } = await factsOf({ [file]: text });
  expect(runtimes.map(({ name, version }) => `${name} ${version}`)).toEqual(pins);
});

const PYPROJECT = '[project]\nname = "a"\n';
const PIXI = `${PYPROJECT}[tool.pixi.workspace]\nchannels = []\n`;
const CRATE = { 'src/main.rs': '', 'Cargo.toml': '[package]\nname = "a"\n' };
const MULTIPLATFORM = {
  'settings.gradle': "include 'shared', 'server'",
  'build.gradle': '',
  'shared/build.gradle': "plugins { id 'org.jetbrains.kotlin.multiplatform' }",
};

test.each([
  [
    { 'pyproject.toml': `${PYPROJECT}[tool.hatch.envs.ci]\ndependencies = ["pytest", "ruff"]` },
    { test: 'hatch run ci:pytest', lint: 'hatch run ci:ruff check .' },
  ],
  [{ 'pyproject.toml': `${PYPROJECT}[tool.hatch.envs.hatch-test]` }, { test: 'hatch test' }],
  [
    { 'pyproject.toml': `${PYPROJECT}dependencies = ["pytest"]\n[tool.hatch.envs.hatch-test]` },
    { test: 'pytest' },
  ],
  [
    { 'pyproject.toml': `${PIXI}[tool.pixi.dependencies]\npytest = "*"` },
    { install: 'pixi install', test: 'pixi run pytest' },
  ],
  [
    {
      'pyproject.toml': `${PIXI}[tool.pixi.environments]\nci = ["t"]\n[dependency-groups]\nt = ["pytest"]`,
    },
    { test: 'pixi run -e ci pytest' },
  ],
  [
    {
      'pyproject.toml': `${PYPROJECT}[tool.hatch.envs.hatch-test]\n[tool.hatch.envs.types]\ndependencies = ["pytest"]`,
    },
    { test: 'hatch test' },
  ],
  [
    {
      'pyproject.toml': `${PIXI}[tool.pixi.pypi-dependencies]\na = { path = ".", extras = ["t"] }\n[project.optional-dependencies]\nt = ["pytest"]`,
    },
    { test: 'pixi run pytest' },
  ],
  [{ ...CRATE, 'Cargo.toml': `${CRATE['Cargo.toml']}[[bin]]\nname = "b"` }, { start: 'cargo run' }],
  [
    {
      'pyproject.toml': PYPROJECT,
      'pixi.toml': '[workspace]\nchannels = []\n[dependencies]\npytest = "*"',
    },
    { install: 'pixi install', test: 'pixi run pytest' },
  ],
  [
    {
      'pyproject.toml': `${PYPROJECT}[project.optional-dependencies]\nt = ["pytest"]`,
      'pixi.toml': '[pypi-dependencies]\na = { path = ".", extras = ["t"] }',
    },
    { test: 'pixi run pytest' },
  ],
  [CRATE, { start: 'cargo run' }],
  [{ ...CRATE, 'src/bin/b.rs': '' }, { start: 'cargo run --bin a' }],
  [
    { ...CRATE, 'src/bin/b.rs': '', 'Cargo.toml': `${CRATE['Cargo.toml']}default-run = "a"` },
    { start: 'cargo run' },
  ],
  [
    { ...CRATE, 'Cargo.toml': `${CRATE['Cargo.toml']}[[bin]]\nname = "b"\npath = "src/main.rs"` },
    { start: 'cargo run' },
  ],
  [MULTIPLATFORM, { test: 'gradle allTests' }],
  [
    { ...MULTIPLATFORM, 'server/build.gradle': "plugins { id 'java' }" },
    { test: 'gradle test allTests' },
  ],
])('the commands of %j include %j', async (tree, commands) => {
  expect((await factsOf(tree)).projects[0].commands).toMatchObject(commands);
});

test("Flutter builds an app's platform folders", async () => {
  const { projects } = await factsOf({
    'pubspec.yaml': 'name: a\ndependencies:\n  flutter:\n    sdk: flutter',
    'lib/main.dart': '',
    'linux/CMakeLists.txt': 'project(runner)',
  });
  expect(projects[1]).toMatchObject({ path: 'linux', commands: { build: 'flutter build linux' } });
});
