import { describeDiff, describeWhy, diff, why } from '../src';
import { know, textOf } from './shop';

const sha1 = (digit) => `sha1-${Buffer.from(digit.repeat(40), 'hex').toString('base64')}`;
const A = { version: '1.0.0', license: 'MIT', integrity: sha1('1') };

function locked(a, nested = { version: '2.0.0' }) {
  const packages = {
    '': {},
    'node_modules/a': { ...A, ...a },
    'node_modules/b': { version: '1.0.0', dependencies: { a: '2' } },
    'node_modules/b/node_modules/a': nested,
  };
  return know({
    'package.json': '{ "dependencies": { "a": "1", "b": "1" } }',
    'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages }),
  });
}

let before;
beforeAll(async () => (before = await locked({})));

const linesOf = (after) =>
  textOf(describeDiff(diff(before, after)))
    .replace(/ \| \S+$/gm, '')
    .split('\n');

test('another source and other bytes at the same version are changes', async () => {
  const after = await locked({ resolved: 'https://own.test/a.tgz', integrity: sha1('2') });
  expect(linesOf(after)).toEqual([
    'Changed sources (1)',
    '~ a | the default registry → https://own.test/a.tgz',
    'Changed digests at the same version (1)',
    '~ a | sha1:111111111111 → sha1:222222222222',
  ]);
});

test('a new licence and a new install script come before the bump that brings them', async () => {
  const bumped = { version: '1.1.0', integrity: sha1('2'), license: 'ISC', hasInstallScript: true };
  const after = await locked(bumped);
  expect(linesOf(after)).toEqual([
    'Changed licences (1)',
    '~ a | MIT → ISC',
    'New install scripts (1)',
    '+ a | 1.1.0',
    'Packages (1)',
    '~ a | 1.0.0 → 1.1.0',
  ]);
  expect(textOf(describeWhy(why(after, 'a@1')))).toContain('licence ISC, has an install script');
});

test('a stronger digest and a licence that is no longer stated are no change', async () => {
  const integrity = `sha512-${Buffer.alloc(64).toString('base64')}`;
  expect(diff(before, await locked({ integrity, license: undefined })).changes).toEqual([]);
});

test("a transitive copy's bump is not the direct one's", async () => {
  expect(linesOf(await locked({}, { version: '2.1.0' }))).toEqual([
    'Transitive packages (1)',
    '~ a | 2.0.0 → 2.1.0',
  ]);
});
