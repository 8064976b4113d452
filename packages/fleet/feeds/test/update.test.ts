import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FEEDS } from '@codegenie/advisories';
import { importAdvisories } from '@codegenie/advisories/import';
import { makeFolder, osvFiles, writeFiles } from '@codegenie/testing';
import { updateAdvisories } from '../src';
import { feedsFor } from '../src/feeds';
import { EPSS, openMirror, outcomes, record, ZIP, zipOf } from './mirror';

const ONE = record('CVE-2024-1', 1);
const TWO = record('CVE-2024-2', 2);
const CSV = '/npm/modified_id.csv';

test('fills a new store, and later only checks that it is current', async () => {
  const { update, flaws } = await openMirror();
  expect(outcomes(await update())).toBe('downloaded downloaded downloaded');
  expect(flaws()).toMatchObject([{ id: 'CVE-2024-1', known_exploited: true, epss: 0.5 }]);
  const now = new Date(Date.now() + 86_400_000);
  const again = await update({ now });
  expect(outcomes(again)).toBe('unchanged unchanged unchanged');
  expect(again.status.ecosystems).toMatchObject([{ count: 1, as_of: now.toISOString() }]);
  expect(outcomes(await update())).toBe('unchanged unchanged unchanged');
});

test('what the mirror lacks is missing, and is neither lost nor taken for current', async () => {
  const { update, files, ids } = await openMirror();
  const first = await update({ ecosystems: [] });
  expect(first.feeds.filter(({ outcome }) => outcome === 'missing')).toHaveLength(FEEDS.length - 1);
  files[ZIP] = undefined;
  files[EPSS] = undefined;
  const second = await update();
  expect(outcomes(second)).toBe('missing unchanged missing');
  expect(second.status).toEqual(first.status);
  expect(ids()).toEqual(['CVE-2024-1']);
});

test('a mirror with no feed at all is an error', async () => {
  const { update, url } = await openMirror();
  await expect(update({ mirror: `${url}/wrong` })).rejects.toThrow('there is no feed at all');
});

test('fetches single records where few changed, and the zip again after a week', async () => {
  const { update, publish, requests, ids } = await openMirror();
  await update();
  await publish(
    record('CVE-2024-1', 3, { withdrawn: '2024-01-03T00:00:00Z' }),
    TWO,
    record('X', 1),
  );
  requests.length = 0;
  expect((await update()).feeds[0]).toMatchObject({ outcome: 'patched', records: 2 });
  expect(requests.filter(({ path }) => path === ZIP)).toMatchObject([{ method: 'HEAD' }]);
  expect(ids()).toEqual(['CVE-2024-2']);
  expect((await update()).feeds[0].outcome).toBe('unchanged');
  await update({ now: new Date(Date.now() + 8 * 86_400_000) });
  expect(ids()).toEqual(['CVE-2024-2', 'X']);
});

const many = Array.from({ length: 5000 }, (_, at) => `${TWO.modified},MANY-${at}\n`).join('');

test.each([
  ['there is no list', CSV, undefined],
  ['the list is refused', CSV, (_, response) => response.writeHead(403).end()],
  ['the list is out of date', CSV, `${ONE.modified},CVE-2024-1\n`],
  ['the list stops short', CSV, `${TWO.modified},CVE-2024-2\n`],
  ['the list names a path', CSV, `${TWO.modified},../x\n${ONE.modified},CVE-2024-1\n`],
  ['many changed', CSV, `${many}${ONE.modified},CVE-2024-1\n`],
  ['a record is not there', '/npm/CVE-2024-2.json', undefined],
  ['a record is cut short', '/npm/CVE-2024-2.json', '{"id":"CVE-2024-2"'],
  ['a record is an old copy', '/npm/CVE-2024-2.json', JSON.stringify(record('CVE-2024-2', 1))],
])('falls back on the zip when %s', async (_when, path, file) => {
  const { update, publish, files, ids } = await openMirror();
  await update();
  await publish(ONE, TWO);
  files[path] = file;
  expect((await update()).feeds[0].outcome).toBe('downloaded');
  expect(ids()).toEqual(['CVE-2024-1', 'CVE-2024-2']);
});

test('a record dated in the future hides no later change', async () => {
  const { update, publish, ids } = await openMirror();
  const future = record('A', 100_000);
  await publish(ONE, future);
  await update();
  await publish(ONE, future, TWO);
  expect((await update()).feeds[0].outcome).toBe('patched');
  await publish(ONE, future, TWO, record('Z', 3));
  await update();
  expect(ids()).toEqual(['A', 'CVE-2024-1', 'CVE-2024-2', 'Z']);
});

