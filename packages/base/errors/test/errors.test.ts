import { CodegenieError, err, messageOf, nearest, ok, systemCodeOf } from '../src';

test.each([
  ['BAD_USAGE', 1],
  ['ENVELOPE_INVALID', 3],
  ['OUTPUT_IS_LINK', 5],
  ['SECRET_FIELD', 6],
] as const)('%s exits %d', (code, exitCode) => {
  expect(new CodegenieError(code, 'what', 'do')).toMatchObject({
    code,
    exitCode,
    message: 'what',
    hint: 'do',
  });
});

test('a result carries only its own side', () => {
  expect([ok(1), err('no')]).toEqual([
    { ok: true, value: 1 },
    { ok: false, problem: 'no' },
  ]);
});

test.each([
  ['cache_ttl_hour', 'cache_ttl_hours'],
  ['EXCLUDES', 'exclude'],
  ['ttl', 'cache_ttl_hours'],
  ['rolse', 'roles'],
  ['banana', undefined],
])('the nearest to %s is %s', (word, expected) => {
  expect(nearest(word, ['cache_ttl_hours', 'exclude', 'roles'])).toBe(expected);
});

test('reads whatever was thrown', () => {
  expect([new Error('a'), 'b', null, Object.create(null)].map(messageOf)).toEqual([
    'a',
    'b',
    'null',
    'an object without a message was thrown',
  ]);
  expect([{ code: 'ENOENT' }, { code: 2 }, 3].map(systemCodeOf)).toEqual([
    'ENOENT',
    undefined,
    undefined,
  ]);
});

test('a short word is no slip for one that shares no letter with it', () => {
  expect(nearest('x', ['go', 'npm'])).toBeUndefined();
  expect(nearest('g', ['go', 'npm'])).toBe('go');
});
