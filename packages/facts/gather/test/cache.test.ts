import { git, makeFolder, readTree, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join, relative } from 'node:path';
import { collect, collectGarbage, verify } from '../src';
import { artifactOf, moveClock, probesRun, project, recordsIn, SOURCES } from './project';

afterEach(() => jest.restoreAllMocks());

const only = ['language_detection'];

test('a second run executes no probe and, past the window, opens no source file or blob', async () => {
  moveClock(10_000);
  const { root, run, events } = project();
  const open = jest.spyOn(fs, 'openSync');
  const opened = () => open.mock.calls.map(([path]) => relative(root, String(path)));
  const first = await run();
  expect(opened()).toContain('src/a.ts');
  open.mockClear();
  events.length = 0;
  const second = await run();
  expect(opened().filter((path) => path in SOURCES || path.includes('/blobs/'))).toEqual([]);
  expect([probesRun(second), second.envelope]).toEqual([[], first.envelope]);
  expect(events).toContain('probe.cache_hit');
  expect(events).not.toContain('probe.start');
});

test('editing a README is a hit for language_detection, and editing code is not', async () => {
  const { root, run } = project();
  await run();
  writeFiles(root, { 'README.md': '# another title\n' });
  expect((await run()).executions.language_detection?.kind).toBe('cache_hit');
  writeFiles(root, { 'main.go': 'package other\n' });
  expect(probesRun(await run())).toContain('language_detection');
});

test('a new commit of the same files reaches the YAML through a hit', async () => {
  const { root, run } = project();
  await run({ only });
  git(root, 'commit', '-q', '--allow-empty', '-m', 'again');
  const report = await run({ only });
  expect(probesRun(report)).toEqual([]);
  expect(report.envelope.repo.git_commit).toBe(git(root, 'rev-parse', 'HEAD').trim());
});

test('a cache restored with --cache-dir and loose modes hits, and gets its modes back', async () => {
  const first = project();
  const second = project();
  await first.run();
  const own = join(second.root, '.codegenie');
  fs.cpSync(join(first.root, '.codegenie'), own, { recursive: true });
  const paths = () =>
    ['', ...fs.readdirSync(own, { recursive: true, encoding: 'utf8' })].map((name) =>
      join(own, name),
    );
  for (const path of paths()) fs.chmodSync(path, 0o755);
  expect(probesRun(await second.run({ cacheDir: second.cache }))).toEqual([]);
  const modes = paths().map((path) => fs.statSync(path).mode.toString(8));
  expect(new Set(modes)).toEqual(new Set(['40700', '100600']));
});

test('a damaged blob is a miss that the same run repairs', async () => {
  const { root, cache, run, events, options } = project();
  const before = artifactOf(await run({ only }));
  for (const name of Object.keys(readTree(join(cache, 'blobs'))))
    writeFiles(cache, { [`blobs/${name}`]: '{' });
  expect((await verify(root, options)).mismatches).toMatchObject([
    { file: expect.stringMatching(/^cache\/blobs/) },
  ]);
  const report = await run({ only });
  expect([probesRun(report), artifactOf(report)]).toEqual([only, before]);
  expect(events).toContain('cache.blob.invalid');
  expect((await verify(root, options)).mismatches).toEqual([]);
});

test('a committed cache is neither read nor written, with a warning', async () => {
  const { root, cache, run, events } = project();
  await run();
  git(root, 'add', '-f', '.codegenie/cache');
  const before = readTree(cache);
  expect(probesRun(await run())).toContain('language_detection');
  expect(events).toContain('cache.committed');
  expect(readTree(cache)).toEqual(before);
});

test('without the cache, none is made', async () => {
  const { cache, run } = project();
  await run({ cache: false });
  expect(fs.existsSync(cache)).toBe(false);
});

describe('collect', () => {
  test('publishes nothing, and shares its cache with gather', async () => {
    const { root, context, run, options } = project();
    const { outputs } = await collect(root, options);
    expect(outputs.language_detection?.rawArtifacts.language_stack).toMatchObject({
      counts: { go: 1, typescript: 1 },
    });
    expect(fs.existsSync(context)).toBe(false);
    expect(probesRun(await run())).toEqual([]);
  });

  test('works in a read-only repository, where gather suggests --out', async () => {
    const { root, run, options } = project();
    // Modes do not stop root, so the file system's refusal is simulated.
    jest.spyOn(fs, 'mkdirSync').mockImplementation(() => {
      throw Object.assign(new Error('read-only'), { code: 'EROFS' });
    });
    expect((await collect(root, options)).outputs.language_detection?.confidence).toBe('high');
    await expect(run()).rejects.toMatchObject({ hint: expect.stringContaining('--out') });
  });
});

describe('collectGarbage', () => {
  test('makes no folder', async () => {
    const { root, options } = project();
    expect(await collectGarbage(root, options)).toMatchObject({ bytesFreed: 0, runsRemoved: 0 });
    expect(fs.existsSync(join(root, '.codegenie'))).toBe(false);
  });

  test('removes the expired, orphaned, stray and surplus, and reports the bytes', async () => {
    const { root, cache, context, run, options } = project();
    await run({ only });
    moveClock(25 * 3_600_000);
    writeFiles(root, { 'b.rs': '\n' });
    await run({ only });
    writeFiles(cache, { [`blobs/00/${'0'.repeat(64)}.json`]: 'orphan', '.left.tmp': 'stray' });
    writeFiles(context, { 'raw/.left.tmp': 'stray', '../config.yaml': 'retain_runs: 1\n' });
    const size = () =>
      Object.keys(readTree(root)).reduce(
        (sum, name) => sum + fs.statSync(join(root, name)).size,
        0,
      );
    const before = size();
    expect(await collectGarbage(root, options)).toEqual({
      entriesRemoved: 1,
      entriesKept: 1,
      orphanBlobs: 1,
      temporaryFiles: 2,
      runsRemoved: 1,
      bytesFreed: before - size(),
    });
    expect(recordsIn(context)).toMatchObject([{ sequence: 2 }]);
    expect((await verify(root, options)).mismatches).toEqual([]);
    expect(probesRun(await run({ only }))).toEqual([]);
  });

  test('keeps an old entry that a repeated run has used', async () => {
    const { root, run, options } = project();
    const cacheDir = makeFolder();
    await run({ only, cacheDir });
    moveClock(25 * 3_600_000);
    await run({ only, cacheDir });
    expect(await collectGarbage(root, { ...options, cacheDir })).toMatchObject({ entriesKept: 1 });
  });
});
