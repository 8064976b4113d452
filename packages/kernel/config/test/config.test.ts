import { makeFolder } from '@codegenie/testing';
import * as fs from 'node:fs';
import { loadConfig } from '../src';

const FILE = '.codegenie/config.yaml';
const holding = (content: string | Buffer) => makeFolder({ [FILE]: content });
const settingsOf = async (content: string | Buffer) =>
  (await loadConfig({ home: holding(content) })).settings;

test('has defaults', async () => {
  const { settings, origins } = await loadConfig({ root: makeFolder(), home: makeFolder() });
  expect(settings).toMatchObject({
    max_concurrent_probes: 8,
    cache_ttl_hours: 24,
    enable_audit: true,
    retain_runs: 200,
    exclude: [],
    roles: {},
    file_mode: 0o600,
  });
  expect(new Set(Object.values(origins))).toEqual(new Set(['default']));
});

test('lets each layer replace the one before, and says where each value came from', async () => {
  const { settings, origins } = await loadConfig({
    home: holding('retain_runs: 1\ncache_ttl_hours: 1\nexclude: [a]\n'),
    root: holding('retain_runs: 2\n# note\nexclude:\n  - b\n'),
    flags: { retain_runs: 3, exclude: undefined },
  });
  expect(settings).toMatchObject({ cache_ttl_hours: 1, exclude: ['b'], retain_runs: 3 });
  expect(origins).toMatchObject({
    enable_audit: 'default',
    cache_ttl_hours: `~/${FILE}:2`,
    exclude: `${FILE}:3`,
    retain_runs: 'flag',
  });
});

test.each([
  ['', {}],
  ['# nothing yet\n', {}],
  ['---\n', {}],
  ['format_version: 1', {}],
  ['exclude:\nroles:\n', {}],
  ['cache_ttl_hours: 0.5', { cache_ttl_hours: 0.5 }],
  ['enable_audit: false', { enable_audit: false }],
  ['enable_audit: "false"\nretain_runs: "5"', { enable_audit: false, retain_runs: 5 }],
  ['plugins: ~/team', { plugins: '~/team' }],
  ['enable_audit: Off', { enable_audit: false }],
  ['enable_audit: yes', { enable_audit: true }],
  ['exclude: dist/', { exclude: ['dist/'] }],
  ['exclude: [2024, "!a"]', { exclude: ['2024', '!a'] }],
  ['exclude: &a [x]\nroles: { fixture: *a }', { exclude: ['x'], roles: { fixture: ['x'] } }],
  ['file_mode: 0640', { file_mode: 0o640 }],
  ['file_mode: 0o644', { file_mode: 0o644 }],
  ['file_mode: "660"', { file_mode: 0o660 }],
])('reads %j', async (text, changes) => {
  expect(await settingsOf(text)).toEqual({ ...(await loadConfig({})).settings, ...changes });
});

const sample = 'retain_runs: 5\r\nexclude:\r\n  - café\r\n';
test.each([
  ['CRLF', Buffer.from(sample)],
  ['a BOM', Buffer.from(`\uFEFF${sample}`)],
  ['UTF-16LE', Buffer.from(`\uFEFF${sample}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\uFEFF${sample}`, 'utf16le').swap16()],
])('reads a file with %s', async (_, bytes) => {
  expect(await settingsOf(bytes)).toMatchObject({ retain_runs: 5, exclude: ['café'] });
});

test('a Latin-1 comment costs nothing', async () => {
  const bytes = Buffer.from('# café\nretain_runs: 5\n', 'latin1');
  expect(await settingsOf(bytes)).toMatchObject({ retain_runs: 5 });
});

test.each([
  [sample, 'utf16le', ':1 the file seems to be UTF-16 without a byte order mark'],
  [sample, 'latin1', ':3 has text that is not UTF-8'],
  ['exclude: [a]\xa0', 'latin1', 'it is not UTF-8, which may be the cause'],
] as const)('names the encoding of %j in %s', async (text, encoding, message) => {
  await expect(settingsOf(Buffer.from(text, encoding))).rejects.toThrow(message);
});

