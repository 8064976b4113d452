import { isRange, overlaps, pinnedVersion, rangeKey, satisfies } from '../src';

const mayMeet = (scheme, version, range) => satisfies(scheme, version, range) !== false;

describe('Composer', () => {
  test.each([
    ['^1.2', 'v1.9.0', '2.0.0'],
    ['^0.3', '0.3.9', '0.4.0'],
    ['^0.0.3', '0.0.3', '0.0.4'],
    ['~1.2', '1.9.0', '1.1.0'],
    ['~1.2.3', '1.2.9', '1.3.0'],
    ['1.2', '1.2.0.0', '1.2.1'],
    ['1.2.*', '1.2.7', '1.3.0'],
    ['>= 1.0, <1.5', '1.4.0', '1.5.0'],
    ['>1 <=2 !=1.5', '2.0.0', '1.5.0'],
    ['^1 | ^3@beta', '3.1.0', '2.0.0'],
  ])('%s admits %s and rules out %s', (constraint, good, bad) => {
    expect([!mayMeet('composer', good, constraint), !mayMeet('composer', bad, constraint)]).toEqual(
      [false, true],
    );
  });

  test.each([
    ['^2', 'dev-main'],
    ['^2', '2.0.0-RC1'],
    ['dev-main as 1.0.0', '2.0.0'],
    ['self.version', '2.0.0'],
    ['1.0 - 2.0', '2.0.5'],
    ['^1 || dev-main', '2.0.0'],
  ])('%s is not held against %s', (constraint, version) => {
    expect(mayMeet('composer', version, constraint)).toBe(true);
  });

  test('only a bare version is a pin', () => {
    expect(
      ['v1.2.3', '=1.2', '1.2.*', '^1.2.3', 'dev-main'].map((one) =>
        pinnedVersion('composer', one),
      ),
    ).toEqual(['v1.2.3', '1.2', null, null, null]);
  });
});

describe('PyPI', () => {
  test.each([
    ['==1.0', ['1', '1.0.0', '1.0+cpu'], ['1.0.1', '1.0rc1', '1.0.post1']],
    ['1.2.*', ['1.2', '1.2.9'], ['1.3']],
    ['>=1.9, !=1.10.*, <2', ['1.9', '1.11'], ['1.8', '1.10.1', '2.0']],
    ['> 1.0a1 <= 1.0', ['1.0b1', '1.0rc1', '1.0'], ['1.0a1', '1.0.dev1', '1.0-1']],
    ['~=1.4.2', ['1.4.9'], ['1.4.1', '1.5']],
    ['~=1.4', ['1.9'], ['2.0']],
    ['~1.4', ['1.4.9'], ['1.5']],
    ['^0.2.3 || ^2', ['0.2.9', '2.5'], ['0.3', '1.0', '3']],
    ['^0.0', ['0.0.9'], ['0.1']],
    ['>=2020', ['1!0.1', 'unheard-of'], ['2019']],
    ['*', ['0'], []],
  ])('knows which versions meet %s', (range, inside, outside) => {
    expect([...inside, ...outside].filter((version) => mayMeet('pypi', version, range))).toEqual(
      inside,
    );
  });
});

describe('RubyGems', () => {
  test.each([
    ['1.9', '~> 1.2', true],
    ['2.0.a', '~> 1.2', false],
    ['1.3', '~> 1.2.0', false],
    ['1.5', '~> 1', true],
    ['1.0.0', '1', true],
    ['1.10', '> 1.9, != 1.11', true],
    ['1.0.rc1', '>= 1.0', false],
    ['1.0.0.rc1', '>= 1.beta', true],
    ['2', '< 2', false],
  ])('%s meets %s: %s', (version, range, isMet) => {
    expect(mayMeet('gem', version, range)).toBe(isMet);
  });
});

describe('Cargo', () => {
  test.each([
    ['1.2', ['1.2.0', '1.9.0+build'], ['1.1.9', '2.0.0', '1.2.0-rc.1']],
    ['0.2.3', ['0.2.9'], ['0.2.2', '0.3.0']],
    ['^0.0.3', ['0.0.3'], ['0.0.4']],
    ['0', ['0.9.0'], ['1.0.0']],
    ['~1.2.3', ['1.2.9'], ['1.3.0']],
    ['1.2.*', ['1.2.9'], ['1.3.0']],
    ['>1.2, <= 2', ['1.3.0', '2.9.0'], ['1.2.9', '3.0.0']],
    ['=1.0.0-rc.1', ['1.0.0-rc.1'], ['1.0.0-rc.2', '1.0.0']],
    ['1.0.0-rc.1', ['1.0.0-rc.2', '1.0.0'], ['0.9.0']],
    ['*', ['0.0.1'], []],
  ])('knows which versions meet %s', (range, inside, outside) => {
    expect([...inside, ...outside].filter((version) => mayMeet('cargo', version, range))).toEqual(
      inside,
    );
  });
});

test.each([
  ['1.0.0', 'latest'],
  ['1.0.0', 'github:a/b#v1'],
  ['main', '^1'],
  [null, '^1'],
  ['1.0.0', null],
])('whether %s meets %s cannot be told', (version, range) => {
  expect(satisfies('npm', version, range)).toBeUndefined();
});

test('an empty range is any version for npm, and a name is no range', () => {
  expect(['', '1.x', 'lodash@4', '7zip-bin'].filter((text) => isRange('npm', text))).toEqual([
    '',
    '1.x',
  ]);
});

test.each([
  ['20', '>=18 <21', true],
  ['v20.1.0', '^22', false],
  ['ruby-3.3.1', '~> 3.1', true],
  ['3.9', '>=3.8, !=3.9.*', false],
  ['lts/*', '20', undefined],
])('the runtimes %s and %s overlap: %s', (a, b, expected) => {
  expect(overlaps('runtime', a, b)).toBe(expected);
});

test('two spellings of a range have one key', () => {
  expect(
    new Set(['20', 'v20', '20.x', '^20', '21'].map((one) => rangeKey('runtime', one))).size,
  ).toBe(2);
});

test.each([
  ['npm', '=v1.2.3+b', '1.2.3', '1.2'],
  ['cargo', '= 1.2.3', '1.2.3', '1.2.3'],
  ['golang', 'v1.2.3', 'v1.2.3', 'master'],
  ['pypi', '==1.2', '1.2', '==1.*'],
  ['maven', '[1.2]', '1.2', '1.+'],
  ['gem', '= 1.2', '1.2', '~> 1.2'],
  ['nuget', '[1.02]', '1.2.0', '1.*'],
] as const)('%s: %s pins %s, and %s nothing', (scheme, pin, version, range) => {
  expect([pinnedVersion(scheme, pin), pinnedVersion(scheme, range)]).toEqual([version, null]);
});
