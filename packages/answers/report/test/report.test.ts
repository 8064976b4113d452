import { collect } from '@codegenie/gather';
import { dataIn, makeFolder, SHOP } from '@codegenie/testing';
import { report } from '../src';

const OPTIONS = { commit: 'a'.repeat(40), toolVersion: '1.2.3' };

async function pageOf(files, only = undefined) {
  return report(
    await collect(makeFolder(files), { cache: false, home: makeFolder(), only }),
    OPTIONS,
  );
}

const dataOf = async (files, only = undefined) => dataIn(await pageOf(files, only));
const linksIn = ({ projects }) =>
  projects.flatMap(({ id, uses }) =>
    uses.map((one) => `${id} ${one.isDev ? 'tests with' : 'uses'} ${one.id}`),
  );

test('has what each probe found, and where', async () => {
  const data = await dataOf({
    ...SHOP,
    'k8s/pod.yaml':
      'apiVersion: v1\nkind: Pod\nmetadata: { name: till }\nspec: { containers: [{ image: till:1 }] }\n',
    'k8s/kustomization.yaml': 'resources: [pod.yaml]\n',
    'chart/Chart.yaml': 'apiVersion: v2\nname: tea\nversion: 3.0.0\n',
    'main.tf': 'module "net" {\n  source = "./net"\n}\n',
    'broken/package.json': '{',
  });
  expect(data).toMatchObject({
    name: 'shop',
    commit: OPTIONS.commit,
    pipelines: [
      { triggers: ['push'], jobs: [{ name: 'test', line: 3 }], file: '.github/workflows/ci.yml' },
    ],
    deployed: [
      { kind: 'Dockerfile', details: ['runs as app'], project: '.', file: 'Dockerfile', line: 2 },
      { kind: 'Pod', name: 'till', images: ['till:1'], file: 'k8s/pod.yaml' },
      { kind: 'Helm chart', name: 'tea', details: ['3.0.0'] },
      { kind: 'Kustomization', details: [expect.stringContaining('pod.yaml')] },
      { kind: 'Terraform module', name: 'net', details: ['./net'], line: 1 },
    ],
    doubts: [{ places: [{ file: 'broken/package.json' }] }],
    vulnerabilities: { checked: [] },
  });
  expect(data.rules).toContainEqual(
    expect.objectContaining({ pattern: '/README.md', owners: [], line: 3 }),
  );
  expect(data.warnings).toContainEqual(expect.objectContaining({ file: 'broken/package.json' }));
  const money = data.copies.find(({ name }) => name === 'money');
  expect(money).toMatchObject({
    version: '2.1.0',
    direct: true,
    declared: [{ project: 'packages/cart' }],
  });
  expect(money.needs.map((at) => data.copies[at].name)).toEqual(['round']);
  expect(money.importers.map(([at]) => data.sources[at])).toEqual(['packages/cart/src/total.ts']);
});

