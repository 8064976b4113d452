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

test('a lookup is kept only once it meets no unfinished work', () => {
  const evaluation = new Evaluation();
  const table = new Map<string, string>();
  const subject = {};
  const look = jest.fn((): string => `found(${value()})`);
  const lookUp = () => evaluation.keep(table, 'name', look);
  const value = () => evaluation.once('value', subject, () => `a(${lookUp()})`, '');
  expect(value()).toBe('a(found())');
  expect([lookUp(), lookUp()]).toEqual(['found(a(found()))', 'found(a(found()))']);
  expect(look).toHaveBeenCalledTimes(2);
});

test('work that meets a circle through a lookup is not kept either', () => {
  const evaluation = new Evaluation();
  const first = {};
  const second = {};
  const lookUp = () => evaluation.keep(new Map(), 'name', valueOfFirst);
  const valueOfFirst = () => evaluation.once('value', first, () => `a(${valueOfSecond()})`, '');
  const valueOfSecond = () => evaluation.once('value', second, () => `b(${lookUp()})`, '');
  expect([valueOfFirst(), valueOfSecond()]).toEqual(['a(b())', 'b(a(b()))']);
});
