import { selectGaps, type Gap, type Question } from '../../src/facts';
import { listingGaps } from '../../src/gaps/not-scanned';
import { gaps } from '../../src/gaps/probe';
import { memoryFiles, roleByFolder, runWithUpstream, type Tree } from '../run-probe';

const POM =
  '<project><groupId>a</groupId><artifactId>b</artifactId><dependencies><dependency><groupId>c</groupId><artifactId>d</artifactId></dependency></dependencies></project>';
const MANIFEST = '{ "dependencies": { "tea": "^1.0.0" } }';
const LOCK = JSON.stringify({
  lockfileVersion: 3,
  packages: { '': JSON.parse(MANIFEST), 'node_modules/tea': { version: '1.0.0' } },
});
const TWO_LOCKS = {
  'package.json': '{}',
  'package-lock.json': LOCK,
  'yarn.lock': '# yarn lockfile v1\n',
};
const workflow = (input: string) => ({
  '.github/workflows/a.yml': `on: push\njobs:\n  a:\n    steps:\n      - uses: actions/setup-node@v4\n        with:\n          ${input}\n`,
});
const SETUP_RUBY = {
  '.github/workflows/a.yml':
    'on: push\njobs:\n  a:\n    steps:\n      - uses: ruby/setup-ruby@v1\n',
};

const run = (tree: Tree) => runWithUpstream(gaps, tree, { roleOf: roleByFolder });
const gapsOf = async (tree: Tree) => (await run(tree)).rawArtifacts.gaps as Gap[];
const named = (found: Gap[]) => found.map(({ kind, file }) => `${kind} ${file}`);

test.each<[string, Tree, string[]]>([
  ['a locked project', { 'package.json': MANIFEST, 'package-lock.json': LOCK }, []],
  [
    'a second lock that CI installs from',
    { ...TWO_LOCKS, '.gitlab-ci.yml': 'a:\n  script: npm ci\n' },
    ['unread_format package-lock.json'],
  ],
  [
    'an image whose tag is a variable',
    { '.gitlab-ci.yml': 'a:\n  image: golang:$GO\n  script: a\n' },
    ['outside_version .gitlab-ci.yml'],
  ],
  [
    'a chart that Argo CD installs',
    {
      'a.yaml':
        'apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: { name: a }\nspec: { source: { chart: redis, targetRevision: 1.0.0 } }',
    },
    ['unread_format a.yaml'],
  ],
  [
    'a folder that Argo CD applies',
    {
      'a.yaml':
        'apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: { name: a }\nspec: { source: { path: k8s } }',
    },
    [],
  ],
  [
    'a second lock, and options',
    {
      ...TWO_LOCKS,
      '.gitlab-ci.yml': 'a:\n  script: npm install --legacy-peer-deps && npm test\n',
    },
    ['unread_format package-lock.json'],
  ],
  [
    'a subchart that is committed',
    {
      'Chart.yaml': 'name: a\ndependencies: [{ name: b, repository: "oci://charts.test" }]',
      'charts/b/Chart.yaml': 'name: b',
    },
    [],
  ],
  ['a stray second lock', { ...TWO_LOCKS, '.gitlab-ci.yml': 'a:\n  script: yarn install\n' }, []],
  ['a second Bundler lock', { 'Gemfile_next.lock': '' }, ['unread_format Gemfile_next.lock']],
  ['a project that needs nothing', { 'package.json': '{}' }, []],
  ['a Go module', { 'go.mod': 'module a\ngo 1.22\nrequire b.test/c v1.0.0\n' }, []],
  [
    'an old Go module',
    { 'go.mod': 'module a\ngo 1.16\nrequire b.test/c v1.0.0\n' },
    ['no_lock go.mod'],
  ],
  ['an old Go module that needs nothing', { 'go.mod': 'module a\ngo 1.9\n' }, []],
  [
    'committed jars',
    { 'libs/a.jar': '', 'gradle/wrapper/gradle-wrapper.jar': '', 'src/test/b.jar': '' },
    ['unread_format libs/a.jar'],
  ],
  [
    'a list that only a Dockerfile names',
    { Dockerfile: 'FROM a\nRUN pip install -r deps/prod.txt' },
    ['unread_format Dockerfile'],
  ],
  ['compiled requirements', { 'requirements.txt': 'a==1\n  # via -r r.in\nb==2\n  # via a\n' }, []],
  ['a version file in CI', workflow('node-version-file: .nvmrc'), []],
  ['the file that a set-up action reads by itself', { ...SETUP_RUBY, '.ruby-version': '3.4' }, []],
  ['a set-up action with no version', SETUP_RUBY, ['outside_version .github/workflows/a.yml']],
  ['plain requirements', { 'requirements.txt': 'a==1\n' }, ['no_lock requirements.txt']],
  [
    'a lock that is out of sync',
    { 'package.json': MANIFEST.replace(/\d/, '9'), 'package-lock.json': LOCK },
    ['no_lock package-lock.json'],
  ],
  ['no lock', { 'package.json': MANIFEST }, ['no_lock package.json']],
  ['a managed version', { 'pom.xml': POM }, ['no_lock pom.xml', 'outside_version pom.xml']],
  ['a broken manifest', { 'package.json': '{' }, ['unreadable package.json']],
  ['browser libraries', { 'web/libman.json': '' }, ['unread_format web/libman.json']],
  ['another CI system', { '.travis.yml': '' }, ['unread_format .travis.yml']],
  ['automatic imports', { 'nuxt.config.ts': '' }, ['unread_format nuxt.config.ts']],
  [
    'tests in a format of their own',
    { 'test/a.bats': '', 'test/b.bats': '', 'fixtures/c.feature': '' },
    ['unread_format test/a.bats'],
  ],
  [
    'a test runner that is not read',
    { 'package.json': '{ "devDependencies": { "tape": "^5.0.0" } }' },
    ['no_lock package.json', 'unread_format package.json'],
  ],
  ['another language', { 'a.rb': '', 'lib/b.rb': '' }, ['unread_language lib/b.rb']],
  [
    'a variable in CI',
    workflow('node-version: ${{ vars.NODE }}'),
    ['outside_version .github/workflows/a.yml'],
  ],
])('records the gaps of %s', async (_, tree, expected) => {
  expect(named(await gapsOf(tree))).toEqual(expected);
});

