import { findProjects, findTests, inMemory } from '../src';

async function claimsIn(tree: Record<string, string>) {
  const files = inMemory(tree);
  const { projects } = await findProjects(files);
  const { claims } = await findTests({
    files,
    projects: projects.map((project) => ({
      ...project,
      package_manager: project.packageManager,
      role: 'main',
      commands: { test: null, ...project.conventionalCommands, ...project.commands },
    })),
    frameworks: [],
    loadRegexEngine: async () => () => undefined,
  });
  return claims.map(
    ({ file, framework, kind, command }) => `${file} ${framework} ${kind} ${command}`,
  );
}

test.each([
  {
    when: "Django's manage.py is below the requirements",
    tree: {
      'requirements.txt': 'django',
      'site/manage.py': '',
      'site/polls/tests.py': 'from django.test import TestCase\nclass PollTests(TestCase): pass',
    },
    claims: ['site/polls/tests.py unittest unit python manage.py test'],
  },
  {
    when: "only Symfony's bridge brings PHPUnit",
    tree: {
      'composer.json': '{ "require-dev": { "symfony/phpunit-bridge": "^7" } }',
      'tests/ATest.php': '<?php class ATest {}',
    },
    claims: ['tests/ATest.php phpunit unit vendor/bin/simple-phpunit'],
  },
  {
    when: 'a property turns Failsafe off',
    tree: {
      'pom.xml':
        '<project><artifactId>a</artifactId><properties><skipITs>true</skipITs></properties></project>',
      'src/test/java/PayIT.java': 'class PayIT { @Test void a() {} }',
    },
    claims: ['src/test/java/PayIT.java junit integration mvn -DskipITs=false verify'],
  },
  {
    when: 'ExUnit runs only what is in test/',
    tree: {
      'mix.exs': 'defmodule A do\ndef project, do: [app: :a]\nend',
      'test/a_test.exs': '',
      'priv/b_test.exs': '',
    },
    claims: ['test/a_test.exs exunit unit mix test'],
  },
  {
    when: 'a Dart package has no Flutter',
    tree: { 'pubspec.yaml': 'name: a', 'test/a_test.dart': '', 'lib/b_test.dart': '' },
    claims: ['test/a_test.dart dart_test unit dart test'],
  },
  {
    when: 'a Swift helper is named like a test',
    tree: {
      'Package.swift': 'let package = Package(targets: [.testTarget(name: "ATests")])',
      'Tests/ATests/A.swift': 'import XCTest\nfunc testA() {}',
      'Tests/ATests/Helper.swift': 'func testing() {}',
    },
    claims: ['Tests/ATests/A.swift xctest unit swift test'],
  },
  {
    when: 'a CMake member is tested from its root',
    tree: {
      'CMakeLists.txt': 'project(a)\nenable_testing()\nadd_subdirectory(kit)',
      'kit/CMakeLists.txt': 'project(kit)',
      'kit/kit_test.cc': 'TEST(Kit, Works) {}',
      'tests/tools/convert.cc': 'int main() {}',
    },
    claims: ['kit/kit_test.cc googletest unit ctest --test-dir build'],
  },
  {
    when: 'sbt has integration tests',
    tree: {
      'build.sbt': 'name := "a"',
      'src/it/scala/PaySpec.scala': 'import org.scalatest._\nclass PaySpec',
    },
    claims: ['src/it/scala/PaySpec.scala scalatest integration sbt IntegrationTest/test'],
  },
  {
    when: 'Deno and Node share a folder',
    tree: {
      'deno.json': '{"tasks":{"test":"deno test -A"}}',
      'package.json': '{"name":"a","scripts":{"test":"node --test"}}',
      'a.test.js': "Deno.test('a', () => {});",
      'b.test.js': "import test from 'node:test';\ntest('b', () => {});",
    },
    claims: ['a.test.js deno unit deno task test', 'b.test.js node:test unit npm test'],
  },
])('finds the tests when $when', async ({ tree, claims }) => {
  expect(await claimsIn(tree)).toEqual(claims);
});
