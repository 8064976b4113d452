import { describeRepository } from './describe';

const brief = (rows) => rows.map((row) => row.split(' ').slice(0, 2).join(' '));
const packagesOf = async (script, files = {}) =>
  brief((await describeRepository({ 'build.gradle': script, ...files })).packages);

test.each([
  [`api 'g:a:1:tests@jar'`, 'g:a@1 runtime'],
  [`api 'g:a:1@aar'`, 'g:a@1 runtime'],
  [`api 'g:a:1!!'`, 'g:a@1 runtime'],
  [`api 'g:a:[1.0]'`, 'g:a@1.0 runtime'],
  [`api 'g:a:[1,2)'`, 'g:a@? runtime'],
  [`api 'g:a:latest.release'`, 'g:a@? runtime'],
  [`api "g:a:$unknown"`, 'g:a@? runtime'],
  [`api "g:a:\${pick("}")}"`, 'g:a@? runtime'],
  [`api(group = "g", name = "a", version = "1")`, 'g:a@1 runtime'],
  [`api group: 'g',\n name: 'a'`, 'g:a@? runtime'],
  [`api("g", "a", "1")`, 'g:a@1 runtime'],
  [`api(['g:a:1'])`, 'g:a@1 runtime'],
  [`api('g:a') { version { strictly '2' } }`, 'g:a@2 runtime'],
  [`api('g:a:1') { exclude group: 'g', name: 'b'; because 'g:c:1' }`, 'g:a@1 runtime'],
  [`api deps['g:a']`, 'g:a@? runtime'],
  [`"testImplementation"("g:a:1")`, 'g:a@1 dev'],
  [`add("kapt", "g:a:1")`, 'g:a@1 dev'],
  [`debugImplementation 'g:a:1'`, 'g:a@1 dev'],
  [`shade 'g:a:1'`, 'g:a@1 runtime'],
  [`latestImplementation 'g:a:1'`, 'g:a@1 runtime'],
  [`compileOnly enforcedPlatform('g:a:1')`, 'g:a@1 runtime'],
  [`if (x) api 'g:a:1'`, 'g:a@1 runtime'],
  [`if (x) { api files('a.jar') } else { api 'g:a:1' }`, 'g:a@1 runtime'],
  [`api(kotlin("reflect", "2.0"))`, 'org.jetbrains.kotlin:kotlin-reflect@2.0 runtime'],
])('reads %s', async (line, row) => {
  expect(await packagesOf(`dependencies {\n${line}\n}`)).toEqual([row]);
});

test.each([
  [`configurations.all { resolutionStrategy.force 'g:b:3', 'g:a:1' }`, '1'],
  [`configurations.configureEach { resolutionStrategy { force("g:a:1") } }`, '1'],
  [`allprojects { configurations { all { resolutionStrategy.force 'g:a:1' } } }`, '1'],
  [`configurations.testRuntimeClasspath { resolutionStrategy.force 'g:a:1' }`, '2'],
  [`buildscript { configurations.all { resolutionStrategy.force 'g:a:1' } }`, '2'],
])('a declared version 2 under %s is %s', async (rule, version) => {
  const script = `dependencies { api 'g:a:2' }\n${rule}`;
  expect(await packagesOf(script)).toEqual([`g:a@${version} runtime`]);
});

test.each([
  `/* dependencies { api 'g:a:1' } */`,
  `def s = """\ndependencies { api 'g:a:1' }\n"""`,
  `def s = $/ it's dependencies { api 'g:a:1' } /$`,
  `def p = ~/it's {/`,
  `dependencies { def unused = 'g:a:1' }`,
  `dependencies { constraints { api 'g:a:1' } }`,
  `dependencyManagement { dependencies { dependency 'g:a:1' } }`,
  `shadowJar { dependencies { include(dependency('g:a:1')) } }`,
  `dependencies { api "g:a_$scala:1" }`,
  '',
])('finds no package and no fault in %j', async (script) => {
  expect(await describeRepository({ 'build.gradle': script })).toMatchObject({
    packages: [],
    warnings: [],
  });
});

test.each([
  [`def v = '1'`, '"g:a:$v"', '1'],
  [`val v: String = "1"`, '"g:a:" + v', '1'],
  [`val v by extra("1")`, '"g:a:$v"', '1'],
  [`extra["v"] = "1"`, '"g:a:${property("v")}"', '1'],
  [`ext { set('v', '1') }`, '"g:a:${rootProject.ext.v}"', '1'],
  [`ext.vs = [:]\nvs += [a: '1']`, `"g:a:\${vs['a']}"`, '1'],
  [`val fromFile: String by project`, '"g:a:$fromFile"', '7'],
  [`val fromFile = findProperty("fromFile") as String`, '"g:a:$fromFile"', '7'],
  [`def v = '1'`, `'g:a:$v'`, '?'],
  [`def v = '1'\nif (x) { v = '2' }`, '"g:a:$v"', '?'],
  [`def v = '1'\nv += '-jre'`, '"g:a:$v"', '?'],
  [`def v = "$w"\ndef w = "$v"`, '"g:a:$v"', '?'],
  [`jacoco { v = '1' }`, '"g:a:$v"', '?'],
])('after %j, %s is version %s', async (before, notation, version) => {
  const found = await packagesOf(`${before}\ndependencies { api(${notation}) }`, {
    'gradle.properties': 'fromFile=7',
  });
  expect(found).toEqual([`g:a@${version} runtime`]);
});

