import { findPackages, findProjects, inMemory } from '../src';
import { packageLinker } from '../src/link';

/** A function from a file and what it imports to the packages, or else the namesakes in brackets. */
async function linkerOf(ecosystem, files) {
  const source = inMemory(files);
  const projects = (await findProjects(source)).projects.map((one) => ({
    ...one,
    depends_on: one.dependsOn,
  }));
  const link = packageLinker(ecosystem, { projects, ...(await findPackages(source)) });
  return (file: string, specifier: string, root = specifier) => {
    const { packages, namesakes } = link({ file, specifier, package: root });
    const label = ({ name, version }) => `${name}@${version}`;
    return [...packages.map(label), ...namesakes.map((row) => `(${label(row)})`)].join(' ');
  };
}

const WORKSPACE = {
  'package.json': JSON.stringify({ workspaces: ['libs/*'], devDependencies: { a: '1' } }),
  'libs/x/package.json': JSON.stringify({ name: 'x', dependencies: { a: '2', b: '1' } }),
  'libs/y/package.json': JSON.stringify({ name: 'y', dependencies: { c: 'npm:a@3' } }),
  'package-lock.json': JSON.stringify({
    lockfileVersion: 3,
    packages: {
      '': {},
      'libs/x': {},
      'libs/y': {},
      'node_modules/a': { version: '1.0.0' },
      'node_modules/b': { version: '1.0.0', dependencies: { c: '5' } },
      'node_modules/c': { version: '5.0.0' },
      'libs/x/node_modules/a': { version: '2.0.0' },
      'libs/y/node_modules/c': { name: 'a', version: '3.0.0' },
    },
  }),
};

test.each([
  ['its own copy', 'libs/x/i.js', 'a', 'a@2.0.0'],
  ["the root's, not one that it has under an alias", 'libs/y/i.js', 'a', 'a@1.0.0'],
  ['what an alias stands for', 'libs/y/i.js', 'c', 'a@3.0.0'],
  ['what a dependency brings', 'libs/x/i.js', 'c', 'c@5.0.0'],
  ['what is hoisted', 'i.js', 'b', 'b@1.0.0'],
  ['nothing that no one has', 'i.js', 'fs', ''],
])('a member of a workspace gets %s', async (_what, file, name, expected) => {
  expect((await linkerOf('npm', WORKSPACE))(file, name)).toBe(expected);
});

test('a Python project gets its own pin, and else what is installed above it', async () => {
  const link = await linkerOf('pypi', {
    'requirements.txt': 'zq==3.1\nPyYAML==6\n',
    'demo/requirements.txt': 'zq==2.3\n',
  });
  expect([link('src/a.py', 'zq.http'), link('demo/a.py', 'zq'), link('demo/a.py', 'yaml')]).toEqual(
    ['zq@3.1', 'zq@2.3', 'pyyaml@6'],
  );
});

test("a Go module does not get another's requirements, which are only namesakes", async () => {
  const link = await linkerOf('golang', {
    'go.mod': 'module example.test/a\nrequire example.test/log v1.0.0\n',
    'b/go.mod': 'module example.test/b\n',
  });
  expect([link('a.go', 'example.test/log/x'), link('b/b.go', 'example.test/log/x')]).toEqual([
    'example.test/log@v1.0.0',
    '(example.test/log@v1.0.0)',
  ]);
});

test("a project does not get another's test dependencies", async () => {
  const link = await linkerOf('maven', {
    'settings.gradle': "include 'app', 'core'",
    'core/build.gradle': "dependencies { testImplementation 'test.acme:a:1' }",
    'app/build.gradle': "dependencies { api project(':core') }",
  });
  expect(link('app/A.java', 'test.acme.A')).toBe('(test.acme:a@1)');
});

test('a Java import goes by the longest known prefix, through the projects that are depended on', async () => {
  const link = await linkerOf('maven', {
    'settings.gradle': "include 'app', 'core'",
    'core/build.gradle':
      "dependencies { api 'com.google.guava:guava:33'; api 'test.acme:a:1', 'test.acme:b:1' }",
    'app/build.gradle':
      "dependencies { api project(':core'); testImplementation 'com.google.truth:truth:1' }",
  });
  const names = ['com.google.common.base.Joiner', 'com.google.common.truth.Truth', 'test.acme.A'];
  expect(names.map((name) => link('app/A.java', name))).toEqual([
    'com.google.guava:guava@33',
    'com.google.truth:truth@1',
    'test.acme:a@1 test.acme:b@1',
  ]);
});

test('main code does not import an artifact for tests', async () => {
  const dependency = (name, scope) =>
    `<dependency><groupId>org.shop</groupId><artifactId>${name}</artifactId><version>1</version><scope>${scope}</scope></dependency>`;
  const link = await linkerOf('maven', {
    'pom.xml': `<project><dependencies>${dependency('core', 'compile')}${dependency('mocks', 'test')}${dependency('fakes', 'test').replace('shop', 'fake')}</dependencies></project>`,
  });
  expect(link('src/main/java/A.java', 'org.shop.Cart')).toBe('org.shop:core@1');
  expect(link('src/main/java/A.java', 'org.fake.Cart')).toBe('');
  expect(link('src/test/java/A.java', 'org.shop.Cart')).toBe('org.shop:core@1 org.shop:mocks@1');
});
