import { fixturesIn } from '@codegenie/testing';
import { findPackages, findProjects, inMemory } from '../src';

const FIXTURES = new Map(fixturesIn('dependencies').map(({ name, files }) => [name, files]));
const git = (url: string, revision: unknown = expect.stringMatching(/^[\da-f]{40}$/)) => ({
  source: { kind: 'git', url, revision },
});
const registry = (url: string) => ({ source: { kind: 'registry', url } });
const digests = (...algorithms: string[]) => ({
  digests: algorithms.map((one) => expect.stringMatching(`^${one}:`)),
});

test.each([
  ['elixir-umbrella', 'pkg:hex/acme/zq_money@2.1.0', digests('sha256')],
  ['elixir-umbrella', 'pkg:hex/zq_icons', git('https://github.com/example/icons.git')],
  ['dart-workspace', 'pkg:pub/zq_pay@2.3.0', registry('https://pub.example.test')],
  ['dart-workspace', 'pkg:pub/zq_icons@0.4.0', git('https://example.test/icons.git')],
  ['dart-workspace', 'pkg:pub/test@1.25.8', digests('sha256')],
  [
    'swift-requirements',
    'pkg:swift/github.com/vapor/vapor@4.99.3',
    git('https://github.com/vapor/vapor.git'),
  ],
  ['cocoapods-subspecs', 'pkg:cocoapods/ZqEdge@0.9.0', git('https://example.test/edge.git')],
  ['cocoapods-subspecs', 'pkg:cocoapods/ZqZip@1.1', registry('https://example.test/specs.git')],
  ['cocoapods-subspecs', 'pkg:cocoapods/Quick@7.0.0', digests('sha1')],
  [
    'cpp-cmake-and-meson',
    'pkg:generic/zq_log@1.14.1',
    git('https://example.test/log.git', 'v1.14.1'),
  ],
  ['conan-both-lock-versions', 'pkg:conan/zq-ssl@1.1.1w', digests('md5')],
  ['bazel-overrides', 'pkg:bazel/zq_edge', git('https://example.test/edge.git')],
  ['bazel-overrides', 'pkg:bazel/zq_rules@0.50.1', digests('sha256')],
  ['conda-with-pip', 'pkg:conda/python@3.12.4', digests('sha256', 'sha256')],
  ['python-pylock', 'pkg:pypi/zq-edge', git('https://example.test/edge.git')],
  ['python-pylock', 'pkg:pypi/zq-web@2.1.0', digests('sha256')],
  ['javascript-deno-workspace', 'pkg:npm/zq-linux@1.0.0', { install_script: true }],
])('in %s, %s has its origin and no other', async (fixture, purl, origin) => {
  const { packages } = await findPackages(inMemory(FIXTURES.get(fixture)));
  const { source, digests: found, install_script } = packages.find((row) => row.purl === purl);
  expect({ source, digests: found, install_script }).toEqual(origin);
});

test.each([
  ['mix.exs', 'defmodule A do\ndef project, do: Shared.project(:a)\nend'],
  [
    'mix.exs',
    'defmodule A do\ndef project, do: [deps: deps()]\ndefp deps, do: deps() ++ more()\nend',
  ],
  ['Package.swift', 'let package = Package(name: "a", dependencies: shared)'],
  [
    'Package.swift',
    'let package = Package(targets: [.binaryTarget(url: "https://example.test/a.zip")])',
  ],
  ['Podfile', 'use_react_native!'],
  ['Podfile', 'PODS.each { |name| pod name }'],
  ['CMakeLists.txt', 'project(a)\nFetchContent_Declare(${name} URL ${url})'],
  ['conanfile.py', 'class A:\n  requires = load("list")'],
  ['MODULE.bazel', 'include("//:deps.MODULE.bazel")'],
  ['build.sbt', 'libraryDependencies += guice'],
  ['build.sbt', 'libraryDependencies ++= Plugin.modules("1.0")'],
  ['environment.yml', 'dependencies:\n  - pip:\n    - -r pinned.txt'],
])('%s that computes its dependencies does not pass for one without: %j', async (file, text) => {
  const { packages, warnings } = await findPackages(inMemory({ [file]: text }));
  expect([packages, warnings]).toMatchObject([[], [{ code: 'COMPUTED_DEPENDENCIES', file }]]);
});

test.each([
  ['Package.resolved', '{"version":4,"pins":[]}', 'UNKNOWN_VERSION'],
  ['conan.lock', '{"version":"0.6"}', 'UNKNOWN_VERSION'],
  ['MODULE.bazel.lock', '{"lockFileVersion":3,"moduleDepGraph":{}}', 'UNKNOWN_VERSION'],
  ['conda-lock.yml', 'version: 2\npackage: []', 'UNKNOWN_VERSION'],
  ['pylock.toml', 'lock-version = "2.0"', 'UNKNOWN_VERSION'],
  ['deno.lock', '{"version":"6"}', 'UNKNOWN_VERSION'],
  ['mix.lock', '%{"a": {:hex, :a}}', 'BAD_SHAPE'],
  ['pubspec.lock', 'packages:\n  a:\n    source: hosted', 'BAD_SHAPE'],
  ['Podfile.lock', 'PODS:\n  - A (1.0)', 'BAD_SHAPE'],
])('%s of %j gives %s', async (file, text, code) => {
  const { lockfiles, warnings } = await findPackages(inMemory({ [file]: text }));
  expect([lockfiles, warnings]).toMatchObject([[], [{ code, file }]]);
});

test('sbt gives a list the version and configuration that are mapped over it', async () => {
  const script =
    'val v = "0.9"\nlibraryDependencies ++= Seq("g" % "a").map(_ % "1.0") ++ Seq("g" % "b").map(_ % v % Test)';
  const { packages, warnings } = await findPackages(inMemory({ 'build.sbt': script }));
  expect(packages.map(({ purl, scope }) => `${purl} ${scope}`)).toEqual([
    'pkg:maven/g/a@1.0 runtime',
    'pkg:maven/g/b@0.9 dev',
  ]);
  expect(warnings).toEqual([]);
});

test("another tool's file of the same name is no project, and no problem", async () => {
  const files = inMemory({
    '.github/workflows/conda-lock.yml': 'on: push\njobs: {}',
    'Sources/Kit/Package.swift': 'struct Package {}',
    'project/Model.scala': 'object Model',
  });
  expect(await findProjects(files)).toEqual({ projects: [], warnings: [] });
  expect(await findPackages(files)).toEqual({ packages: [], lockfiles: [], warnings: [] });
});

test('an add-on is loaded only where its files are', async () => {
  for (const name of ['jvm/sbt/read', 'javascript/deno/read', 'python/pylock', 'conda/pip'])
    jest.doMock(`../src/${name}`, () => {
      throw new Error(`${name} was loaded`);
    });
  await jest.isolateModulesAsync(async () => {
    const fresh = await import('../src');
    const usual = {
      'build.gradle': '',
      'package.json': '{"name":"a"}',
      'requirements.txt': 'a==1',
    };
    expect((await fresh.findPackages(inMemory(usual))).packages).toHaveLength(1);
    await expect(fresh.findPackages(inMemory({ 'build.sbt': '' }))).rejects.toThrow('was loaded');
  });
});
