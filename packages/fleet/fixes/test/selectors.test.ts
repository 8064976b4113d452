import { packagesIn, selects } from '../src/javascript/selectors';

test.each([
  ['leaf', true],
  ['leaf@<1.0.1', true],
  ['leaf@>1.0.1', false],
  ['leaf@npm:1.0.0', true],
  ['**/leaf', true],
  ['**/@a/parent/leaf', true],
  ['@a/parent@2>leaf', true],
  ['@a/parent@1>leaf', false],
  ['other>leaf', false],
  ['@a/leaf', false],
])('the override %s replaces what @a/parent 2.0.0 asks of leaf: %s', (key, expected) => {
  const parent = { name: '@a/parent', version: '2.0.0' };
  expect(selects(packagesIn(key), { name: 'leaf', range: '1.0.0' }, parent)).toBe(expected);
});
