import { thrownBy } from '@codegenie/testing';
import {
  describeFacts,
  describeFile,
  describeOwners,
  describeWhere,
  describeWhy,
  file,
  owners,
  where,
  why,
} from '../src';
import { know, textOf } from './shop';

let shop;
beforeAll(async () => (shop = await know()));

describe('why', () => {
  test('gives each version with its scope and its shortest chain, through a cycle', () => {
    expect(why(shop, 'round').versions).toMatchObject([
      {
        version: '0.9.0',
        scope: 'dev',
        chains: [{ project: '.', packages: ['vitest@1.0.0', 'round@0.9.0'] }],
      },
      {
        version: '1.0.0',
        scope: 'runtime',
        chains: [{ project: 'packages/cart', packages: ['money@2.1.0', 'round@1.0.0'], line: 4 }],
      },
    ]);
    expect(textOf(describeWhy(why(shop, 'round@>=1')))).toMatch(
      /^round@1.0.0: runtime, transitive \(package-lock.json:\d+\)\npackages\/cart → money@2.1.0 → round@1.0.0 \| packages\/cart\/package.json:4 \(\^2.0.0\)\nImported by\nno parsed/,
    );
  });

  test.each(['digits', 'fmt'])('finds an aliased package, and its importers, as %s', (name) => {
    expect(why(shop, name)).toMatchObject({
      versions: [{ name: 'digits' }],
      importers: [{ file: 'packages/cart/src/total.ts', line: 2 }],
    });
  });

  test.each([
    ['parent', 'p:parent 3.2.0 (pom.xml:2)'],
    ['p:parent@3', 'p:parent 3.2.0 (pom.xml:2)'],
    ['pnpm', 'pnpm 9.1.0 (package.json:1)'],
    ['node', 'node 20 (.nvmrc:1)'],
  ])('says where the build names %s, which is no package', async (query, place) => {
    const built = await know({
      'pom.xml': `<project><artifactId>own</artifactId>
        <parent><groupId>p</groupId><artifactId>parent</artifactId><version>3.2.0</version></parent></project>`,
      'package.json':
        '{ "name": "a", "packageManager": "pnpm@9.1.0", "dependencies": { "npm": "1" } }',
      '.nvmrc': '20',
    });
    expect(thrownBy(() => why(built, query))).toMatchObject({
      code: 'NOT_FOUND',
      hint: `the build itself uses ${place}`,
    });
    expect(thrownBy(() => why(built, 'rent')).hint).not.toContain('the build');
  });

  test('knows what other languages import a package as', async () => {
    const mixed = await know({
      'requirements.txt': 'PyYAML>=6\ngoogle-cloud-storage==2.0\n',
      'a.py': 'import yaml\nfrom google.cloud.storage import Blob\nimport google.auth\n',
      'go.mod': 'module example.test/a\nrequire example.test/log v1.0.0\n',
      'a.go': 'package a\nimport "example.test/log/deep"\n',
      'Cargo.toml': '[package]\nname = "a"\n[dependencies]\nfast-json = "1"\n',
      'src/lib.rs': 'use fast_json::Value;\n',
      'build.gradle': "dependencies { implementation 'test.acme:core:1.0' }",
      'A.java': 'import test.acme.Thing;\nclass A {}\n',
    });
    const names = [
      'PyYAML@5',
      'google_cloud_storage@==2.0',
      'example.test/log@1',
      'fast-json',
      'core',
    ];
    expect(
      names.map((name) =>
        why(mixed, name)
          .importers.map((row) => `${row.file}:${row.line}`)
          .join(),
      ),
    ).toEqual(['a.py:1', 'a.py:2', 'a.go:2', 'src/lib.rs:1', 'A.java:1']);
  });
});

test('owners gives the rule that decided, for files and folders', () => {
  expect(
    textOf(
      describeOwners(owners(shop, ['./README.md', 'packages/cart/src/fixtures/', 'Dockerfile'])),
    ).split('\n'),
  ).toEqual([
    '',
    'README.md | no owner | /README.md (CODEOWNERS:3)',
    'packages/cart/src/fixtures/tea.json | @cart | /packages/cart/ (CODEOWNERS:2)',
    'Dockerfile | @all | * (CODEOWNERS:1)',
  ]);
});

test('where puts the definition before its re-exports', () => {
  expect(describeWhere(where(shop, 'total'))[0].rows.map(([place]) => place)).toEqual([
    'packages/cart/src/total.ts:3',
    'packages/cart/src/index.ts:1',
  ]);
});

