import { makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { basename, join } from 'node:path';
import { cli, eventsOf, logOf } from './fake-host';

const FILES = { 'a.ts': 'export {};\n'.repeat(30), 'b.go': 'package b\n'.repeat(11), 'c.py': '\n' };
const ESCAPE = '\x1B';

afterEach(() => jest.restoreAllMocks());

describe('usage', () => {
  test.each([
    ['gathr', 'no command "gathr"', 'did you mean "codegenie gather"?'],
    ['audit verfy', 'no command "audit verfy"', 'did you mean "codegenie audit verify"?'],
    ['qqqqqqqq', 'no command', 'the commands are'],
    ['gather --prob x', 'no option --prob', 'did you mean --probe?'],
    ['gather --out', '--out', '--help'],
    ['gather a b', 'codegenie gather', '--help'],
    ['gather --out=', 'a path is empty', 'give a folder'],
    ['gather --no-gitignore --auto-gitignore', 'contradict', 'only one'],
  ])('"%s" gets one line and a hint', async (line, message, hint) => {
    const { status, stdout, stderr } = await cli(line.split(' '));
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr.split('\n')).toEqual([
      expect.stringContaining(message),
      expect.stringContaining(hint),
      '',
    ]);
  });

  test.each(['--help', 'gather --help', 'audit verify --help', 'cache gc -h'])(
    '"%s" gives examples',
    async (line) => {
      expect(await cli(line.split(' '))).toEqual({
        status: 0,
        stdout: expect.stringContaining('Examples'),
        stderr: '',
      });
    },
  );

  test('--version prints it alone', async () => {
    expect((await cli(['--version'])).stdout).toBe('0.0.0-test\n');
  });
});

describe('gather', () => {
  test('says what it found and where it wrote it, and then that it came from the cache', async () => {
    const root = makeRepository(FILES);
    const argv = ['gather', root, '--probe', 'language_detection'];
    const { status, stdout } = await cli(argv);
    expect(status).toBe(0);
    expect(stdout).toContain(`${basename(root)} (3 files, commit `);
    expect(stdout).toContain('typescript 75%, go 25%, python <1%');
    expect(stdout).toContain(`${root}/.codegenie/context/repo-context.yaml (probes: 1 ran)`);
    expect((await cli(argv)).stdout).toContain('(probes: 1 from cache)');
    expect((await cli([...argv, '--no-cache'])).stdout).toContain('(probes: 1 ran)');
  });

  test('--json prints the envelope, at SOURCE_DATE_EPOCH', async () => {
    const argv = ['gather', makeRepository(FILES), '--json'];
    expect(
      JSON.parse((await cli(argv, { env: { SOURCE_DATE_EPOCH: '86400' } })).stdout),
    ).toMatchObject({
      generated_at: '1970-01-02T00:00:00Z',
      probes: { language_detection: { language_stack: { primary: 'typescript' } } },
    });
    expect((await cli(argv, { env: { SOURCE_DATE_EPOCH: 'noon' } })).stderr).toMatch(
      /^error BAD_USAGE/,
    );
  });

  test('--verbose logs where each setting came from', async () => {
    const root = makeRepository({ '.codegenie/config.yaml': '\nretain_runs: 5\n' });
    const HOME = makeFolder({ '.codegenie/config.yaml': 'retain_runs: 9\ncache_ttl_hours: 1\n' });
    const log = logOf((await cli(['gather', root, '--verbose'], { env: { HOME } })).stderr);
    expect(
      Object.fromEntries(log.map(({ key, value, origin }) => [key, [value, origin]])),
    ).toMatchObject({
      retain_runs: [5, '.codegenie/config.yaml:2'],
      cache_ttl_hours: [1, '~/.codegenie/config.yaml:2'],
      enable_audit: [true, 'default'],
    });
  });

  test.each([false, true])(
    'an unexpected error shows its stack only with --verbose (%s)',
    async (verbose) => {
      const root = makeRepository();
      jest.spyOn(fs, 'writeFileSync').mockImplementation(() => {
        throw new Error('a surprise');
      });
      const { status, stderr } = await cli(['gather', root, ...(verbose ? ['--verbose'] : [])]);
      expect([status, stderr.includes('    at ')]).toEqual([1, verbose]);
      expect(stderr).toContain('"event":"cli.unhandled"');
      expect(stderr).toContain('error UNEXPECTED: a surprise\nhint: ');
    },
  );
});

