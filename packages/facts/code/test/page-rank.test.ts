import fc from 'fast-check';
import { importerCounts } from '../src/map/import-graph';
import { pageRank } from '../src/map/page-rank';
import { mapped } from './mapped';

test('a cycle shares its rank evenly', () => {
  expect(pageRank({ links: [[1], [2], [3], [0]], folders: [] })).toEqual([0.25, 0.25, 0.25, 0.25]);
});

test('one link gives the ranks that solve the equations', () => {
  // a = 0.15/2 + 0.85 b/2 and a + b = 1, so a = 20/57.
  expect(pageRank({ links: [[1], []], folders: [] })).toEqual([0.3509, 0.6491]);
});

test("a link to a folder counts as one to each of its files but the importer's own", () => {
  const folders = [[0, 1, 2], [3], []];
  const nodes = fc.uniqueArray(fc.constantFrom(4, 5, 6, 7, 8), { maxLength: 4 });
  const property = fc.property(fc.array(nodes, { minLength: 6, maxLength: 6 }), (all) => {
    const links = all.map((some, file) => some.filter((node) => node !== file));
    const spelledOut = links.map((some, file) =>
      some.flatMap((node) => folders[node - 6] ?? node).filter((node) => node !== file),
    );
    const plain = { links: spelledOut, folders: [] };
    expect(importerCounts({ links, folders })).toEqual(importerCounts(plain));
    expect(pageRank({ links, folders })).toEqual(
      pageRank(plain).map((rank) => expect.closeTo(rank, 3)),
    );
  });
  fc.assert(property, { seed: 1 });
});

test('a file links once to each file here, never to itself, and a Go folder is its files', async () => {
  const { summary } = await mapped({
    'go.mod': 'module m',
    'a.go': 'package a\nimport ("m/p"; _ "m/p")',
    'p/x.go': 'package p',
    'p/x_test.go': 'package p',
    'p/y.go': 'package p',
    'z.ts': 'import "./z"; import "./z.css"; import("a" + b)',
    'z.css': '',
  });
  expect(summary.central_files).toMatchObject([
    { file: 'p/x.go', importers: 1 },
    { file: 'p/y.go', importers: 1 },
  ]);
});
