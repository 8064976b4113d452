import { makeFolder, osvFiles, osvRecord } from '@codegenie/testing';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { advisoriesSignature } from '../src';
import { importAdvisories } from '../src/import';
import { idsFor, newStore, open, storeOf, zipOf } from './stores';

const at = (day) => ({ modified: `2025-01-${day}T00:00:00Z` });
const A = osvRecord('A-1', 'leaf', at('01'));
const B = osvRecord('B-1', 'leaf', at('02'));
const PYTHON = osvRecord('P-1', 'leaf', { ecosystem: 'PyPI', ...at('03') });
const bytesOf = (folder) => readFileSync(join(folder, 'advisories.db'));
const covered = (store) => store.status.ecosystems.map(({ ecosystem }) => ecosystem);

async function bucket(ecosystem, ...records) {
  return makeFolder({ [`${ecosystem}/all.zip`]: await zipOf(osvFiles(...records)) });
}

test('an empty folder holds no store', () => {
  expect(open(makeFolder({}))).toBeUndefined();
  expect(advisoriesSignature(makeFolder({}))).toBeUndefined();
});

test.each([{ zip64: true }, { compress: false }, {}])(
  'reads a zip made with %j',
  async (options) => {
    const files = { ...osvFiles(A, B), '__MACOSX/._A-1.json': '\0', 'README.md': 'hello' };
    const folder = newStore();
    const zip = join(makeFolder({ 'some.zip': await zipOf(files, options) }), 'some.zip');
    expect(await importAdvisories([zip], folder)).toMatchObject({ imported: 2, skipped: 0 });
    expect(idsFor(open(folder), 'leaf', '1.0.0')).toEqual(['A-1', 'B-1']);
  },
);

test('the same advisories give the same bytes, however they were saved', async () => {
  const clean = newStore();
  const saved = newStore();
  await importAdvisories([makeFolder(osvFiles(A, B))], clean);
  const text = (record) => `\uFEFF${JSON.stringify(record, null, 2).replaceAll('\n', '\r\n')}`;
  const files = { 'z.JSON': text(A), 'a/b.json': Buffer.from(text({ vulns: [B] }), 'utf16le') };
  const source = makeFolder(files);
  symlinkSync(source, join(source, 'loop'));
  await importAdvisories([source], saved);
  expect(bytesOf(saved).equals(bytesOf(clean))).toBe(true);
});

test('counts a bad record and goes on', async () => {
  const zip = await zipOf({ ...osvFiles(A), 'rot.json': JSON.stringify(B) }, { compress: false });
  zip.write('C', zip.indexOf('B-1'));
  const source = makeFolder({
    'npm/all.zip': zip,
    'cut.json': '{"id":',
    'event.json': JSON.stringify(osvRecord('E-1', 'leaf', { events: [{ fixed: 2 }] })),
    'debian.json': JSON.stringify(osvRecord('D-1', 'leaf', { ecosystem: 'Debian:12' })),
    'kev.json': '{"vulnerabilities":[]}',
    'epss.csv.gz': gzipSync('CVE-2020-1,0.1,0.2').subarray(0, 20),
  });
  const report = await importAdvisories([source], newStore());
  expect(report).toMatchObject({ imported: 1, unrelated: 1, skipped: 5 });
  expect(
    report.problems.map(({ where, reason }) => `${where.slice(source.length)} ${reason}`),
  ).toEqual([
    '/npm/all.zip: rot.json it is damaged',
    '/cut.json it is not valid JSON',
    '/epss.csv.gz it is cut short, or is larger than 128 MB',
    '/event.json it is not an OSV record: see its affected.0.ranges.0.events.0.fixed',
    "/kev.json it is not CISA's list of known exploited vulnerabilities",
  ]);
  expect(report.status.ecosystems).toMatchObject([{ ecosystem: 'npm', count: 1, skipped: 1 }]);
});

