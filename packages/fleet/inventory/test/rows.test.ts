import { makeFolder, writeFiles, type FileTree } from '@codegenie/testing';
import { scan } from '../src';
import { allRows } from '../src/row-lines';
import { readEntry } from '../src/store';

async function rowsIn(kind: string, files: FileTree) {
  const path = makeFolder();
  const store = makeFolder();
  writeFiles(path, files);
  await scan({
    store,
    key: 'k',
    name: 'k',
    path,
    home: makeFolder(),
    client: { version: '0', commit: null },
  });
  const entry = readEntry(store, 'k');
  if (typeof entry === 'string') throw new Error(entry);
  return [...allRows(entry.rows)]
    .filter((row) => row.kind === kind)
    .map((row) =>
      [
        row.name,
        row.version ?? row.range,
        row.digest,
        row.role !== 'main' && row.role,
        `${row.file}:${row.line}`,
      ]
        .filter(Boolean)
        .join(' '),
    );
}

const json = (value: object) => JSON.stringify(value, null, 2);

test('a declared package is cited in each manifest, in the role of that project', async () => {
  const root = { workspaces: ['examples/*'], dependencies: { a: '^1.0.0' } };
  const demo = { name: 'demo', dependencies: { b: '^2.0.0' } };
  const packages = {
    '': root,
    'examples/demo': demo,
    'node_modules/a': { version: '1.1.0', dependencies: { b: '2' } },
    'node_modules/b': { version: '2.0.0' },
    'node_modules/demo': { resolved: 'examples/demo', link: true },
  };
  const rows = await rowsIn('package', {
    'package.json': json(root),
    'examples/demo/package.json': json(demo),
    'package-lock.json': json({ lockfileVersion: 3, packages }),
    'tool/requirements.txt': 'Flask>=2\n',
  });
  expect(rows.sort()).toEqual([
    'a 1.1.0 package.json:6',
    'b 2.0.0 example examples/demo/package.json:4',
    expect.stringMatching(/^b 2.0.0 package-lock.json:\d+$/),
    'flask >=2 tool/requirements.txt:1',
  ]);
});

test('a parent, a BOM and a plugin are found as packages', async () => {
  const bom = (artifact: string, version: string) =>
    `<dependency><groupId>b</groupId><artifactId>${artifact}</artifactId><version>${version}</version><type>pom</type><scope>import</scope></dependency>`;
  const rows = await rowsIn('package', {
    'pom.xml': `<project><artifactId>own</artifactId>
      <parent><groupId>p</groupId><artifactId>parent</artifactId><version>3.2.0</version></parent>
      <dependencyManagement><dependencies>${bom('bom', '4.1')}
      ${bom('unread', '${elsewhere}')}</dependencies></dependencyManagement></project>`,
    'app/build.gradle': `plugins { id 'org.plugin' version '1.2' }
      configurations.all { resolutionStrategy.force 'g:forced:2.0' }
      dependencies { implementation 'g:forced:1.0' }`,
  });
  expect(rows.sort()).toEqual([
    'b:bom 4.1 pom.xml:3',
    'b:unread ${elsewhere} pom.xml:4',
    'g:forced 2.0 app/build.gradle:3',
    'org.plugin 1.2 app/build.gradle:1',
    'p:parent 3.2.0 pom.xml:2',
  ]);
});

const DELIVERY = {
  Dockerfile:
    'FROM docker.io/library/node:20 AS build\nFROM build\nFROM scratch\nCOPY --from=busybox:1 /a /a\n',
  'compose.yml': 'services:\n  db:\n    image: localhost:5000/db\n  web:\n    build: .\n',
  'k8s/pod.yaml':
    'apiVersion: v1\nkind: Pod\nmetadata: { name: p }\nspec:\n  containers:\n    - image: redis:7@sha256:ab\n',
  'k8s/kustomization.yaml':
    'images:\n  - { name: redis, newTag: "8" }\n  - { name: a, newName: z }\n',
  'chart/Chart.yaml': 'apiVersion: v2\nname: c\nversion: 1.0.0\n',
  'chart/values.yaml': 'image:\n  repository: nginx\n  tag: "1.25"\n',
  '.github/workflows/ci.yml':
    'on: push\njobs:\n  test:\n    container: golang:${{ inputs.go }}\n    steps:\n      - uses: actions/checkout@v4\n      - uses: ./own\n      - uses: docker://alpine:3\n',
};

test('images come from everywhere that names one', async () => {
  expect(await rowsIn('image', DELIVERY)).toEqual([
    'node 20 Dockerfile:1',
    'scratch Dockerfile:3',
    'busybox 1 Dockerfile:4',
    'localhost:5000/db latest compose.yml:2',
    expect.stringMatching(/^redis 7 sha256:ab k8s\/pod.yaml:\d$/),
    'nginx 1.25 chart/Chart.yaml:null',
    'redis 8 k8s/kustomization.yaml:null',
    'z k8s/kustomization.yaml:null',
    'golang ${{ inputs.go }} .github/workflows/ci.yml:3',
    'alpine 3 .github/workflows/ci.yml:3',
  ]);
});

test.each<[string, FileTree, string[]]>([
  [
    'action',
    DELIVERY,
    ['./own .github/workflows/ci.yml:3', 'actions/checkout v4 .github/workflows/ci.yml:3'],
  ],
  [
    'runtime',
    { 'go.mod': 'module m\ngo 1.21\n', '.nvmrc': '18\n' },
    ['go >=1.21 go.mod:2', 'node 18 .nvmrc:1'],
  ],
  [
    'framework',
    { 'package.json': json({ dependencies: { express: '4' } }) },
    ['express package.json:3'],
  ],
  ['language', { 'main.go': 'package main\n' }, ['go null:null']],
  ['owner', { CODEOWNERS: '* @a\n* @b\n/x @A\n' }, ['@a CODEOWNERS:1', '@b CODEOWNERS:2']],
])('gives %s rows', async (kind, files, expected) => {
  expect((await rowsIn(kind, files)).sort()).toEqual(expected);
});
