import { decodeCells, encodeCells } from '../src/stored/cells';

test.each([[[]], [[0, -1, 32_767, -32_768]], [[1, 32_768]], [[-32_769, 2 ** 31 - 1]]])(
  'gives back %j',
  (numbers) => {
    expect(encodeCells(numbers)).toMatch(/^[\da-f]+$/);
    expect([...decodeCells(encodeCells(numbers))]).toEqual(numbers);
  },
);

test('takes four characters for a small number', () => {
  expect(encodeCells([1, 2, 3])).toHaveLength(1 + 3 * 4);
});
