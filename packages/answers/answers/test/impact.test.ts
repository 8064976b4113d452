import { describeImpact, impact } from '../src';
import { know, SHOP, textOf } from './shop';

const testsOf = (answer) =>
  answer.tests.flatMap(({ files }) => files.map((file) => file.split('/').at(-1))).sort();

let shop;
beforeAll(async () => (shop = await know()));

test('a change reaches importers across projects, with their tests, commands and owners', () => {
  const answer = impact(shop, ['packages/cart/src/total.ts']);
  expect(answer).toMatchObject({
    reached: [
      'packages/cart/src/index.ts',
      'packages/cart/src/total.test.ts',
      'packages/web/page.ts',
      'packages/web/page.test.ts',
    ],
    projects: ['packages/cart', 'packages/web'],
    owners: [{ name: '@cart' }],
    blind_spots: [{ reason: 'computed_import', file: 'packages/web/page.ts', line: 3 }],
  });
  expect(textOf(describeImpact(answer))).toContain(
    'Commands\nnpx vitest run packages/cart/src/total.test.ts packages/web/page.test.ts',
  );
});

test.each([
  ['README.md', [], []],
  ['codegenie-report.html', [], []],
  ['packages/web/page.css', ['page.test.ts'], []],
  ['packages/cart/src/alone.test.ts', ['alone.test.ts'], []],
  ['packages/cart/src/fixtures/tea.json', ['alone.test.ts', 'total.test.ts'], ['unparsed_file']],
  [
    'packages/cart/schema.sql',
    ['alone.test.ts', 'page.test.ts', 'total.test.ts'],
    ['unparsed_file'],
  ],
  ['packages/web/package.json', ['page.test.ts'], ['configuration']],
  ['package-lock.json', ['alone.test.ts', 'page.test.ts', 'total.test.ts'], ['configuration']],
])('a change to %s', (file, tests, blind) => {
  const answer = impact(shop, [file]);
  expect([testsOf(answer), answer.blind_spots.map(({ reason }) => reason)]).toEqual([tests, blind]);
});

test('a deleted file reaches what imported it before', async () => {
  const { 'packages/cart/src/total.ts': _gone, ...rest } = SHOP;
  expect(testsOf(impact(await know(rest), ['packages/cart/src/total.ts'], shop))).toEqual([
    'page.test.ts',
    'total.test.ts',
  ]);
});

test('Go, Java and Python reach files that import nothing', async () => {
  const go = (name, body = '') => `package ${name}\n${body}\n`;
  const mixed = await know({
    'go.mod': 'module example.test/a\n',
    'tax/rate.go': go('tax'),
    'tax/rate_test.go': go('tax'),
    'api/api.go': go('api', 'import "example.test/a/tax"'),
    'api/api_test.go': go('api'),
    'other/other_test.go': go('other'),
    'j/build.gradle': "dependencies { testImplementation 'junit:junit:4.13' }",
    'j/src/main/java/p/Tax.java': 'package p;\nclass Tax {}\n',
    'j/src/test/java/p/TaxTest.java':
      'package p;\nimport org.junit.Test;\nclass TaxTest { @Test void a() {} }\n',
    'j/App.scala': 'class App\n',
    'py/requirements.txt': 'pytest\n',
    'py/tests/conftest.py': 'a = 1\n',
    'py/tests/test_a.py': 'def test_a(): pass\n',
  });
  const changes = [
    'tax/rate.go',
    'tax/rate_test.go',
    'j/src/main/java/p/Tax.java',
    'py/tests/conftest.py',
  ];
  expect(changes.map((file) => testsOf(impact(mixed, [file])))).toEqual([
    ['api_test.go', 'rate_test.go'],
    ['rate_test.go'],
    ['TaxTest.java'],
    ['test_a.py'],
  ]);
  expect(impact(mixed, ['j/src/main/java/p/Tax.java']).blind_spots).toEqual([
    { reason: 'unparsed_language', message: 'imports in scala files are not read' },
  ]);
});

test('no change says so', () => {
  expect(textOf(describeImpact(impact(shop, [])))).toBe('\nnothing has changed');
});

test('a file whose imports are not read reaches the projects that use its own, tested or not', async () => {
  const using = (name) =>
    `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup><ProjectReference Include="../${name}/${name}.csproj"/></ItemGroup></Project>`;
  const solution = await know({
    'Core/Core.csproj': '<Project Sdk="Microsoft.NET.Sdk"/>',
    'Core/Item.cs': 'class Item {}\n',
    'Apart/Apart.csproj': '<Project Sdk="Microsoft.NET.Sdk"/>',
    'Data/Data.csproj': using('Core'),
    'Web/Web.csproj': using('Data'),
  });
  expect(impact(solution, ['Core/Item.cs']).projects).toEqual(['Core', 'Data', 'Web']);
});

test.each(['web/page.razor', 'web/appsettings.json', 'web/Web.csproj'])(
  'a change to %s, which is not parsed, can break an end-to-end test elsewhere',
  async (file) => {
    const known = await know({
      'package.json': '{"devDependencies":{"@playwright/test":"1"}}',
      'playwright.config.ts': "export default { testDir: './e2e' };",
      'e2e/cart.spec.ts': "import { test } from '@playwright/test';",
      'web/Web.csproj': '<Project Sdk="Microsoft.NET.Sdk.Web" />',
      'web/page.razor': '<h1>Bag</h1>',
      'web/appsettings.json': '{}',
    });
    expect(testsOf(impact(known, [file]))).toEqual(['cart.spec.ts']);
  },
);
