import { contentDigest, identityDigest } from '@codegenie/hashing';
import { sanitizeOutput } from '@codegenie/sanitizer';
import { makeFolder, readTree, writeFiles } from '@codegenie/testing';
import * as fs from 'node:fs';
import { keyFor, openCache, type CacheEntry, type KeyParts } from '../src';

const HOUR = 3_600_000;
afterEach(() => jest.restoreAllMocks());

function entryOf(name: string): CacheEntry {
  const output = sanitizeOutput(
    { schemaSlice: {}, rawArtifacts: { name }, confidence: 'high', warnings: [], errors: [] },
    { root: '/repo' },
  );
  if (!output.ok) throw new Error('the sample was refused');
  const counts = { matched: 1, parsed: 1, failed: 0, tooLarge: 0, unreadable: [] };
  return { output: output.value, counts, resultDigest: name, followed: [['base.txt', 'absent']] };
}

function setUp() {
  const path = `${makeFolder()}/cache`;
  const logger = { debug: jest.fn(), info: jest.fn(), warn: jest.fn(), error: jest.fn() };
  const open = () => openCache(path, { logger });
  open().folder.prepare();
  async function put(key: string) {
    const reference = await open().put(key, entryOf(key));
    if (!reference) throw new Error('the write failed');
    return { ...reference, name: `blobs/${reference.blob.slice(0, 2)}/${reference.blob}.json` };
  }
  const hits = (...keys: string[]) => keys.filter((key) => open().get(key));
  const warnings = () => logger.warn.mock.calls.map(([event]: string[]) => event);
  return { path, open, put, hits, warnings };
}

function withRows(length: number): CacheEntry {
  const rows = Array.from({ length }, (_, row) => ({ row, text: 'é"😀' }));
  const small = entryOf('a');
  return { ...small, output: { ...small.output, rawArtifacts: { rows, empty: {} } } };
}

test.each([0, 99, 100, 2048, 2049])('an entry with %d rows comes back whole', async (length) => {
  const { open } = setUp();
  const reference = await open().put('key', withRows(length));
  expect(open().get('key')).toEqual({ entry: withRows(length), reference });
});

test('equal results, and equal runs of rows, are stored once', async () => {
  const { path, open } = setUp();
  const count = (folder: string) =>
    Object.keys(readTree(path)).filter((name) => name.startsWith(folder)).length;
  await open().put('a', withRows(4096));
  await open().put('b', withRows(4096));
  expect([count('blobs'), count('shards')]).toEqual([1, 3]);
  await open().put('c', withRows(4097));
  expect([count('blobs'), count('shards')]).toEqual([2, 4]);
});

test('a damaged shard is a reported miss, and the next write repairs it', async () => {
  const { path, open, hits, warnings } = setUp();
  const cache = open();
  const [, shard] = cache.filesOf(await cache.put('a', withRows(100)));
  fs.appendFileSync(`${path}/${shard}`, ' ');
  expect([hits('a'), warnings()]).toEqual([[], ['cache.blob.invalid']]);
  expect(open().findDamagedBlobs().damaged).toEqual([shard]);
  await open().put('a', withRows(100));
  expect(hits('a')).toEqual(['a']);
});

test("a result keeps its newest three keys, and the size cap spares a probe's memos", async () => {
  const { path, open, hits } = setUp();
  const cache = open();
  for (const name of ['stat-v1-old', 'parse-v1-a']) {
    await open().memos.write(name, Buffer.from('x'));
    fs.truncateSync(`${path}/memos/${name}`, 129 * 2 ** 20);
  }
  const keys = ['a', 'b', 'c', 'd', 'e'];
  for (const key of keys) await cache.markUsed([await cache.put(key, entryOf('same'))]);
  expect([hits(...keys), fs.readdirSync(`${path}/memos`)]).toEqual([
    ['c', 'd', 'e'],
    ['parse-v1-a'],
  ]);
});

