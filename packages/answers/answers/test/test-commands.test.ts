import { makeFolder } from '@codegenie/testing';
import { impact, NEEDS } from '../src';
import { ANSWERS } from '../src/catalog';
import { openRepository } from '../src/repository';
import { know, textOf } from './shop';

const npm = (test: string, framework: string) => ({
  'package.json': JSON.stringify({ scripts: { test }, devDependencies: { [framework]: '1' } }),
});
const JS = "test('a', () => {});";
const JAVA = (name: string) => `class ${name} { @Test void a() {} }\nclass Helper {}`;
const GO = (tags = '') => `${tags && `//go:build ${tags}\n\n`}package a\n`;

async function answerFor(project: Record<string, string>, tests: Record<string, string>) {
  const repository = openRepository(makeFolder({ ...project, ...tests }), {
    out: makeFolder(),
    home: makeFolder(),
  });
  return ANSWERS.impact.ask(repository, { files: Object.keys(tests) });
}

test.each([
  [
    npm('tsc && vitest --coverage', 'vitest'),
    { 'a b.test.js': JS },
    ["npx vitest run 'a b.test.js'"],
  ],
  [
    npm('cross-env MODE="a b" jest --ci', 'jest'),
    { '-a.test.js': JS },
    ["MODE='a b' npx jest --ci --runTestsByPath ./-a.test.js"],
  ],
  [
    npm('nyc mocha --require ./env.js test/', 'mocha'),
    { 'test/a.js': JS },
    ['npx mocha --require ./env.js test/a.js'],
  ],
  [
    npm('node --import tsx --test', 'tsx'),
    { 'a.test.js': `import 'node:test';\n${JS}` },
    ['node --import tsx --test a.test.js'],
  ],
  [npm('jest $FLAGS', 'jest'), { 'a.test.js': JS }, ['npm test']],
  [
    npm('playwright test', '@playwright/test'),
    { '[id].spec.js': JS },
    ["npx playwright test '\\[id\\].spec.js'"],
  ],
  [
    npm('vitest run', 'vitest'),
    { 'a.test.ts': "Deno.test('a', () => {});" },
    ['deno test a.test.ts'],
  ],
  [
    { 'm/go.mod': 'module m\n' },
    {
      'm/a/a_test.go': GO('linux && !race'),
      'm/b/b_test.go': GO('slow && (db || mock)'),
      'm/c/c_test.go': GO('!short || x'),
      'm/d_test.go': GO('acceptance'),
    },
    [
      '(cd m && go test -tags acceptance .)',
      '(cd m && go test -tags slow,db ./b)',
      '(cd m && go test ./a ./c)',
    ],
  ],
  [
    { 'pytest.ini': '[pytest]' },
    { 'tests/test_a.py': '', 'tests/test_b.py': '' },
    ['pytest tests/test_a.py tests/test_b.py'],
  ],
  [
    { 'requirements.txt': '' },
    { 'tests/test_a.py': 'import unittest\ndef test_a(): ...' },
    ['python -m unittest discover -s tests -p test_a.py'],
  ],
  [
    { 'requirements.txt': '', 'manage.py': '' },
    { 'shop/tests.py': 'import unittest\ndef test_a(): ...' },
    ['python manage.py test shop.tests'],
  ],
  [
    { 'pom.xml': '<project><artifactId>a</artifactId></project>' },
    { 'src/test/java/ATest.java': JAVA('ATest'), 'src/test/java/BookIT.java': JAVA('BookIT') },
    [
      expect.stringMatching(/^mvn test -Dtest=ATest -D/),
      expect.stringMatching(/^mvn verify -Dit.test=BookIT -Dtest=none /),
    ],
  ],
  [
    { 'build.gradle': '' },
    { 'src/test/kotlin/All.kt': 'class ATest { @Test fun a() {} }\nclass BTest { }\n' },
    ['gradle test --tests ATest --tests BTest'],
  ],
  [
    { 'build.gradle': '', 'src/main/AndroidManifest.xml': '' },
    { 'src/test/java/ATest.java': JAVA('ATest') },
    ['gradle test'],
  ],
  [
    { 'Cargo.toml': '[package]\nname = "app"\n' },
    { 'src/lib.rs': '#[test]\nfn a() {}' },
    ['cargo test -p app'],
  ],
  [{ Gemfile: "gem 'rspec'" }, { 'spec/a_spec.rb': '' }, ['bundle exec rspec spec/a_spec.rb']],
  [
    { Gemfile: '', Rakefile: '' },
    { 'test/a_test.rb': '', 'test/b_test.rb': '' },
    ["bundle exec rake test 'TEST={test/a_test.rb,test/b_test.rb}'"],
  ],
  [
    { 'composer.json': '{}' },
    { 'tests/ATest.php': '<?php', 'tests/BTest.php': '<?php' },
    ["vendor/bin/phpunit --filter 'ATest|BTest'"],
  ],
  [
    { 'composer.json': '{ "require-dev": { "symfony/phpunit-bridge": "^7" } }' },
    { 'tests/ATest.php': '<?php class ATest {}' },
    ['vendor/bin/simple-phpunit tests/ATest.php'],
  ],
  [
    { 'requirements.txt': 'pytest', 'app/__init__.py': '' },
    { 'tests/test_a.py': 'from app import a', 'tests/test_b.py': 'import os' },
    ['python -m pytest tests/test_a.py tests/test_b.py'],
  ],
  [
    { 'requirements.txt': 'pytest', 'app/__init__.py': '', 'tests/__init__.py': '' },
    { 'tests/test_a.py': 'from app import a' },
    ['pytest tests/test_a.py'],
  ],
  [
    {
      'pyproject.toml':
        '[project]\nname = "a"\n[tool.hatch.envs.default]\ndependencies = ["pytest"]',
    },
    { 'tests/test_a.py': '' },
    ['hatch run pytest tests/test_a.py'],
  ],
  [
    {
      'package.json': '{ "workspaces": ["web"], "devDependencies": { "vitest": "3" } }',
      'web/package.json': '{ "name": "web" }',
      'web/vite.config.ts': "export default { test: { environment: 'jsdom' } };",
    },
    { 'web/a.test.js': JS },
    ['(cd web && npx vitest run a.test.js)'],
  ],
  [
    {
      'package.json': '{ "devDependencies": { "vitest": "4" } }',
      'apps/web/vite.config.ts': 'export default { test: { globals: true } };',
    },
    { 'apps/web/a.test.js': JS, 'shared/b.test.js': JS },
    ['npx vitest run --root apps/web apps/web/a.test.js', 'npx vitest run shared/b.test.js'],
  ],
  [
    { 'requirements.txt': 'django', 'site/manage.py': '' },
    { 'site/polls/tests.py': 'from django.test import TestCase\nclass PollTests(TestCase): pass' },
    ['(cd site && python manage.py test polls.tests)'],
  ],
  [
    {
      'a.csproj':
        '<Project Sdk="Microsoft.NET.Sdk"><ItemGroup><PackageReference Include="TUnit" Version="1.0.0" /></ItemGroup></Project>',
    },
    { 'ATests.cs': 'public class ATests {\n  [Test]\n  public void A() {}\n}' },
    ['dotnet test a.csproj'],
  ],
  [
    { 'T.csproj': '<Project Sdk="Microsoft.NET.Sdk"/>' },
    { 'ATests.cs': 'class ATests {\n[Fact]\nvoid A() {} }' },
    ["dotnet test --filter 'FullyQualifiedName~ATests'"],
  ],
])('in %j, the commands for %j', async (project, tests, expected) => {
  const described = await ANSWERS.impact.describe(await answerFor(project, tests), {
    format: 'commands',
  });
  expect(textOf(described).trim().split('\n').sort()).toEqual(expected);
});

test('a test with no known command is named beside the commands', async () => {
  const answer = await answerFor({}, { 'a_test.go': GO() });
  expect(await ANSWERS.impact.notesOn(answer)).toContain('No command is known for a_test.go.');
});

test.each([
  [NEEDS.impact, 'cargo test --features sqlite'],
  [['build_system', 'code_map', 'dependencies', 'ownership', 'test_inventory'], 'cargo test'],
])('with only the facts of %j, a crate is tested by %s', async (probes, command) => {
  const { files, outputs } = await know({
    'Cargo.toml': '[package]\nname = "tea"\n',
    'tests/a.rs': '#[test]\nfn a() {}\n',
    '.github/workflows/ci.yml':
      'on: push\njobs:\n  a:\n    steps:\n      - run: cargo test --features sqlite\n',
  });
  const given = Object.fromEntries(probes.map((probe) => [probe, outputs[probe]]));
  expect(impact({ files, outputs: given }, ['tests/a.rs']).commands).toMatchObject([
    { command: `${command} -p tea` },
  ]);
});
