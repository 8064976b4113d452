import { describeDiff, diff, diffMarkdown } from '../src';
import { know, SHOP, textOf } from './shop';

const BEFORE = {
  ...SHOP,
  'compose.yaml': 'services:\n  db:\n    image: store:7\n    ports: ["1:1"]\n',
  'k8s.yaml':
    'apiVersion: v1\nkind: Service\nmetadata: { name: shop }\nspec: { ports: [{ port: 80 }] }\n',
  'main.tf': 'module "net" { version = "1" }\n',
  'requirements.txt': 'old==1\nkept>=1\n',
};

let before;
beforeAll(async () => (before = await know(BEFORE)));

test('moved lines are no change', async () => {
  const after = await know(
    Object.fromEntries(Object.entries(BEFORE).map(([path, text]) => [path, `\n\n${text}`])),
  );
  expect(diff(before, after)).toEqual({ changes: [], warnings: [], gaps: [] });
  expect(diffMarkdown(diff(before, after))).toContain('No facts changed.');
});

test('names what was added, removed and changed', async () => {
  const edited = (path, from, to) => ({ [path]: BEFORE[path].replace(from, to) });
  const after = await know({
    ...BEFORE,
    ...edited('package-lock.json', '"0.9.0"', '"0.9.1"'),
    ...edited('Dockerfile', /node:\S+/, 'node:22'),
    ...edited('compose.yaml', '"1:1"', '"1:1", "2:2"'),
    ...edited('k8s.yaml', '80', '81'),
    ...edited('main.tf', '"1"', '"2"'),
    ...edited('CODEOWNERS', '@cart', '@till'),
    ...edited('.github/workflows/ci.yml', 'npm test', 'npm ci\n  lint:\n    steps: []'),
    'requirements.txt': 'kept>=2\nnew==1\n',
  });
  expect(
    textOf(describeDiff(diff(before, after)))
      .replace(/ \| \S+$/gm, '')
      .split('\n'),
  ).toEqual([
    'Runtimes (1)',
    '~ node | 20 → 22',
    'Packages (3)',
    '~ kept | >=1 → >=2',
    '+ new | 1',
    '- old | 1',
    'Images (1)',
    '~ Dockerfile | node:20@sha256:000000000000 → node:22',
    'Ports (2)',
    '~ Service shop | 80 → 81',
    '~ db | also 2:2',
    'Terraform (1)',
    '~ module net | 1 → 2',
    'CI jobs (2)',
    '+ lint | ',
    '~ test | npm test → npm ci',
    'Owners (1)',
    '~ /packages/cart/ | @cart → @till',
    'Transitive packages (1)',
    '~ round | 0.9.0 → 0.9.1',
    'Not known: the transitive pypi packages, which no lock lists (requirements.txt)',
    expect.stringContaining('to settle it'),
  ]);
});

test('a package that becomes direct, or starts to ship, has not come or gone', async () => {
  const manifest = (section) =>
    know({ 'package.json': JSON.stringify({ name: 'a', [section]: { tea: '1.0.0' } }) });
  expect(
    diff(await manifest('devDependencies'), await manifest('dependencies')).changes,
  ).toMatchObject([{ topic: 'scope', before: ['dev'], after: ['runtime'] }]);
  const declaring = await know({
    ...BEFORE,
    'packages/web/package.json': '{ "name": "@shop/web", "dependencies": { "round": "^1.0.0" } }',
  });
  expect(diff(before, declaring).changes).toEqual([]);
});

test('examples count only with all, and a file that broke is named', async () => {
  const after = await know({ ...BEFORE, 'examples/Dockerfile': 'FROM a\n', 'main.tf': 'module {' });
  expect(diff(before, after)).toMatchObject({
    changes: [{ topic: 'terraform', change: 'removed' }],
    warnings: [{ file: 'main.tf' }],
  });
  expect(diff(before, after, { all: true }).changes).toHaveLength(2);
});

test('Markdown holds repository text in its cells, and fits a comment', async () => {
  const many = Object.fromEntries(
    Array.from({ length: 3000 }, (_, index) => [`p${index}`, '1.0.0']),
  );
  const after = await know({
    'package.json': JSON.stringify({ name: 'a', dependencies: { '`|\n<img>': '1.0.0', ...many } }),
  });
  const markdown = diffMarkdown(diff(await know({}), after));
  expect(markdown).toContain('\n| added | `` `\\| <img> `` | `1.0.0` | `package.json:1` |\n');
  expect([markdown.length < 65_536, /…and \d+ more/.test(markdown)]).toEqual([true, true]);
});

test("a parent's new version is a change, though no package has one of its own", async () => {
  const on = (version) =>
    know({
      'pom.xml': `<project><parent><groupId>g</groupId><artifactId>starter</artifactId><version>${version}</version></parent>
<artifactId>shop</artifactId><version>1</version></project>`,
    });
  expect(diff(await on('4.0'), await on('3.0')).changes).toMatchObject([
    { topic: 'builds_on', name: 'g:starter', before: ['4.0'], after: ['3.0'] },
  ]);
});

const changesFrom = async (was, is) =>
  diff(await know(was), await know({ ...was, ...is })).changes.map(
    ({ topic, name, before, after }) => `${topic} ${name}: ${before} > ${after}`,
  );

test('names a range that moved away from its lock', async () => {
  const manifest = (range) => JSON.stringify({ dependencies: { a: range } });
  const lock = JSON.stringify({
    lockfileVersion: 3,
    packages: { '': {}, 'node_modules/a': { version: '1.0.0' } },
  });
  expect(
    await changesFrom(
      { 'package.json': manifest('^1.0.0'), 'package-lock.json': lock },
      { 'package.json': manifest('^2.0.0') },
    ),
  ).toEqual(['range a: ^1.0.0 > ^2.0.0', 'lock package-lock.json: in sync > out of sync']);
});