describe('on a terminal', () => {
  test('progress is live and is cleared, and no JSON is logged', async () => {
    const { stdout, stderr } = await cli(['gather', makeRepository(FILES)], { isTTY: true });
    expect(stderr).toContain('running language_detection');
    expect(stderr.endsWith(`\r${ESCAPE}[K`)).toBe(true);
    expect(stderr).not.toContain('run_id');
    expect(stdout).toContain(`${ESCAPE}[1m`);
  });

  test('NO_COLOR turns colour off, and a dumb terminal gets no escapes at all', async () => {
    const argv = ['gather', makeRepository(FILES), '--verbose'];
    expect((await cli(argv, { isTTY: true, env: { NO_COLOR: '1' } })).stdout).not.toContain(ESCAPE);
    const { stdout, stderr } = await cli(argv, { isTTY: true, env: { TERM: 'dumb' } });
    expect(stdout + stderr).not.toContain(ESCAPE);
    expect(stderr).toContain('config.value key=retain_runs value=200 origin=default');
  });

  test('a repeated warning is cut short, and a file name cannot steer the terminal', async () => {
    const root = makeRepository();
    for (const name of 'abcdef') fs.symlinkSync(makeFolder(), join(root, `${name}${ESCAPE}[2J`));
    const { stderr } = await cli(['gather', root], { isTTY: true, env: { TERM: 'dumb' } });
    expect(stderr.match(/warning .\\u001b\[2J links out/g)).toHaveLength(3);
    expect(stderr.match(/and more like it/g)).toHaveLength(1);
    expect(stderr).not.toContain(ESCAPE);
  });
});

describe('audit verify', () => {
  test.each([
    ['a clean artifact', {}, 0, /a replay\nok/],
    [
      'an edited file',
      { 'context/raw/language_detection.json': '' },
      4,
      /^mismatch context\/raw\/language_detection.json has changed/,
    ],
    ['a killed gather', { 'context/.publishing': '' }, 4, /interrupted/],
    ['an unaudited gather', { 'context/.unaudited': '' }, 0, /audit is off/],
  ])('reports %s', async (_, edits, status, text) => {
    const root = makeRepository(FILES);
    const out = makeFolder();
    await cli(['gather', root, '--out', out]);
    writeFiles(out, edits);
    const argv = ['audit', 'verify', root, '--out', out];
    expect(await cli([...argv, '--replay'])).toMatchObject({
      status,
      stdout: expect.stringMatching(text),
    });
    expect(JSON.parse((await cli([...argv, '--json'])).stdout)).toMatchObject({
      ok: status === 0,
      records: 1,
    });
  });
});

test('cache gc reports the space that it freed, and verify then counts the blob as missing', async () => {
  const root = makeRepository(FILES);
  const cacheDir = makeFolder();
  const places = [root, '--cache-dir', cacheDir];
  const gathered = await cli(['gather', ...places, '--probe', 'language_detection']);
  expect(eventsOf(gathered.stderr)).toEqual(['probe.start', 'probe.success']);
  writeFiles(cacheDir, { 'blobs/00/orphan.json': 'x'.repeat(2e6) });
  expect((await cli(['cache', 'gc', ...places])).stdout).toMatch(
    /^freed 2.0 MB: .* 1 orphan blob, .*kept 1 entry\n$/,
  );
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 25 * 3_600_000);
  expect(JSON.parse((await cli(['cache', 'gc', ...places, '--json'])).stdout)).toMatchObject({
    removed: { entries: 1 },
    entries_kept: 0,
  });
  expect(await cli(['audit', 'verify', ...places])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('(1 blob no longer cached)'),
  });
});