test.each([
  ['colour: red', 'CONFIG_UNKNOWN_KEY', 2],
  ['__proto__: 1', 'CONFIG_UNKNOWN_KEY', 2],
  ['"two\\nlines": 1', 'CONFIG_UNKNOWN_KEY', 2],
  ['file_mode: "0666"', 'CONFIG_USER_ONLY', 2],
  ['plugins: [x]', 'CONFIG_USER_ONLY', 2],
  ['format_version: 2', 'CONFIG_BAD_VALUE', 2],
  ['retain_runs: 0', 'CONFIG_BAD_VALUE', 2],
  ['max_concurrent_probes: 1.5', 'CONFIG_BAD_VALUE', 2],
  ['cache_ttl_hours: -1', 'CONFIG_BAD_VALUE', 2],
  ['cache_ttl_hours: .inf', 'CONFIG_BAD_VALUE', 2],
  ['enable_audit: maybe', 'CONFIG_BAD_VALUE', 2],
  ['exclude: [../up]', 'CONFIG_BAD_VALUE', 2],
  ['exclude:\n  - !keep', 'CONFIG_BAD_VALUE', 2],
  ['exclude: { a: b }', 'CONFIG_BAD_VALUE', 2],
  ['roles: [a]', 'CONFIG_BAD_VALUE', 2],
  ['roles: { test: [a] }', 'CONFIG_BAD_VALUE', 2],
  ['- a', 'CONFIG_BAD_SYNTAX', 2],
  ['retain_runs: 1\nretain_runs: 2', 'CONFIG_BAD_SYNTAX', 3],
  ['exclude:\n  - *.snap', 'CONFIG_BAD_SYNTAX', 3],
  ['roles:\n\tmain: a', 'CONFIG_BAD_SYNTAX', 3],
])('refuses %j with %s at line %d', async (text, code, line) => {
  await expect(loadConfig({ root: holding(`# settings\n${text}\n`) })).rejects.toMatchObject({
    code,
    message: expect.stringMatching(new RegExp(`^${FILE}:${line} .+$`)),
  });
});

test('suggests the nearest key', async () => {
  await expect(settingsOf('cache_ttl_hour: 1')).rejects.toMatchObject({
    message: `~/${FILE}:1 has no setting "cache_ttl_hour"`,
    hint: 'did you mean "cache_ttl_hours"?',
  });
});

test.each(['0755', '0400', '384'])('refuses the file mode %s', async (mode) => {
  await expect(settingsOf(`file_mode: ${mode}`)).rejects.toMatchObject({
    code: 'CONFIG_BAD_VALUE',
  });
});

test.each([
  ['a folder', { [`${FILE}/x`]: '' }],
  ['too large', { [FILE]: '#'.repeat(2 ** 20 + 1) }],
])('refuses a file that is %s', async (_, files) => {
  await expect(loadConfig({ root: makeFolder(files) })).rejects.toMatchObject({
    code: 'CONFIG_UNREADABLE',
  });
});

test("follows the user's link, but not one that leaves the repository", async () => {
  const folder = makeFolder();
  fs.symlinkSync(`${holding('retain_runs: 1')}/.codegenie`, `${folder}/.codegenie`);
  expect((await loadConfig({ home: folder })).settings.retain_runs).toBe(1);
  expect((await loadConfig({ root: folder })).settings.retain_runs).toBe(200);
});

test("trusts the user's file when the home folder is what is scanned", async () => {
  const home = holding('file_mode: "0640"');
  expect((await loadConfig({ home, root: home })).settings.file_mode).toBe(0o640);
});

describe('a config.yml', () => {
  const YML = '.codegenie/config.yml';
  const readCommitted = (path: string) =>
    Promise.resolve({ ok: false, problem: path === YML ? 'too_large' : 'missing' } as const);

  test.each([
    ['root', () => ({ root: makeFolder({ [YML]: 'exclude: [a]' }) }), YML],
    ['home', () => ({ home: makeFolder({ [YML]: 'exclude: [a]' }) }), `~/${YML}`],
    ['commit', () => ({ root: makeFolder(), readCommitted }), YML],
  ])('in the %s is not passed over in silence', async (_, sources, label) => {
    await expect(loadConfig(sources())).rejects.toMatchObject({
      code: 'CONFIG_UNREADABLE',
      message: `${label} is not read under that name`,
      hint: 'rename it to config.yaml',
    });
  });

  test('beside a config.yaml does no harm', async () => {
    const root = makeFolder({ [YML]: 'exclude: [a]', [FILE]: 'exclude: [b]' });
    expect((await loadConfig({ root })).settings.exclude).toEqual(['b']);
  });
});