test('a dropped key takes its list of followed files with it, unless a kept key has the same', async () => {
  const { path, open, hits } = setUp();
  const cache = open();
  const lists = { a: 'only a', b: 'shared', c: 'c', d: 'shared', e: 'e' };
  for (const [key, file] of Object.entries(lists))
    await cache.markUsed([
      await cache.put(key, { ...entryOf('same'), followed: [[file, 'absent']] }),
    ]);
  expect(hits(...Object.keys(lists))).toEqual(['c', 'd', 'e']);
  expect(fs.readdirSync(`${path}/shards`)).toHaveLength(3);
});

test('a memo that was written in pieces is read whole', async () => {
  const { open } = setUp();
  await open().memos.write('a', () => ['é', Buffer.from('b')].values());
  expect(open().memos.read('a')?.toString()).toBe('éb');
});

describe('keyFor', () => {
  const parts: KeyParts = {
    name: 'a',
    version: '1',
    schemaVersion: '1',
    codeDigest: 'c',
    config: { roles: {} },
    task: { type: 't', options: { a: 1, b: 2 } },
    languages: ['go'],
    upstream: { ci: 'd' },
    inputsDigest: 'i',
  };

  test.each<Partial<KeyParts>>([
    { name: 'b' },
    { version: '2' },
    { schemaVersion: '2' },
    { name: 'a1', version: '' },
    { codeDigest: 'x' },
    { config: { roles: { fixture: ['x'] } } },
    { task: { ...parts.task, type: 'x' } },
    { task: { ...parts.task, options: { a: 1, b: '2' } } },
    { languages: [] },
    { upstream: { ci: 'x' } },
    { upstream: { ci: null } },
    { inputsDigest: 'x' },
  ])('changes with %j', (change) => {
    expect(keyFor({ ...parts, ...change })).not.toBe(keyFor(parts));
  });

  test('does not change with the order of keys', () => {
    expect(keyFor({ ...parts, task: { options: { b: 2, a: 1 }, type: 't' } })).toBe(keyFor(parts));
  });
});

test('gives back what was put, under the digest of its bytes', async () => {
  const { open } = setUp();
  const cache = open();
  expect(cache.get('a')).toBeUndefined();
  const reference = await cache.put('a', entryOf('a'));
  expect(cache.get('a')).toEqual({ entry: entryOf('a'), reference });
  const blob = reference?.blob ?? '';
  const bytes = cache.readBlobBytes(blob) ?? '';
  expect([contentDigest(bytes), identityDigest(bytes)]).toEqual([
    `blake3:${blob}`,
    reference?.sha256,
  ]);
  expect(cache.signatureOf(blob)).toBeDefined();
});

