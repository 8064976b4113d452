import { err, ok } from '@codegenie/errors';
import {
  batchesOf,
  depthOf,
  groupedBy,
  mainOf,
  readEach,
  sortedBy,
  sortedOnce,
  textReader,
  withoutBlanks,
} from '../src';

const paths = Array.from({ length: 5000 }, (_, index) => `src/unit-${index}/index.ts`).sort();

test('batches hold every path once, in order, and none is huge', () => {
  const batches = batchesOf(paths);
  expect(batches.flatMap((batch) => batch.paths)).toEqual(paths);
  expect(batches.filter((batch) => batch.paths[0] !== paths[batch.start])).toEqual([]);
  expect(Math.max(...batches.map((batch) => batch.paths.length))).toBeLessThanOrEqual(512);
  expect(batchesOf([])).toEqual([{ name: '', start: 0, paths: [] }]);
});

test('a new path changes only the batches near it', () => {
  const before = new Set(batchesOf(paths).map((batch) => batch.paths.join()));
  const after = batchesOf(['a.ts', ...paths]);
  expect(after.length).toBeGreaterThan(20);
  expect(after.filter((batch) => !before.has(batch.paths.join())).length).toBeLessThan(3);
});

test('a file that cannot be read is one warning, and the others are decoded', async () => {
  const reader = textReader('text', (text) => ok(text));
  const problem = { code: 'FILE_MISSING', message: 'gone', file: 'b' };
  const files = {
    parse: async (path, { parse }) =>
      path === 'b' ? err(problem) : parse(Buffer.from('\ufeffx\r\n')),
  };
  const warnings = [];
  expect([...(await readEach(files, ['a', 'b'], reader, warnings))]).toEqual([['a', 'x\n']]);
  expect(warnings).toEqual([problem]);
});

test('numbers sort by size, text by code unit, and groups keep their order', () => {
  const rows = [
    ['b', 10],
    ['b', 9],
    ['B', 1],
    [null, 1],
    ['b', 9],
  ];
  expect(sortedBy(rows, (row) => row).join(' ')).toBe(',1 B,1 b,9 b,9 b,10');
  expect([...groupedBy(rows, ([name]) => name).keys()]).toEqual(['b', 'B', null]);
  expect(sortedOnce(['b', 'a', 'b'])).toEqual(['a', 'b']);
});

test('a summary has main rows, nearest first, without blanks', () => {
  expect(mainOf([{ role: 'main' }, { role: 'fixture' }])).toEqual([{ role: 'main' }]);
  expect(['.', 'a', 'a/b'].map(depthOf)).toEqual([0, 1, 2]);
  expect(withoutBlanks({ a: null, b: [], c: 0, d: undefined, e: [1] })).toEqual({ c: 0, e: [1] });
});