test('joins each service to its language, commands, runtime, image, deployment and owners', async () => {
  const data = await dataOf({
    'README.md': '# Boutique\n\nIt sells things to people.\n',
    CODEOWNERS: '* @all\n/src/ads/ @ads\n',
    'src/ads/pom.xml': '<project><groupId>g</groupId><artifactId>hipster</artifactId></project>',
    'src/ads/src/main/java/A.java': 'class A {}\n',
    'src/ads/docker/Dockerfile': 'FROM eclipse-temurin:21\nEXPOSE 9555\n',
    'src/cart/go.mod': 'module a.test/boutique/cart/v2\n\ngo 1.22\n',
    'src/cart/main.go': 'package main\n',
    'src/proxy/Dockerfile': 'FROM nginx\n',
    'deploy/compose.yaml':
      'services:\n  cart:\n    build: ../src/cart/\n    depends_on: [db]\n  db:\n    image: postgres:16\n',
    'deploy/ads.yaml':
      'apiVersion: v1\nkind: Pod\nmetadata: { name: one }\nspec: { containers: [{ image: "r.test:5000/shop/ads:1" }] }\n',
  });
  expect(data).toMatchObject({ name: 'Boutique', purpose: 'It sells things to people.' });
  expect(data.projects).toMatchObject([
    {
      name: 'ads (g:hipster)',
      languages: [
        ['java', 1],
        ['dockerfile', 1],
      ],
      builds: [{ commands: expect.arrayContaining([['test', expect.stringContaining('mvn')]]) }],
      runtimes: [{ name: 'java', version: '21' }],
      owners: ['@ads'],
    },
    { name: 'cart', languages: [['go', 1]], runtimes: [{ version: '>=1.22' }] },
    { name: 'proxy', builds: [] },
    { id: 'deploy/compose.yaml#db', name: 'db', owners: ['@all'] },
  ]);
  expect(linksIn(data)).toEqual(['src/cart uses deploy/compose.yaml#db']);
  expect(data.deployed.filter(({ project }) => project === 'src/ads')).toMatchObject([
    { kind: 'Dockerfile', ports: ['9555'] },
    { kind: 'Pod', isByName: true },
  ]);
});

const pom = (name, inside) =>
  `<project><groupId>g</groupId><artifactId>${name}</artifactId><version>1</version>${inside}</project>`;
const needing = (name, scope) =>
  `<dependencies><dependency><groupId>g</groupId><artifactId>${name}</artifactId><version>1</version><scope>${scope}</scope></dependency></dependencies>`;

test.each([
  [
    'npm',
    {
      'package.json': '{"workspaces":["*"]}',
      'a/package.json': '{"name":"a","version":"1.0.0","dependencies":{"b":"*"}}',
      'b/package.json': '{"name":"b","version":"1.0.0","devDependencies":{"a":"*"}}',
    },
  ],
  [
    'Cargo',
    {
      'a/Cargo.toml':
        '[package]\nname = "a"\n[dependencies]\nb = { path = "../b" }\n[dev-dependencies]\nb = { path = "../b" }\n',
      'b/Cargo.toml': '[package]\nname = "b"\n[dev-dependencies]\na = { path = "../a" }\n',
    },
  ],
  [
    'Gradle',
    {
      'settings.gradle': "include 'a', 'b'\n",
      'a/build.gradle': "dependencies { implementation project(':b') }\n",
      'b/build.gradle': "dependencies { testImplementation project(':a') }\n",
    },
  ],
  [
    'Maven',
    {
      'pom.xml': pom('all', '<modules><module>a</module><module>b</module></modules>'),
      'a/pom.xml': pom('a', needing('b', 'compile')),
      'b/pom.xml': pom('b', needing('a', 'test')),
    },
  ],
  [
    'Python',
    {
      'a/pyproject.toml':
        '[project]\nname = "a"\ndependencies = ["b"]\n[tool.uv.sources]\nb = { path = "../b" }\n',
      'b/pyproject.toml':
        '[project]\nname = "b"\n[dependency-groups]\ndev = ["a"]\n[tool.uv.sources]\na = { path = "../a" }\n',
    },
  ],
])('tells a development link from a runtime one in %s', async (_tool, files) => {
  expect(linksIn(await dataOf(files))).toEqual(['a uses b', 'b tests with a']);
});

test('says where finding no importer proves nothing', async () => {
  const files = { 'package.json': '{"dependencies":{"a":"1"}}', Gemfile: "gem 'a'\n" };
  expect((await dataOf(files)).ecosystems).toEqual({
    gem: { scheme: 'gem', unreadImports: expect.stringContaining('codegenie why') },
    npm: { scheme: 'npm', unreadImports: 'imports in stylesheets and HTML are not read' },
  });
  const without = [
    'build_system',
    'ci',
    'containers',
    'dependencies',
    'deployment',
    'docs',
    'ownership',
  ];
  expect((await dataOf(files, without)).ecosystems.npm.unreadImports).toContain('codegenie why');
});