test('names the commands that read a language on demand, and only for those that they read', async () => {
  const found = await gapsOf({ 'a.cs': '', 'b.razor': '' });
  expect(found).toMatchObject([
    { language: 'C#', remedy: expect.stringContaining('codegenie refs') },
    { language: 'Razor', remedy: expect.stringContaining('git grep') },
  ]);
});

test('tells Maven and Gradle users what their own tool can write', async () => {
  const script = "dependencies { implementation 'c:d:1' }";
  const found = await gapsOf({ 'a/pom.xml': POM, 'b/build.gradle': script });
  expect(found[0].remedy).toContain('cyclonedx-maven-plugin');
  expect(found.at(-1).remedy).toContain('--write-locks');
});

test('depends on the bytes of an unread lock, and on no source file', async () => {
  const { dependsOn } = await run({ 'a.rb': '', 'a.js': '', 'Manifest.toml': '' });
  expect(['a.rb', 'a.js', 'Manifest.toml'].filter(dependsOn)).toEqual(['Manifest.toml']);
});

test('records what the listing left out, if a probe would have read it', () => {
  const unlisted = [
    ['lib', 'submodule'],
    ['vendor', 'submodule'],
    ['a/package.json', 'symlink'],
    ['a/link.js', 'symlink'],
    ['film.mp4', 'too_large'],
    ['b/1', 'sparse'],
    ['b/2', 'sparse'],
  ].map(([file, reason]) => ({ file, reason }));
  const { files } = memoryFiles({}, [], { roleOf: roleByFolder });
  const found = listingGaps({ ...files, listingReport: () => ({ gaps: unlisted, warnings: [] }) });
  expect(found.map(({ file, role, files: count }) => [file, role, count])).toEqual([
    ['lib', 'main', undefined],
    ['vendor', 'vendored', undefined],
    ['a/package.json', 'main', undefined],
    ['b/1', 'main', 2],
  ]);
});

const MIXED = {
  '.travis.yml': '',
  'api/pom.xml': POM,
  'api/A.scala': '',
  'examples/a/package.json': MANIFEST,
  'lib/a.lua': '',
};

test.each<[Question, string[]]>([
  [{ topics: ['owners'] }, []],
  [{ topics: ['ci'] }, ['unread_format .travis.yml']],
  [{ topics: ['ci'], within: 'api' }, []],
  [{ topics: ['packages'] }, ['no_lock api/pom.xml']],
  [{ topics: ['packages'], isDirectOnly: true }, []],
  [{ topics: ['packages', 'imports'], ecosystems: ['npm'] }, []],
  [{ topics: ['packages'], ecosystems: ['npm'], all: true }, ['no_lock examples/a/package.json']],
  [{ topics: ['versions'], packages: ['c:d'] }, ['outside_version api/pom.xml']],
  [{ topics: ['versions'], packages: ['c:e'] }, []],
  [{ topics: ['imports'], files: ['a.js'] }, []],
  [{ topics: ['imports'], files: ['B.java'] }, ['unread_language api/A.scala']],
  [{ topics: ['imports'], files: ['b.lua'] }, ['unread_language lib/a.lua']],
])('picks the gaps that bear on %j', async (question, expected) => {
  expect(named(selectGaps(await gapsOf(MIXED), question))).toEqual(expected);
});
