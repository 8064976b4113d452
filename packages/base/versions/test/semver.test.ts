import satisfies from 'semver/functions/satisfies.js';
import { compileCondition } from '../src';

const OPERANDS = [
  '0',
  '0.0',
  '0.1',
  '0.0.1',
  '0.1.2',
  '1',
  '1.x',
  '1.2',
  '1.2.x',
  '1.2.3',
  '1.2.3-rc.1',
  '2.0.0',
];
const RANGES = [
  ...['', '=', '<', '<=', '>', '>=', '^', '~', '~>'].flatMap((sign) =>
    OPERANDS.map((one) => sign + one),
  ),
  ...['0.1 - 1.2', '0.1.2 - 1.2.3', '>= 0.1.2 < 1.2.3 || 2', '*'],
];
const RELEASES = [0, 1, 2].flatMap((a) =>
  [0, 1, 2, 3].flatMap((b) => [0, 1, 2, 3, 4].map((c) => `${a}.${b}.${c}`)),
);

test.each(RANGES)("%s means what it does to npm's own semver", (range) => {
  const expected = RELEASES.filter((version) => satisfies(version, range));
  const asked = compileCondition('npm', range);
  expect(RELEASES.filter((version) => asked?.({ version }) === 'yes')).toEqual(expected);
  if (expected.length === 0) return;
  const allowed = RELEASES.filter((one) => compileCondition('npm', one)?.({ range }) !== 'no');
  expect(allowed).toEqual(expected);
});