test('file joins what every probe knows of it', () => {
  const answer = file(shop, 'packages/web/page.ts');
  expect(answer).toMatchObject({
    language: 'typescript',
    owners: ['@all'],
    projects: [{ name: '@shop/web' }],
    imports: [
      { target: 'packages/cart/src/index.ts' },
      { target: 'packages/web/page.css' },
      { specifier: null },
    ],
    importers: [{ file: 'packages/web/page.test.ts', line: 1 }],
    tests: [{ files: ['packages/web/page.test.ts'] }],
  });
  expect(textOf(describeFile(answer))).toContain('page.ts:3 | (computed) |  | dynamic');
});

test.each([
  [() => why(shop, 'mony'), 'did you mean "money"?'],
  [() => why(shop, 'round@3'), 'the versions are 0.9.0, 1.0.0'],
  [() => where(shop, 'totl'), 'did you mean "total"?'],
  [() => owners(shop, ['total.ts']), 'did you mean "packages/cart/src/total.ts"?'],
  [() => owners(shop, ['../qqqqqqqqqqqq']), 'relative to the scanned folder'],
  [() => file(shop, 'packages/web'), 'name a file in it'],
  [
    () => where({ ...shop, outputs: { code_map: { rawArtifacts: {}, errors: [] } } }, 'total'),
    'gather --verbose',
  ],
])('what is unknown gets a hint (%#)', (ask, hint) => {
  expect(thrownBy(ask)).toMatchObject({ exitCode: 1, hint: expect.stringContaining(hint) });
});

test.each([
  ['containers', 'FILE | STAGES | USER\nDockerfile | node:20 → build | app'],
  ['ci', 'github_actions | test | push | npm test | .github/workflows/ci.yml:3'],
  ['language_detection', 'language_stack.primary | typescript'],
  ['deployment', 'nothing found'],
])('show makes tables of %s', (probe, text) => {
  expect(textOf(describeFacts(shop.outputs[probe]))).toContain(text);
});

test('show counts pipelines apart from their jobs, and cuts a script after its first line', () => {
  const jobs = [
    { name: 'lint', commands: ['npm ci\nnpm run lint'], line: 3 },
    { name: 'test', commands: [], line: 7 },
  ];
  const rawArtifacts = { pipelines: [{ file: 'ci.yml', jobs }] };
  const text = textOf(describeFacts({ ...shop.outputs.ci, rawArtifacts }));
  expect(text).toContain('pipelines (1, with 2 jobs)');
  expect(text).toContain('lint | npm ci … | ci.yml:3');
});

test('show explains a count, and gives the list itself where there is room', () => {
  const commands = ['npm ci --ignore-scripts', 'npm run lint\nnpm run build'];
  const rawArtifacts = { pipelines: [{ file: 'ci.yml', jobs: [{ commands, line: 3 }] }] };
  const sections = describeFacts({ ...shop.outputs.ci, rawArtifacts });
  expect(textOf(sections)).toMatch(/\(2\) \| ci\.yml:3[^]*A number in brackets/);
  expect(sections.flatMap(({ wideRows }) => wideRows().slice(1))).toEqual([
    ['npm ci --ignore-scripts, npm run lint ⏎ npm run build', 'ci.yml:3'],
  ]);
});

test('show says that the only lock is out of sync', () => {
  const rawArtifacts = { lockfiles: [{ file: 'a.lock', in_sync: false }] };
  expect(textOf(describeFacts({ ...shop.outputs.dependencies, rawArtifacts }))).toMatch(
    /IN_SYNC.*\n.*false/,
  );
});

describe('why, outside npm', () => {
  let mixed;
  beforeAll(async () => {
    mixed = await know({
      Gemfile: "gem 'till', '8.1.2.1'\n",
      'requirements.txt': 'zq==2.5.post1\n',
      'a/go.mod': 'module example.test/a\nrequire example.test/log v1.0.0\n',
      'b/go.mod': 'module example.test/b\nrequire example.test/log v1.0.0\n',
    });
  });

  test.each([
    ['till@~> 8.0', 'till@~> 8.0.0'],
    ['till@>8.1.2', 'till@<=8.1.2'],
    ['zq@~=2.1', 'zq@~=2.1.0'],
    ['zq@!=2.4', 'zq@<=2.5'],
  ])('finds %s, and not %s', (inside, outside) => {
    expect(why(mixed, inside).versions).toHaveLength(1);
    expect(thrownBy(() => why(mixed, outside))).toMatchObject({ code: 'NOT_FOUND' });
  });

  test('tells one version once, however many manifests have it', () => {
    expect(describeWhy(why(mixed, 'example.test/log'))).toMatchObject([
      {
        title: 'example.test/log@v1.0.0: runtime, direct (a/go.mod:2, +1 more)',
        rows: { length: 2 },
      },
      { title: 'Imported by' },
    ]);
  });

  test('does not call a package unimported where some imports are not read', () => {
    expect(textOf(describeWhy(why(mixed, 'till')))).toContain('imports in templates are not read');
  });
});