test('goes by Last-Modified without a tag, and an old copy on a mirror stays old', async () => {
  const { update, files } = await openMirror();
  const zip = files[ZIP];
  const date = 'Tue, 02 Jan 2024 00:00:00 GMT';
  files[ZIP] = ({ headers }, response) =>
    response
      .writeHead(headers['if-modified-since'] === date ? 304 : 200, { 'last-modified': date })
      .end(zip);
  await update();
  const again = await update();
  expect(outcomes(again)).toBe('unchanged unchanged unchanged');
  expect(again.status.ecosystems[0].as_of).toBe(ONE.modified);
});

test.each([
  ['the store is deleted', (folder) => rmSync(join(folder, 'advisories.db'))],
  [
    'the store is replaced by hand',
    (folder) => importAdvisories([makeFolder(osvFiles(TWO))], folder, { replace: true }),
  ],
  ['the state is damaged', (folder) => writeFileSync(join(folder, 'downloads.json'), '{')],
  [
    'the state is of a later version',
    (folder) => {
      const state = JSON.parse(readFileSync(join(folder, 'downloads.json'), 'utf8'));
      writeFiles(folder, { 'downloads.json': JSON.stringify({ ...state, format_version: 2 }) });
    },
  ],
])('downloads everything again after %s', async (_when, change) => {
  const { update, folder, ids } = await openMirror();
  await update();
  await change(folder);
  expect(outcomes(await update())).toBe('downloaded downloaded downloaded');
  expect(ids()).toContain('CVE-2024-1');
});

test('a copy of the folder, as from a CI cache, carries on, but not with another mirror', async () => {
  const { update, folder, url } = await openMirror();
  await update();
  const copy = join(makeFolder({}), 'copy');
  cpSync(folder, copy, { recursive: true });
  const report = await updateAdvisories(copy, { mirror: url, ecosystems: ['npm'] });
  expect(outcomes(report)).toBe('unchanged unchanged unchanged');
  const other = await openMirror();
  expect(outcomes(await update({ mirror: other.url }))).toBe('downloaded downloaded downloaded');
});

test('two updates at once take turns, and clear what a killed one left', async () => {
  const { update, folder } = await openMirror();
  writeFiles(folder, { '.downloads/Go/all.zip': 'half' });
  const steps = [];
  const onProgress = ({ step }) => steps.push(step);
  const reports = await Promise.all([update(), update({ onProgress })]);
  expect(reports.map(({ feeds }) => feeds[0].outcome)).toEqual(['downloaded', 'unchanged']);
  expect(steps[0]).toBe('wait');
  expect(readdirSync(folder)).toEqual(['advisories.db', 'downloads.json']);
});

test('a bad record is counted and skipped', async () => {
  const { update, files } = await openMirror();
  files[ZIP] = await zipOf({ ...osvFiles(ONE), 'bad.json': '{' });
  expect(await update()).toMatchObject({
    imported: 1,
    skipped: 1,
    problems: [{ where: 'npm/all.zip: bad.json' }],
  });
});

test("names an ecosystem as OSV does or as we do, and knows each publisher's address", () => {
  const names = ['crates.io', 'cargo', 'PYPI', 'golang', 'github-actions'];
  expect(feedsFor(names, undefined).map(({ url }) => url.href)).toEqual([
    'https://storage.googleapis.com/osv-vulnerabilities/crates.io/all.zip',
    'https://storage.googleapis.com/osv-vulnerabilities/PyPI/all.zip',
    'https://storage.googleapis.com/osv-vulnerabilities/Go/all.zip',
    'https://storage.googleapis.com/osv-vulnerabilities/GitHub%20Actions/all.zip',
    'https://www.cisa.gov/sites/default/files/feeds/known_exploited_vulnerabilities.json',
    'https://epss.empiricalsecurity.com/epss_scores-current.csv.gz',
  ]);
  expect(() => feedsFor(['mavn'], undefined)).toThrow('there is no ecosystem "mavn"');
  expect(() => feedsFor(['conda'], undefined)).toThrow('OSV has no feed for conda');
  expect(() => feedsFor([], 'ftp://me:secret@127.0.0.1')).toThrow(/^the mirror is not an http/);
});
