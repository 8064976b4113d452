import { findProjects, inMemory } from '../src';

const projectsOf = async (files) => (await findProjects(inMemory(files))).projects;
const foundationsOf = async (files) =>
  (await projectsOf(files)).flatMap(({ buildsOn = [] }) =>
    buildsOn.map(({ name, version, file, line }) => `${name}@${version} ${file}:${line}`),
  );

test('a POM builds on its outside parent and BOMs, and its modules on neither', async () => {
  const named = (name, version) =>
    `<groupId>g</groupId><artifactId>${name}</artifactId><version>${version}</version>`;
  const bom = (name, version) =>
    `<dependency>${named(name, version)}<type>pom</type><scope>import</scope></dependency>`;
  expect(
    await foundationsOf({
      'pom.xml': `<project>${named('all', 1)}<modules><module>a</module></modules>
<parent>${named('starter', '4.0.1')}</parent>
<properties><cloud>2025.1</cloud></properties>
<dependencyManagement><dependencies>${bom('cloud', '${cloud}')}${bom('a', 1)}</dependencies></dependencyManagement>
</project>`,
      'a/pom.xml': `<project><parent>${named('all', 1)}</parent><artifactId>a</artifactId></project>`,
    }),
  ).toEqual(['g:starter@4.0.1 pom.xml:2', 'g:cloud@2025.1 pom.xml:3']);
});

test.each([
  ["plugins { id 'a.b' version '1.2' }", 'a.b@1.2'],
  ['plugins { id("a.b") version "1.2" apply false }', 'a.b@1.2'],
  ['plugins { id("a.b").version("1.2") }', 'a.b@1.2'],
  ['plugins { kotlin("jvm") version "2.1.0" }', 'org.jetbrains.kotlin.jvm@2.1.0'],
  ['plugins { id "a.b" version "$own" }', 'a.b@3'],
  ['plugins { alias(libs.plugins.shop.boot) }', 'shop.boot@4.1'],
  ['plugins { alias(libs.plugins.short) }', 'shop.short@5'],
  ['dependencyManagement { imports { mavenBom "g:bom:$own" } }', 'g:bom@3'],
  ["plugins { id 'java'; alias(libs.plugins.bare) }", undefined],
])('a Gradle build with %s', async (script, expected) => {
  const found = await foundationsOf({
    'settings.gradle': '',
    'build.gradle': script,
    'gradle.properties': 'own=3\n',
    'gradle/libs.versions.toml': `[versions]\nboot = "4.1"\n[plugins]
shop-boot = { id = "shop.boot", version.ref = "boot" }
short = "shop.short:5"
bare = { id = "shop.bare" }`,
  });
  expect(found).toEqual(expected ? [`${expected} build.gradle:1`] : []);
});

const DOTNET = {
  'global.json': '{\n"msbuild-sdks": { "MSTest.Sdk": "4.0.2" } }',
  'Shop.slnx': '<Solution><Project Path="tests/Tests.csproj" /></Solution>',
  'host/Host.csproj':
    '<Project Sdk="Microsoft.NET.Sdk;Host.Sdk/13.1.0">\n<Sdk Name="Other.Sdk" Version="2.0" /></Project>',
  'tests/Tests.csproj': '<Project Sdk="MSTest.Sdk" />',
};

test('an MSBuild project builds on the SDKs that have a version', async () => {
  expect(await foundationsOf(DOTNET)).toEqual([
    'Host.Sdk@13.1.0 host/Host.csproj:1',
    'Other.Sdk@2.0 host/Host.csproj:2',
    'MSTest.Sdk@4.0.2 global.json:2',
  ]);
});

test("on Microsoft's Testing Platform, an option says what is tested", async () => {
  const projects = await projectsOf({
    ...DOTNET,
    'global.json': '{ "test": { "runner": "Microsoft.Testing.Platform" } }',
  });
  expect(projects.flatMap((one) => one.conventionalCommands.test ?? [])).toEqual([
    'dotnet test --solution Shop.slnx',
    'dotnet test --project Tests.csproj',
  ]);
});
