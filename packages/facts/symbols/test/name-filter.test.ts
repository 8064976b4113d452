import { filterOf, mayHold } from '../src/stored/name-filter';

const namesWith = (prefix: string) => Array.from({ length: 2000 }, (_, n) => `${prefix}${n}é`);

test('a filter holds each of its names, and few others', () => {
  const filter = filterOf(new Set(namesWith('get')));
  expect(namesWith('get').every((name) => mayHold(filter, name))).toBe(true);
  expect(namesWith('set').filter((name) => mayHold(filter, name)).length).toBeLessThan(40);
  expect(mayHold(filterOf(new Set()), 'a')).toBe(false);
});