describe('a second import', () => {
  test('replaces its own feed, and keeps the rest', async () => {
    const folder = newStore();
    const own = makeFolder({
      ...osvFiles(osvRecord('OWN-1', 'leaf')),
      'epss.csv.gz': gzipSync('#score_date:2025-01-02\nCVE-2020-1,0.1,0.2\n'),
      'kev.json': '{"vulnerabilities":[{"cveID":"CVE-2020-1"}]}',
    });
    await importAdvisories([await bucket('npm', A), await bucket('PyPI', PYTHON), own], folder);
    await importAdvisories([await bucket('npm', B)], folder);
    const store = open(folder);
    expect(idsFor(store, 'leaf', '1.0.0')).toEqual(['B-1', 'OWN-1']);
    expect(store.status).toEqual({
      advisories: 3,
      ecosystems: [
        { ecosystem: 'npm', count: 2, as_of: '2025-01-02T00:00:00.000Z', skipped: 0 },
        { ecosystem: 'PyPI', count: 1, as_of: '2025-01-03T00:00:00.000Z', skipped: 0 },
      ],
      known_exploited: { count: 1, as_of: null },
      epss: { count: 1, as_of: '2025-01-02T00:00:00.000Z' },
    });
  });

  test('keeps the later copy of a record, wherever it came from', async () => {
    const folder = newStore();
    await importAdvisories([await bucket('npm', A, B)], folder);
    const withdrawn = { ...A, ...at('09'), withdrawn: '2025-01-09T00:00:00Z' };
    const older = { ...B, ...at('01'), withdrawn: '2025-01-01T00:00:00Z' };
    await importAdvisories([makeFolder(osvFiles(withdrawn, older))], folder);
    await importAdvisories([makeFolder(osvFiles(A))], folder);
    expect(idsFor(open(folder), 'leaf', '1.0.0')).toEqual(['B-1']);
  });

  test('starts afresh with replace, even over a damaged store', async () => {
    const folder = makeFolder({ 'advisories.db': 'rubbish', '.1_1_gone_x.tmp': 'left' });
    const source = makeFolder(osvFiles(A));
    await expect(importAdvisories([source], folder)).rejects.toThrow('is damaged');
    await importAdvisories([source], folder, { replace: true });
    expect(readdirSync(folder)).toEqual(['advisories.db']);
  });

  test('does not disturb a reader', async () => {
    const folder = newStore();
    await importAdvisories([await bucket('npm', A)], folder);
    const reader = open(folder);
    await importAdvisories([await bucket('npm', B)], folder);
    expect(idsFor(reader, 'leaf', '1.0.0')).toEqual(['A-1']);
  });

  test('can say that a quiet feed is current', async () => {
    const folder = newStore();
    await importAdvisories([await bucket('npm', A)], folder);
    const now = new Date('2025-06-01T00:00:00Z');
    await importAdvisories([], folder, { current: ['npm'], now });
    expect(open(folder).coverageOf('npm').as_of).toBe(now.toISOString());
  });

  const bomb = Object.fromEntries([1, 2, 3, 4].map((n) => [`${n}.json`, Buffer.alloc(2 ** 25)]));

  test.each([
    [
      'is cut short',
      async () => (await zipOf(osvFiles(B))).subarray(0, 150),
      'cannot be read as a zip',
    ],
    ['is a web page', () => '<html>Sign in</html>', 'cannot be read as a zip'],
    ['is empty', () => zipOf({}), 'there is no advisory to import'],
    ['expands too far', () => zipOf(bomb), 'expands more than 200 times'],
  ])('leaves the store as it was if its zip %s', async (_when, make, message) => {
    const folder = newStore();
    await importAdvisories([await bucket('npm', A)], folder);
    const before = bytesOf(folder);
    const source = makeFolder({ 'npm/all.zip': await make(), ...osvFiles(PYTHON) });
    await expect(importAdvisories([source], folder)).rejects.toThrow(message);
    expect(bytesOf(folder).equals(before)).toBe(true);
  });

  test('writes nothing once it is cancelled', async () => {
    const folder = newStore();
    const stop = new AbortController();
    const many = Array.from({ length: 600 }, (_, index) => osvRecord(`M-${index}`, 'leaf'));
    const options = { signal: stop.signal, onProgress: () => stop.abort() };
    const source = makeFolder({ 'many.json': JSON.stringify(many) });
    await expect(importAdvisories([source], folder, options)).rejects.toThrow('aborted');
    expect(open(folder)).toBeUndefined();
  });
});

test.each([
  ['missing', 'PATH_NOT_FOUND'],
  ['notes.txt', 'ADVISORIES_UNREADABLE'],
  ['.', 'ADVISORIES_UNREADABLE'],
])('refuses the path %s', async (name, code) => {
  const path = join(makeFolder({ 'notes.txt': '' }), name);
  await expect(importAdvisories([path], newStore())).rejects.toMatchObject({ code });
});

test('a stray entry in another feed’s record does not cover an ecosystem, but still matches', async () => {
  const both = { ...A, affected: [...A.affected, ...PYTHON.affected] };
  for (const files of [{ 'npm/A-1.json': JSON.stringify(both) }, osvFiles(both, B)]) {
    const store = await storeOf(files);
    expect(covered(store)).toEqual(['npm']);
    expect(store.coverageOf('pypi')).toBeUndefined();
    expect(idsFor(store, 'leaf', '1.0', 'pypi')).toEqual(['A-1']);
  }
});

test('a date in the future does not make a feed look current', async () => {
  const store = await storeOf(osvFiles(A, { ...B, modified: '2999-01-01T00:00:00Z' }));
  expect(store.coverageOf('npm').as_of).toBe('2025-01-01T00:00:00.000Z');
});

describe('a store that', () => {
  async function changed(change) {
    const folder = newStore();
    await importAdvisories([makeFolder(osvFiles(A))], folder);
    writeFileSync(
      join(folder, 'advisories.db'),
      change(bytesOf(folder).toString('latin1')),
      'latin1',
    );
    return () => idsFor(open(folder), 'leaf', '1.0.0');
  }

  test.each([
    ['is cut short', (text) => text.slice(0, -70), 'is damaged'],
    ['has a changed byte', (text) => text.replace('\n"npm:leaf"', '\n"npm:loaf"'), 'is damaged'],
    [
      'is from a later version',
      (text) => text.replace('advisories 1', 'advisories 2'),
      'a later version',
    ],
  ])('%s is an error, and not an empty answer', async (_when, change, message) => {
    expect(await changed(change)).toThrow(message);
  });
});