test.each([
  ['dependencies {', 'BAD_SYNTAX build.gradle:1'],
  ['\ndef s = "open', 'BAD_SYNTAX build.gradle:2'],
  ['a(]', 'BAD_SYNTAX build.gradle:1'],
  ['{'.repeat(300), 'TOO_DEEP build.gradle:1'],
])('warns once of a broken script (%#)', async (script, warning) => {
  expect((await describeRepository({ 'build.gradle': script })).warnings).toEqual([warning]);
});

test('tells members of a build from scripts that stand alone', async () => {
  const { projects } = await describeRepository({
    'main/gradlew': '',
    'main/settings.gradle': `include 'a:b', 'named'\nincludeFlat 'flat'\nproject(':named').name = 'other'`,
    'main/build.gradle': `project(':a:b') { dependencies { api project(path: ':other') } }`,
    'main/a/build.gradle': '',
    'main/named/named.gradle': '',
    'main/buildSrc/build.gradle': '',
    'flat/build.gradle': '',
  });
  expect(projects.map(({ file, workspace, dependsOn }) => [file, workspace, dependsOn])).toEqual([
    ['flat/build.gradle', 'main', undefined],
    ['main/build.gradle', undefined, undefined],
    ['main/a/build.gradle', 'main', undefined],
    ['main/settings.gradle', 'main', ['main/named']],
    ['main/buildSrc/build.gradle', undefined, undefined],
    ['main/named/named.gradle', 'main', undefined],
  ]);
  expect(projects[0].conventionalCommands.build).toBe('../main/gradlew -p ../main :flat:build');
});

test('reads a catalog that the settings name', async () => {
  const found = await packagesOf('dependencies { api tools.a }', {
    'settings.gradle': `dependencyResolutionManagement { versionCatalogs { create("tools") { from(files("t.toml")) } } }`,
    't.toml': '[libraries]\na = "g:a:1"',
  });
  expect(found).toEqual(['g:a@1 runtime']);
});

describe('gradle.lockfile', () => {
  const LOCK = 'g:a:2.0=compileClasspath,runtimeClasspath\nempty=\n';
  const read = (line, lock = LOCK) =>
    describeRepository({ 'build.gradle': `dependencies { ${line} }`, 'gradle.lockfile': lock });

  test.each([
    [`api 'g:a:1.0'`, 'in sync'],
    [`api 'g:a:2.0.0-jre'`, 'in sync'],
    [`api 'g:a:10.0'`, 'out of sync'],
    [`api 'g:a:10.0'; api enforcedPlatform('g:a:2.0')`, 'in sync'],
    [`api 'g:new:1'`, 'out of sync'],
    [`if (x) { api 'g:new:1' }`, 'in sync'],
    [`testImplementation 'g:new:1'`, 'in sync'],
  ])('with %s is %s', async (line, state) => {
    expect((await read(line)).lockfiles).toEqual([`gradle.lockfile gradle-lock (1) ${state}`]);
  });

  test('leaves to the script what no locked configuration holds', async () => {
    expect(brief((await read(`testImplementation 'g:t:1'`)).packages)).toEqual([
      'g:a@2.0 runtime',
      'g:t@1 dev',
    ]);
  });

  test("keeps Spring Boot's development tools out of runtime", async () => {
    const lock =
      'g:a:1=productionRuntimeClasspath,runtimeClasspath\ng:b:1=runtimeClasspath\nempty=';
    expect(brief((await read('', lock)).packages)).toEqual(['g:a@1 runtime', 'g:b@1 dev']);
  });

  test.each(['', 'g:a:2.0=compileCl', '<<<<<<< ours\nempty='])(
    'falls back to the script from %j',
    async (lock) => {
      const { packages, warnings } = await read(`api 'g:a:1'`, lock);
      expect([brief(packages), warnings.length]).toEqual([['g:a@1 runtime'], 1]);
    },
  );
});

test.each([
  ["implementation 'g:a:3'", '3'],
  ["implementation 'g:a:1'", '2'],
  ["testImplementation 'g:a:3'", '2'],
])('with the constraint %s, version 2 becomes %s', async (constraint, version) => {
  const script = `dependencies {\n  implementation 'g:a:2'\n  constraints { ${constraint} }\n}`;
  const { packages } = await describeRepository({ 'build.gradle': script });
  expect(packages.map((one) => one.split(' ')[0])).toEqual([`g:a@${version}`]);
});

test('a constraint does not reach an annotation processor', async () => {
  const script = "dependencies {\n  annotationProcessor 'g:a:2'\n  constraints { api 'g:a:3' }\n}";
  const { packages } = await describeRepository({ 'build.gradle': script });
  expect(packages.map((one) => one.split(' ')[0])).toEqual(['g:a@2']);
});
