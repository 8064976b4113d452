import { describeWhy, impact, why } from '../src';
import { know, textOf } from './shop';

const filesOf = (rows) => rows.map(({ file }) => file);
let mixed;
beforeAll(async () => {
  mixed = await know({
    'requirements.txt': 'zq==3.1.8\n',
    'app.py': 'import zq\n',
    'tool/requirements.txt': 'zq==2.3.3\n',
    'tool/run.py': 'import zq\n',
    'a/go.mod': 'module example.test/a\nrequire example.test/log v1.0.0\n',
    'a/a.go': 'package a\nimport "example.test/log"\n',
    'b/go.mod': 'module example.test/b\n',
    'b/b.go': 'package b\nimport "example.test/log"\n',
    'settings.gradle': "include 'core'",
    'gradle/libs.versions.toml': '[libraries]\nguava = "com.google.guava:guava:33.0"\n',
    'core/build.gradle': 'dependencies { implementation libs.guava }',
    'core/src/main/java/A.java': 'import com.google.common.base.Joiner;\nclass A {}\n',
    'core/src/test/java/ATest.java': 'class ATest {\n@Test void a() {}\n}\n',
  });
});

test.each([
  ['zq@<3.0.3', ['tool/run.py']],
  ['zq@>=3', ['app.py']],
  ['zq', ['app.py', 'tool/run.py']],
  ['guava', ['core/src/main/java/A.java']],
])('why %s lists only the files whose project gets it', (query, files) => {
  expect(filesOf(why(mixed, query).importers)).toEqual(files);
});

test('an importer whose project does not declare the package is listed apart', () => {
  const answer = why(mixed, 'example.test/log');
  expect([answer.importers, answer.undeclared_importers].map(filesOf)).toEqual([
    ['a/a.go'],
    ['b/b.go'],
  ]);
  expect(textOf(describeWhy(answer))).toContain('gives the version\nb/b.go:2');
});

test('a change to a catalog reaches the importers of its packages, and their tests', () => {
  const { reached, tests } = impact(mixed, ['gradle/libs.versions.toml']);
  expect(reached).toContain('core/src/main/java/A.java');
  expect(tests.flatMap(({ files }) => files)).toEqual(['core/src/test/java/ATest.java']);
});

test("a change to one project's pins reaches no other's importers", () => {
  expect(impact(mixed, ['tool/requirements.txt']).reached).toEqual(['tool/run.py']);
});
