import { collect } from '@codegenie/gather';
import { dataIn, makeFolder } from '@codegenie/testing';
import { report } from '../src';

async function dataOf(files) {
  const knowledge = await collect(makeFolder(files), { cache: false, home: makeFolder() });
  const isProduct = (file) => !/[._]test\./.test(file);
  return dataIn(report(knowledge, { commit: null, toolVersion: '1', isProduct }));
}

const joinsIn = ({ deployed }) =>
  deployed.map(({ name, file, project }) => [name ?? file, project]);

test("a project's owners are those of its files, most files first", async () => {
  const { projects } = await dataOf({
    CODEOWNERS: '/orders/ @shop\npackage.json @security\ncompose.yaml @ops\n',
    'orders/package.json': '{"name":"orders"}',
    'orders/a.js': '',
    'orders/b.js': '',
    'compose.yaml': 'services:\n  db: { image: postgres }\n',
  });
  expect(projects.map(({ owners }) => owners)).toEqual([['@shop', '@security'], ['@ops']]);
});

test('an import links two projects, for development unless the product needs it', async () => {
  const libraries = ['declared', 'lib', 'mocks', 'plugin', 'types'];
  const { projects } = await dataOf({
    'package.json': '{"workspaces":["*"]}',
    ...Object.fromEntries(
      libraries.flatMap((name) => [
        [`${name}/package.json`, JSON.stringify({ name, version: '1.0.0' })],
        [`${name}/index.ts`, 'export const a = 1;\n'],
      ]),
    ),
    'app/package.json': '{"name":"app","dependencies":{"declared":"*"}}',
    'app/a.test.ts': "import '../lib';\nimport '../mocks';\n",
    'app/main.ts': "import '../declared';\nimport '../lib';\nimport type { A } from '../types';\n",
    'app/z.d.ts': "import '../types';\n",
    'app/vite.config.ts': "import '../plugin';\n",
    'app/examples/a.ts': "import '../../mocks';\n",
  });
  expect(projects.find(({ id }) => id === 'app').uses).toEqual([
    { id: 'declared', isDev: false },
    { id: 'lib', isDev: false, importedAt: { file: 'app/main.ts', line: 2 } },
    { id: 'mocks', isDev: true, importedAt: { file: 'app/a.test.ts', line: 2 } },
    { id: 'plugin', isDev: true, importedAt: { file: 'app/vite.config.ts', line: 1 } },
    { id: 'types', isDev: true, importedAt: { file: 'app/main.ts', line: 3 } },
  ]);
});

test.each([{}, { 'package.json': '{"name":"root"}' }])(
  "a shared Dockerfile builds the project with its name or its service's, in a root with %j",
  async (root) => {
    const data = await dataOf({
      ...root,
      'api/package.json': '{"name":"api"}',
      'web/package.json': '{"name":"web"}',
      'docker/api.Dockerfile': 'FROM node:22\n',
      'compose.yaml': `services:
  backend: { build: { context: ., dockerfile: docker/api.Dockerfile } }
  web: { build: { context: ., dockerfile: docker/node.Dockerfile } }
`,
    });
    expect(joinsIn(data)).toEqual([
      ['docker/api.Dockerfile', 'api'],
      ['backend', 'api'],
      ['web', 'web'],
    ]);
  },
);

test("the root's plain Dockerfile builds the root, whatever its service is called", async () => {
  const data = await dataOf({
    'package.json': '{"name":"root"}',
    'web/package.json': '{"name":"web"}',
    'compose.yaml': 'services:\n  web: { build: . }\n',
  });
  expect(joinsIn(data)).toEqual([['web', '.']]);
});

test('a bare image means a project only if that project builds one', async () => {
  const pod = (name, image) =>
    `apiVersion: v1\nkind: Pod\nmetadata: { name: ${name} }\nspec: { containers: [{ image: "${image}" }] }\n`;
  const data = await dataOf({
    'redis/package.json': '{"name":"@acme/redis"}',
    'mail/package.json': '{"name":"mail"}',
    'mail/Dockerfile': 'FROM node:22\n',
    'k8s/a.yaml': pod('cache', 'redis:7'),
    'k8s/b.yaml': pod('redis', 'redis:7'),
    'k8s/c.yaml': pod('sender', 'mail'),
  });
  expect(joinsIn(data)).toEqual([
    ['mail/Dockerfile', 'mail'],
    ['cache', undefined],
    ['redis', undefined],
    ['sender', 'mail'],
  ]);
});

test('a service is named after its base file, though an override has an image too', async () => {
  const db = 'services:\n  db: { image: postgres }\n';
  const { projects } = await dataOf({
    'docker-compose.yml': db,
    'docker-compose.override.yml': db,
  });
  expect(projects.map(({ id }) => id)).toEqual(['docker-compose.yml#db']);
});

test.each([
  [{ 'package.json': '{"scripts":{"dev":"vite"}}' }, 'npm run dev'],
  [{ 'go.mod': 'module a.test/a\n', Makefile: 'dev:\n\tair\n' }, 'make dev'],
])('a dev script is among the commands of %j', async (files, command) => {
  const { projects } = await dataOf(files);
  expect(projects[0].builds[0].commands).toContainEqual(['dev', command]);
});

test("has a chart's dependencies, and the topics that gaps hide", async () => {
  const { deployed, hidden } = await dataOf({
    'Chart.yaml': 'apiVersion: v2\nname: tea\ndependencies: [{ name: postgresql }]\n',
    '.travis.yml': 'script: make\n',
  });
  expect(deployed[0].details).toEqual(['needs postgresql']);
  expect([hidden.includes('ci'), hidden.includes('owners')]).toEqual([true, false]);
});

test('a project has the languages that only a whole file name tells', async () => {
  const { projects } = await dataOf({
    'package.json': '{"name":"a"}',
    Dockerfile: 'FROM node:22\n',
  });
  expect(projects[0].languages).toEqual([['dockerfile', 1]]);
});
