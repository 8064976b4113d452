import { outermostFolder } from '../src';

const PATHS = ['a/b/c/1', 'a/b/c/2', 'a/x/1', 'a/x/x/2', 'a/xy/1', 'a/y', 'b/x/1', 'x'];
const EXPECTED = [undefined, undefined, 'a/x', 'a/x', undefined, undefined, 'b/x', undefined];

const isNamedX = (folder: string) => folder.split('/').at(-1) === 'x';

test('finds the outermost match, and with sorted paths asks about each folder once', () => {
  const matches = jest.fn(isNamedX);
  expect(PATHS.map(outermostFolder(matches))).toEqual(EXPECTED);
  expect(matches.mock.calls.flat()).toEqual(['a', 'a/b', 'a/b/c', 'a/x', 'a/xy', 'b', 'b/x']);
});

test('gives the same in any order', () => {
  const around = outermostFolder(isNamedX);
  for (const at of [3, 0, 6, 2, 4, 7, 1, 3, 5]) expect(around(PATHS[at])).toBe(EXPECTED[at]);
});
