import fc from 'fast-check';
import { PackageURL } from 'packageurl-js';
import { readLock } from '../src/lock-rows';
import { purlOf } from '../src/purl';

/** `a>b,c?` is a package `a` that needs `b` and can do without `c`. */
function rowsOf(graph: string[], projects: Record<string, Record<string, string>>, stated = {}) {
  const names = graph.map((entry) => entry.split('>')[0]);
  const packages = graph.map((entry, index) => {
    const edges = entry.split('>')[1]?.split(',') ?? [];
    const to = (optional) =>
      edges
        .filter((edge) => edge.endsWith('?') === optional)
        .map((edge) => names.indexOf(edge.replace('?', '')));
    return {
      name: names[index],
      version: '1',
      line: index + 1,
      dependsOn: to(false),
      optionallyDependsOn: to(true),
      scope: stated[names[index]],
    };
  });
  const covered = Object.entries(projects).map(([path, declared]) => ({
    path,
    file: path,
    dependencies: Object.entries(declared).map(([name, scope]) => ({
      name,
      scope,
      range: null,
      version: null,
      file: path,
      line: 1,
    })),
  }));
  const find = ({ name }) => (names.includes(name) ? [names.indexOf(name)] : []);
  const reading = readLock(
    'npm',
    { file: 'main', format: 'x', packages, projects: covered, find },
    (file) => file,
  );
  return {
    ...reading,
    summary: reading.packages.map((row) => `${row.name} ${row.scope} ${row.role} ${row.direct}`),
  };
}

test('scope passes down the graph, through cycles, and the strongest wins', () => {
  const { summary } = rowsOf(
    ['app>lib,fast?', 'lib>app', 'fast>core', 'core', 'tool>lib,core,plug?', 'plug', 'stray'],
    { main: { app: 'runtime', tool: 'dev' } },
  );
  expect(summary).toEqual([
    'app runtime main true',
    'lib runtime main false',
    'fast optional main false',
    'core optional main false',
    'tool dev main true',
    'plug dev main false',
    'stray unknown main false',
  ]);
});

test('an example neither ships nor declares anything for the main code', () => {
  const { summary } = rowsOf(
    ['docs>ui', 'ui', 'toy>part', 'part'],
    { main: { docs: 'dev' }, example: { ui: 'runtime', toy: 'runtime' } },
    { ui: 'runtime' },
  );
  expect(summary).toEqual([
    'docs dev main true',
    'ui dev main false',
    'toy runtime example true',
    'part runtime example false',
  ]);
});

test('a lock without a manifest keeps its own word, and cannot be judged', () => {
  expect(rowsOf(['a'], {}, { a: 'dev' })).toMatchObject({
    summary: ['a dev main null'],
    lockfile: { in_sync: null },
  });
});

test('a lock that lacks a declaration is out of sync', () => {
  expect(rowsOf(['a'], { main: { a: 'dev', b: 'dev' } }).lockfile.in_sync).toBe(false);
});

test.each([
  ['npm', '@a/b', '1.0.0+x', 'pkg:npm/%40a/b@1.0.0%2Bx'],
  ['maven', 'a.b:C', null, 'pkg:maven/a.b/C'],
  ['golang', 'example.test/A/b', 'v1.0.0', 'pkg:golang/example.test/A/b@v1.0.0'],
  ['composer', 'A/B', 'dev-x/y', 'pkg:composer/a/b@dev-x%2Fy'],
  ['pypi', 'a-b', '1!2', 'pkg:pypi/a-b@1%212'],
])('the purl of %s %s', (ecosystem, name, version, purl) => {
  expect(purlOf(ecosystem, name, version)).toBe(purl);
});

test('the reference library reads back any name and version', () => {
  const word = fc
    .string({ unit: 'grapheme', minLength: 1 })
    .filter((text) => !text.includes('/') && text.trim() === text);
  const property = fc.property(word, word, (name, version) => {
    expect(PackageURL.fromString(purlOf('gem', name, version))).toMatchObject({ name, version });
  });
  fc.assert(property, { seed: 4 });
});