describe('a changed range', () => {
  const asking = (range) => JSON.stringify({ dependencies: { a: range } });
  const locking = (versions) =>
    JSON.stringify({
      lockfileVersion: 3,
      packages: Object.fromEntries(
        Object.entries(versions).map(([path, version]) => [path, { version }]),
      ),
    });
  const project = (folder, range, version, others = {}) => ({
    [`${folder}/package.json`]: asking(range),
    [`${folder}/package-lock.json`]: locking({ 'node_modules/a': version, ...others }),
  });
  const workspace = (members) => ({
    'package.json': JSON.stringify({ workspaces: Object.keys(members) }),
    ...Object.fromEntries(
      Object.entries(members).map(([name, [range]]) => [`${name}/package.json`, asking(range)]),
    ),
    'package-lock.json': locking(
      Object.fromEntries(
        Object.entries(members).flatMap(([name, [, version]]) => [
          [name, '0.0.0'],
          [`${name}/node_modules/a`, version],
        ]),
      ),
    ),
  });
  const nested = (version) => ({ 'node_modules/b/node_modules/a': version });

  test.each([
    {
      when: 'its own copy moved',
      was: project('x', '^1.0.0', '1.1.0'),
      is: project('x', '^2.0.0', '2.0.0'),
      ranges: [],
    },
    {
      when: 'the copy of another lock moved',
      was: { ...project('x', '^1.0.0', '1.1.0'), ...project('y', '^1.1.0', '1.1.0') },
      is: { ...project('x', '^1.1.0', '1.1.0'), ...project('y', '^2.0.0', '2.0.0') },
      ranges: ['range a: ^1.0.0 > ^1.1.0'],
    },
    {
      when: 'a transitive copy moved',
      was: project('x', '^1.0.0', '1.1.0', nested('0.1.0')),
      is: project('x', '^1.1.0', '1.1.0', nested('0.2.0')),
      ranges: ['range a: ^1.0.0 > ^1.1.0'],
    },
    {
      when: "another member's copy moved",
      was: workspace({ x: ['^1.0.0', '1.1.0'], y: ['^1.1.0', '1.1.0'] }),
      is: workspace({ x: ['^1.1.0', '1.1.0'], y: ['^2.0.0', '2.0.0'] }),
      ranges: ['range a: ^1.0.0 > ^1.1.0'],
    },
    {
      when: 'an example asks for it',
      was: workspace({ x: ['^1.0.0', '1.1.0'], 'examples/y': ['^1.0.0', '1.1.0'] }),
      is: workspace({ x: ['^1.0.0', '1.1.0'], 'examples/y': ['^1.1.0', '1.1.0'] }),
      ranges: [],
    },
  ])('gives $ranges where $when', async ({ was, is, ranges }) => {
    expect((await changesFrom(was, is)).filter((one) => one.startsWith('range'))).toEqual(ranges);
  });
});

test.each([
  ['compose.yaml', 'services: { a: { build: ./v1 } }', 'built_service a: ./v1 > ./v2'],
  [
    'Chart.yaml',
    'name: c\ndependencies: [{ name: a, version: 1.0.0 }]',
    'subchart a: 1.0.0 > 2.0.0',
  ],
  [
    'build.gradle',
    "configurations.all { resolutionStrategy.force 'g:a:1' }",
    'builds_on g:a: 1 > 2',
  ],
  [
    'package.json',
    '{ "name": "a", "packageManager": "pnpm@9.1.0+abc" }',
    'tool pnpm: 9.1.0 > 9.2.0',
  ],
  [
    'gradle/wrapper/gradle-wrapper.properties',
    '#distributionUrl=old.zip\r\ndistributionUrl=https\\://example.test/gradle-8.1-rc-3-bin.zip\r\n',
    'tool gradle: 8.1-rc-3 > 8.2-rc-3',
  ],
  [
    'gradle/wrapper/gradle-wrapper.properties',
    'distributionUrl = https://me:secret@example.test/\\\n  ours-1.zip?token=secret',
    'tool gradle: ours-1.zip > ours-2.zip',
  ],
  [
    '.mvn/wrapper/maven-wrapper.properties',
    'distributionUrl=https://example.test/apache-maven-3.9.1-bin.zip',
    'tool maven: 3.9.1 > 3.9.2',
  ],
  ['.mvn/wrapper/maven-wrapper.properties', 'wrapperVersion=3.1', 'tool maven-wrapper: 3.1 > 3.2'],
  [
    '.pre-commit-config.yaml',
    'repos: [{ repo: local }, { repo: "https://me:secret@example.test/a", rev: 4.10 }]',
    'tool https://example.test/a: 4.10 > 4.20',
  ],
  ['.tool-versions', 'terraform 1.0', 'tool terraform: 1.0 > 2.0'],
  ['mise.toml', '[tools]\nuv = "0.1"', 'tool uv: 0.1 > 0.2'],
])('names a change in %s', async (file, text, change) => {
  expect(await changesFrom({ [file]: text }, { [file]: text.replace('1', '2') })).toEqual([change]);
});

test('owns up to a changed workflow whose runtime it cannot see', async () => {
  const file = '.github/workflows/a.yml';
  const text =
    'on: push\njobs:\n  a:\n    steps:\n      - uses: actions/setup-go@v5\n        with:\n          go-version: ${{ vars.OLD }}\n';
  const was = await know({ [file]: text });
  expect(diff(was, was).gaps).toEqual([]);
  expect(diff(was, await know({ [file]: text.replace('OLD', 'NEW') })).gaps).toMatchObject([
    { kind: 'outside_version', file },
  ]);
});