test('is the same from any folder', async () => {
  expect(await pageOf(SHOP)).toBe(await pageOf(SHOP));
});

test('an earlier report is not counted as source', async () => {
  const page = await pageOf({ 'a.js': 'run();\n' });
  expect(await pageOf({ 'a.js': 'run();\n', 'codegenie-report.html': page })).toBe(page);
});

test('an empty folder gets a page, and a nameless root takes the title of its README', async () => {
  expect(await pageOf({})).toContain('<h1>Repository report</h1>');
  const data = await dataOf({
    'README.md': '# Tea\n',
    'package.json': '{"dependencies":{"a":"1"}}',
  });
  expect([data.name, data.projects[0].name]).toEqual(['Tea', 'Tea']);
});

const servicesIn = ({ deployed }) =>
  deployed
    .filter(({ kind }) => kind === 'Compose service')
    .map(({ file, name, project }) => `${file} ${name} → ${project}`);

test('a Compose service is one project, however many files add to it', async () => {
  const data = await dataOf({
    'ui/package.json': '{"name":"ui"}',
    'ui/compose.yaml': 'services:\n  ui: { build: . }\n',
    'app/compose.yaml': 'include: [../ui/compose.yaml]\nservices:\n  db: { image: postgres }\n',
    'app/compose.override.yaml':
      'services:\n  ui: { depends_on: [db] }\n  db: { ports: ["5432:5432"] }\n',
  });
  expect(data.projects.map(({ id }) => id)).toEqual(['ui', 'app/compose.yaml#db']);
  expect(linksIn(data)).toEqual(['ui uses app/compose.yaml#db']);
});

test('a Compose service is of the project that its Dockerfile or its image names', async () => {
  const data = await dataOf({
    'package.json': '{"name":"root"}',
    'api/package.json': '{"name":"api"}',
    'api/Dockerfile': 'FROM node:22\n',
    'shop-vets/package.json': '{"name":"shop-vets"}',
    'redis/package.json': '{"name":"redis"}',
    'compose.yaml': `services:
  api: { build: { context: ., dockerfile: api/Dockerfile } }
  cache: { image: redis }
  tools: { build: { context: ., dockerfile: docker/Dockerfile } }
  vets: { image: acme/shop-vets }
`,
  });
  expect(servicesIn(data)).toEqual([
    'compose.yaml api → api',
    'compose.yaml cache → compose.yaml#cache',
    'compose.yaml tools → .',
    'compose.yaml vets → shop-vets',
  ]);
});

test("a module has the chart in its folder, and its parent's runtime", async () => {
  const data = await dataOf({
    'pom.xml': pom(
      'all',
      '<modules><module>a</module></modules><properties><maven.compiler.release>17</maven.compiler.release></properties>',
    ),
    'a/pom.xml': pom('a', ''),
    'a/chart/Chart.yaml': 'apiVersion: v2\nname: acme-chart\n',
    'shared/Chart.yaml': 'apiVersion: v2\nname: shared\n',
  });
  expect(data.deployed.map(({ name, project }) => [name, project])).toEqual([
    ['acme-chart', 'a'],
    ['shared', undefined],
  ]);
  expect(data.projects[1].runtimes).toMatchObject([{ name: 'java', file: 'pom.xml' }]);
});

test.each([
  ['', true],
  ['<version>${outside}</version>', true],
  ['<version>@outside@</version>', true],
  ['<version>[1,2)</version>', undefined],
  ['<version>1</version>', undefined],
])('a dependency with %j has isUnread %s', async (version, isUnread) => {
  const { copies } = await dataOf({
    'pom.xml': `<project><groupId>g</groupId><artifactId>shop</artifactId><dependencies>
<dependency><groupId>g</groupId><artifactId>a</artifactId>${version}</dependency>
</dependencies></project>`,
  });
  expect(copies.map((copy) => copy.isUnread)).toEqual([isUnread]);
});
