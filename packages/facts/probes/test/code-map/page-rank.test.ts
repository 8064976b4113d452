import { linksOf } from '../../src/code-map/import-graph';
import { pageRank } from '../../src/code-map/page-rank';

test('a cycle shares its rank evenly', () => {
  expect(pageRank([[1], [2], [3], [0]])).toEqual([0.25, 0.25, 0.25, 0.25]);
});

test('one link gives the ranks that solve the equations', () => {
  // a = 0.15/2 + 0.85 b/2 and a + b = 1, so a = 20/57.
  expect(pageRank([[1], []])).toEqual([0.3509, 0.6491]);
});

test('a file links once to each file here, never to itself, and a Go folder is its files', () => {
  const paths = ['a.go', 'p/x.go', 'p/x_test.go', 'p/y.go', 'z.ts'];
  const imports = [
    ['a.go', 'p'],
    ['a.go', 'p'],
    ['z.ts', 'z.ts'],
    ['z.ts', 'z.css'],
    ['z.ts', null],
  ].map(([file, target]) => ({ file, target }));
  expect(linksOf(paths, imports)).toEqual([[1, 3], [], [], [], []]);
});