describe('damage', () => {
  test('a torn or garbled index line spares its neighbours', async () => {
    const { path, put, hits } = setUp();
    await put('a');
    const climbing = JSON.stringify({
      format_version: 2,
      key: 'a',
      blob: '../x',
      check: '',
      used_at: 1,
    });
    fs.appendFileSync(
      `${path}/index.jsonl`,
      `null\n{"format_version":2}\n${climbing}\n\0\n{"format_ver`,
    );
    await put('b');
    expect(hits('a', 'b')).toEqual(['a', 'b']);
  });

  test("an index that pairs a key with another's blob is a miss", async () => {
    const { path, put, hits } = setUp();
    const a = await put('a');
    const b = await put('b');
    writeFiles(path, { 'index.jsonl': readTree(path)['index.jsonl'].replace(a.blob, b.blob) });
    expect(hits('a', 'b')).toEqual(['b']);
  });

  test.each<[string, (text: string) => string]>([
    ['emptied', () => ''],
    ['cut short', (text) => text.slice(0, -9)],
    ['edited', (text) => text.replace('high', 'low')],
  ])('a blob that was %s is a reported miss, and the next write repairs it', async (_, garble) => {
    const { path, open, put, hits, warnings } = setUp();
    const { name } = await put('a');
    writeFiles(path, { [name]: garble(readTree(path)[name]) });
    expect([hits('a'), warnings()]).toEqual([[], ['cache.blob.invalid']]);
    expect(open().findDamagedBlobs()).toEqual({ checked: 1, damaged: [name] });
    await put('a');
    expect([hits('a'), open().findDamagedBlobs().damaged]).toEqual([['a'], []]);
  });

  test.each<[string, (blob: string) => [removed: string, written: string]]>([
    ['a folder in place of a blob', (blob) => [blob, `${blob}/x.tmp`]],
    ['a folder in place of the index', () => ['index.jsonl', 'index.jsonl/x']],
    ['a file in place of a shard', (blob) => [blob.slice(0, 8), blob.slice(0, 8)]],
    ['a file in place of blobs/', () => ['blobs', 'blobs']],
  ])('%s is a miss, and the next write repairs it', async (_, damage) => {
    const { path, put, hits } = setUp();
    const [removed, written] = damage((await put('a')).name);
    fs.rmSync(`${path}/${removed}`, { recursive: true });
    writeFiles(path, { [written]: '' });
    expect(hits('a')).toEqual([]);
    await put('a');
    expect(hits('a')).toEqual(['a']);
  });

  test('a memo reads as absent unless it is exactly what was written', async () => {
    const { path, open } = setUp();
    const { memos } = open();
    expect(memos.read('m')).toBeUndefined();
    await memos.write('m', Buffer.from('a\nb'));
    expect(memos.read('m')?.toString()).toBe('a\nb');
    fs.appendFileSync(`${path}/memos/m`, 'c');
    expect(memos.read('m')).toBeUndefined();
  });

  test('a write that fails is only logged, unless it met a link', async () => {
    const { path, open, warnings } = setUp();
    fs.symlinkSync(makeFolder(), `${path}/blobs`);
    await expect(open().put('a', entryOf('a'))).rejects.toMatchObject({ code: 'OUTPUT_IS_LINK' });
    fs.rmSync(path, { recursive: true });
    expect([await open().put('a', entryOf('a')), warnings()]).toEqual([
      undefined,
      ['cache.write.failed'],
    ]);
  });
});

describe('collection', () => {
  test('removes what is expired, damaged, orphaned or stray, and counts the bytes', async () => {
    const { path, open, put, hits } = setUp();
    const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() - 25 * HOUR);
    const used = await put('used');
    await put('expired');
    clock.mockRestore();
    await open().markUsed([used]);
    const damaged = await put('damaged');
    writeFiles(path, {
      [damaged.name]: 'x',
      'blobs/zz/orphan.json': 'xx',
      'blobs/.1_1_a_a.tmp': 'xxx',
      'memos/old': 'x',
      'memos/new': 'x',
    });
    fs.utimesSync(`${path}/memos/old`, 1, 1);
    const size = () => Object.values(readTree(path)).join('').length;
    const before = size();
    expect(await open().gc(24)).toEqual({
      entriesRemoved: 2,
      entriesKept: 1,
      orphanBlobs: 1,
      temporaryFiles: 1,
      bytesFreed: before - size(),
    });
    expect(hits('used', 'expired', 'damaged')).toEqual(['used']);
    expect(Object.keys(readTree(path))).toEqual([
      '.gitignore',
      used.name,
      'index.jsonl',
      'memos/new',
      expect.stringMatching(/^shards\//),
    ]);
    expect(fs.readdirSync(`${path}/blobs`)).toHaveLength(1);
    expect(readTree(path)['index.jsonl']).toMatch(/^.+\n$/);
    expect(await open().gc(0)).toMatchObject({ entriesKept: 0 });
  });

  test.each([
    [1, 96],
    [100, 100],
  ])('a run that used %d of 100 entries leaves the newest %d', async (usedCount, keptCount) => {
    jest.spyOn(Date, 'now').mockReturnValue(Date.now());
    const { open, put, hits } = setUp();
    const keys = Array.from({ length: 100 }, (_, index) => `k${index}`);
    const references = [];
    for (const key of keys) references.push(await put(key));
    const cache = open();
    await cache.put('k99', entryOf('k99'));
    await cache.markUsed(references.slice(-usedCount));
    expect(hits(...keys)).toEqual(keys.slice(-keptCount));
  });

  test('cached runs alone do not grow the index for ever', async () => {
    const { path, open, put } = setUp();
    await open().markUsed(Array(2000).fill(await put('a')));
    expect(readTree(path)['index.jsonl']).toMatch(/^.+\n$/);
  });
});
