import type { ProbeOutput } from '@codegenie/probe-contract';
import { findSecretField, hidePaths, sanitizeOutput, sanitizeValue } from '../src';

const places = { root: '/srv/me/my.repo', home: '/srv/me' };

describe('keys', () => {
  test.each([
    'secret',
    'clientSecret',
    'secretArn',
    'GITHUB_TOKEN',
    'tokenIssued',
    'password',
    'passwd',
    'passphrase',
    'credentials',
    'bearer',
    'apikey',
    'apiKey',
    'api-key',
    'api key',
    'ACCESS_KEY_ID',
    'private.key',
  ])('refuses %s at any depth, unless it holds a number or a boolean', (key) => {
    for (const value of ['x', null, [], {}]) {
      const facts = { rows: [{ [key]: 1 }, { [key]: value }] };
      expect(sanitizeValue(facts)).toEqual({ ok: false, problem: { pointer: `/rows/1/${key}` } });
    }
    expect(sanitizeValue([{ [key]: 3 }, { [key]: false }]).ok).toBe(true);
  });

  test.each(['tokenizer', 'tokenisation', 'secretary', 'key', 'env_names', 'author'])(
    'accepts %s',
    (key) => {
      expect(sanitizeValue({ [key]: 'jsonwebtoken' })).toEqual({
        ok: true,
        value: { [key]: 'jsonwebtoken' },
      });
    },
  );

  test('escapes the pointer', () => {
    expect(findSecretField({ 'a/b~': { token: '' } })).toBe('/a~1b~0/token');
  });
});

describe('values', () => {
  test('are masked in lists and keys, without changing the original', () => {
    const url = 'https://u:pw@example.test';
    const facts = Object.freeze({ list: Object.freeze([url, url, 1, null]), [url]: 1 });
    const masked = 'https://***@example.test';
    expect(sanitizeValue(facts)).toEqual({
      ok: true,
      value: { list: [masked, masked, 1, null], [masked]: 1 },
    });
  });

  test('are not taken for assignments where they are paths', () => {
    expect(sanitizeValue({ file: 'token=1/a', command: 'token=1/a' })).toMatchObject({
      value: { file: 'token=1/a', command: 'token=***' },
    });
  });

  test('keep a key called __proto__ as data', () => {
    const result = sanitizeValue(JSON.parse('{"__proto__":{"a":"token=1"}}'));
    expect(JSON.stringify(result)).toBe('{"ok":true,"value":{"__proto__":{"a":"token=***"}}}');
  });
});

test.each([
  ["open '/srv/me/my.repo/src/a.ts'", "open 'src/a.ts'"],
  ['at file:///srv/me/my.repo/a.js:1', 'at a.js:1'],
  ['in /srv/me/my.repo.', 'in ..'],
  ['in /srv/me/my.repo/', 'in ./'],
  ['/srv/me/my.repo2/a /srv/me/myxrepo', '~/my.repo2/a ~/myxrepo'],
  ['/home/a/x /Users/b/x /root/x', '~/x ~/x ~/x'],
  [
    '/rootfs src/home/a/x https://example.test/home/a',
    '/rootfs src/home/a/x https://example.test/home/a',
  ],
])('hides the paths in %j', (text, hidden) => {
  expect(hidePaths(places)(text)).toBe(hidden);
});

test('a root or a home of / hides nothing', () => {
  expect(hidePaths({ root: '/', home: '/' })('/etc/a / b')).toBe('/etc/a / b');
});

describe("a probe's output", () => {
  const diagnostics = [{ code: 'W', message: '/srv/me/my.repo/a has token=1' }];
  const facts = { workdir: '/root/.cache', run: 'token=1' };
  const output: ProbeOutput = {
    schemaSlice: facts,
    rawArtifacts: facts,
    confidence: 'low',
    warnings: diagnostics,
    errors: diagnostics,
  };

  test.each([
    [false, '/root/.cache'],
    [true, '~/.cache'],
  ])('with hidePathsInFacts %s, is masked throughout and keeps %s', (hidePathsInFacts, workdir) => {
    const clean = { workdir, run: 'token=***' };
    const told = [{ code: 'W', message: 'a has token=***' }];
    expect(sanitizeOutput(output, { ...places, hidePathsInFacts })).toEqual({
      ok: true,
      value: {
        schemaSlice: clean,
        rawArtifacts: clean,
        confidence: 'low',
        warnings: told,
        errors: told,
      },
    });
  });

  test.each(['schemaSlice', 'rawArtifacts'])('is refused for a secret-shaped key in %s', (part) => {
    expect(sanitizeOutput({ ...output, [part]: { token: 'x' } }, places)).toEqual({
      ok: false,
      problem: { pointer: `/${part}/token` },
    });
  });
});
