import { Evaluation } from '../src/resolving/evaluation';

test('what was worked out inside a circle is not kept, and what closed it is', () => {
  const evaluation = new Evaluation();
  const first = {};
  const second = {};
  const ofFirst = jest.fn(() => `a(${valueOfSecond()})`);
  const valueOfFirst = () => evaluation.once('value', first, ofFirst, '');
  const valueOfSecond = () => evaluation.once('value', second, () => `b(${valueOfFirst()})`, '');
  expect([valueOfFirst(), valueOfSecond(), valueOfFirst()]).toEqual([
    'a(b())',
    'b(a(b()))',
    'a(b())',
  ]);
  expect(ofFirst).toHaveBeenCalledTimes(1);
});

test.each([
  ['deep', 1],
  ['wide', 2],
])('work that is endlessly %s comes to an end', (_, branches) => {
  const evaluation = new Evaluation();
  const endless = () =>
    evaluation.once(
      'value',
      {},
      () => Array.from({ length: branches }, endless)[0],
      'circle',
      'endless',
    );
  expect(endless()).toBe('endless');
});
