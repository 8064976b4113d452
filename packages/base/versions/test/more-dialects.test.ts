import { compileCondition, pinnedVersion, satisfies, sortVersions } from '../src';

test.each([
  ['hex', '0.9.0 1.0.0-rc.2 1.0.0-rc.10 1.0.0 1.10.0'],
  ['pub', '1.0.0-dev.1 1.0.0 1.0.0+2 1.0.0+10 1.0.1'],
  ['conan', '1.1.1-pre 1.1.1 1.1.1k 1.1.1w 1.1.2 1.10'],
  ['bazel', '8.8.0-rc1 8.8.0 8.8.0.bcr.1 8.8.0.bcr.10 8.8.1 20240116.2'],
  ['vcpkg', '1.3 1.3#2 1.3#10 1.3.1 2023-01-15 2023-11-02'],
  ['conda', '0.4 0.4.1.rc 0.4.1 0.5a1 0.5 1.1dev1 1.1a1 1.1.0rc1 1.1 1.1.0post1 1.1post1 1!0.4'],
])('%s orders %s', (scheme, ascending) => {
  const versions = ascending.split(' ');
  expect(sortVersions(scheme, versions.toReversed())).toEqual(versions);
});

test.each([
  ['hex', '~> 2.1', '2.9.0', '3.0.0'],
  ['hex', '~> 2.1.2', '2.1.9', '2.2.0'],
  ['hex', '~> 0.4 or ~> 1.0', '1.3.0', '2.0.0'],
  ['hex', '>= 1.0.0 and < 1.2.0', '1.1.0', '1.2.0'],
  ['pub', '^0.0.3', '0.0.9', '0.1.0'],
  ['pub', '>=1.0.0<2.0.0', '1.2.0+3', '2.0.0-dev'],
  ['swift', 'from: "0.3.0"', '0.9.0', '1.0.0'],
  ['swift', 'from: "5.0.0-beta"', '5.0.0-beta.2', '6.0.0'],
  ['swift', '.upToNextMinor(from: "1.2.0")', '1.2.9', '1.3.0'],
  ['swift', '"1.0.0"..<"3.0.0"', '2.9.0', '3.0.0'],
  ['swift', '"1.0.0"..."3.0.0"', '3.0.0', '3.0.1'],
  ['swift', 'exact: "1.0.0"', '1.0.0', '1.0.1'],
  ['conan', '[>=1.2 <2, include_prerelease]', '1.9', '2.0'],
  ['conan', '[~1.2]', '1.2.13', '1.3'],
  ['bazel', '1.2.0', '3.0', '1.1'],
  ['conda', '=1.2', '1.2.7', '1.20'],
  ['conda', '>=1,<2.0a0|3.1*', '3.1.4', '2.0'],
  ['runtime:elixir', '~> 1.14 or ~> 2.0', '2.1', '1.13'],
])('in %s, %s takes %s and not %s', (scheme, range, inside, outside) => {
  expect(satisfies(scheme, inside, range)).toBe(true);
  expect(satisfies(scheme, outside, range)).toBe(false);
});

test.each([
  ['hex', '== 1.2.3', '1.2.3'],
  ['hex', '~> 1.2.3', null],
  ['pub', '1.2.3+4', '1.2.3+4'],
  ['swift', '.exact("1.2.3")', '1.2.3'],
  ['swift', 'from: "1.2.3"', null],
  ['conan', 'cci.20230101', 'cci.20230101'],
  ['conan', '[~1]', null],
  ['bazel', '1.2.3', null],
  ['conda', '==1.2', '1.2'],
  ['conda', '=1.2', null],
])('in %s, %s pins %s', (scheme, range, version) => {
  expect(pinnedVersion(scheme, range)).toBe(version);
});

test('a branch or a minimum may be inside a condition', () => {
  expect(compileCondition('swift', '<2')({ range: 'branch: "1.0.0"' })).toBe('possible');
  expect(compileCondition('bazel', '<2')({ range: '1.0' })).toBe('possible');
});
