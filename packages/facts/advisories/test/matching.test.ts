import { osvRecord } from '@codegenie/testing';
import { idsFor, storeOf, storeWith } from './stores';

const HIGH = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:N/A:H';

async function hitFor(record, version, { ecosystem = 'npm', name = 'leaf', range } = {}) {
  const store = await storeWith(...[record].flat());
  const hits = store.flawsOf({ ecosystem, name, version, range });
  expect(hits.length).toBeLessThan(2);
  return hits[0];
}

describe('a locked version', () => {
  const leaf = (invented) => osvRecord('X-1', 'leaf', invented);
  const ranges = (...list) => ({ entry: { ranges: list } });
  const git = { type: 'GIT', events: [{ introduced: 'abc123' }] };

  test.each([
    ['below every version', { fixed: '1.0.0' }, '0.0.0-0', 'affected', '1.0.0'],
    ['the fix itself', { fixed: '1.0.0' }, '1.0.0', undefined],
    ['a prerelease of the fix', { fixed: '1.0.0' }, '1.0.0-rc.1', 'affected', '1.0.0'],
    [
      'the last affected',
      { events: [{ introduced: '0' }, { last_affected: '2.0.0' }] },
      '2.0.0',
      'affected',
      null,
    ],
    [
      'past the first of two last affected',
      { events: [{ introduced: '0' }, { last_affected: '1.0.0' }, { last_affected: '2.0.0' }] },
      '1.5.0',
      undefined,
    ],
    [
      'fixed and introduced at once, out of order',
      {
        events: [
          { introduced: '2.0.0' },
          { fixed: '3.0.0' },
          { fixed: '2.0.0' },
          { introduced: '0' },
        ],
      },
      '1.0.0',
      'affected',
      '3.0.0',
    ],
    ['at a limit', { events: [{ introduced: '0' }, { limit: '2.0.0' }] }, '2.0.0', undefined],
    [
      'after a range of commits',
      ranges(git, { type: 'SEMVER', events: [{ introduced: '1.0.0' }] }),
      '1.0.0',
      'affected',
      null,
    ],
    ['with only a range of commits', ranges(git), '1.0.0', 'unclear_advisory', null],
    ['beside a bound that is no version', { fixed: 'soon' }, '1.0.0', 'unclear_advisory', null],
    ['that is no version', { fixed: '1.0.0' }, 'main', 'unknown_version', null],
    ['that is no version, where all are affected', {}, 'main', 'affected', null],
    ['in a withdrawn record', { withdrawn: '2024-01-01T00:00:00Z' }, '1.0.0', undefined],
  ])('%s', async (_when, invented, version, match, fix = undefined) => {
    const hit = await hitFor(leaf(invented), version);
    expect([hit?.match, hit?.fixed_in]).toEqual([match, fix]);
  });

  test('is compared with a list by its ecosystem’s equality', async () => {
    const record = leaf({ ecosystem: 'PyPI', entry: { ranges: [git], versions: ['1.0'] } });
    expect(await hitFor(record, '1.0.0', { ecosystem: 'pypi' })).toMatchObject({
      match: 'affected',
    });
    expect(await hitFor(record, '1.0.1', { ecosystem: 'pypi' })).toBeUndefined();
  });

  test('gets a fix that is spelled like it', async () => {
    const record = leaf({ ecosystem: 'Go', fixed: '0.2.0' });
    const hit = await hitFor(record, 'v0.0.0-20200101000000-abcdef123456', { ecosystem: 'golang' });
    expect(hit.fixed_in).toBe('v0.2.0');
  });
});

describe.each([
  ['npm', 'npm', 'Leaf', 'Leaf', 'leaf', '^1.2.0'],
  ['PyPI', 'pypi', 'Jw.Util', 'jw-util', 'jwutil', '~=1.2'],
  ['Go', 'golang', 'example.com/Leaf', 'example.com/Leaf', 'example.com/leaf', '>=1.2.0 <2.0.0'],
  ['crates.io', 'cargo', 'leaf', 'leaf', 'leaves', '1.2'],
  ['Maven:https://maven.example', 'maven', 'org.a:leaf', 'org.a:leaf', 'org.b:leaf', '[1.2,2)'],
  ['RubyGems', 'gem', 'leaf', 'leaf', 'leaves', '~> 1.2'],
  ['Packagist', 'composer', 'A/Leaf', 'a/leaf', 'b/leaf', '^1.2'],
  ['NuGet', 'nuget', 'A.Leaf', 'a.leaf', 'a-leaf', '[1.2,2)'],
  ['Hex', 'hex', 'leaf', 'leaf', 'leaves', '~> 1.2'],
  ['Pub', 'pub', 'leaf', 'leaf', 'leaves', '^1.2.0'],
  ['SwiftURL', 'swift', 'https://a.test/B/leaf.git', 'a.test/b/leaf', 'a.test/leaf', '^1.2.0'],
  ['GitHub Actions', 'github-actions', 'A/Leaf', 'a/leaf', 'b/leaf', '1.x'],
])('in %s', (osv, ecosystem, written, same, other, range) => {
  test('names and ranges go by its own rules', async () => {
    const between = (id, introduced, fixed) =>
      osvRecord(id, written, { ecosystem: osv, introduced, fixed });
    const store = await storeWith(
      between('PART', '1.0.0', '1.5.0'),
      between('WHOLE', '1.0.0', '3.0.0'),
      between('BELOW', '0', '0.9.0'),
      between('ABOVE', '2.1.0'),
    );
    expect(idsFor(store, same, '1.2.0', ecosystem)).toEqual(['PART', 'WHOLE']);
    expect(idsFor(store, other, '1.2.0', ecosystem)).toEqual([]);
    expect(store.flawsOf({ ecosystem, name: same, version: null, range })).toMatchObject([
      { id: 'PART', match: 'part_of_range', fixed_in: '1.5.0' },
      { id: 'WHOLE', match: 'whole_range' },
    ]);
  });
});

test('a version that is neither locked nor declared may be any', async () => {
  const record = osvRecord('X-1', 'leaf', { fixed: '1.0.0' });
  expect(await hitFor(record, null)).toMatchObject({ match: 'unknown_version' });
  expect(await hitFor(record, null, { range: 'latest' })).toMatchObject({
    match: 'unknown_version',
  });
});

test.each([
  ['>=1.0.0', '1.1.0'],
  ['>=2.0.0-rc.1', '2.0.0-rc.3'],
])('for the range %s, the fix is %s', async (range, fix) => {
  const records = [
    osvRecord('X-1', 'leaf', { fixed: '1.1.0', aliases: ['X-2'] }),
    osvRecord('X-2', 'leaf', { introduced: '2.0.0-0', fixed: '2.0.0-rc.3' }),
  ];
  expect(await hitFor(records, null, { range })).toMatchObject({ fixed_in: fix });
});

describe('aliases', () => {
  test('merge at any remove, and the fix clears every record', async () => {
    const hit = await hitFor(
      [
        osvRecord('PYSEC-1', 'leaf', { fixed: '1.1.0', aliases: ['CVE-2020-1'] }),
        osvRecord('LINK-1', 'other', { aliases: ['CVE-2020-1', 'GHSA-a'] }),
        osvRecord('GHSA-a', 'leaf', { fixed: '1.2.0' }),
      ],
      '1.0.0',
    );
    expect(hit).toMatchObject({
      id: 'GHSA-a',
      aliases: ['CVE-2020-1', 'LINK-1', 'PYSEC-1'],
      fixed_in: '1.2.0',
    });
  });

  test('are not what is related, upstream or withdrawn', async () => {
    const store = await storeWith(
      osvRecord('A-1', 'leaf', { related: ['B-1'], upstream: ['B-1'] }),
      osvRecord('B-1', 'leaf'),
      osvRecord('C-1', 'leaf', { aliases: ['A-1', 'B-1'], withdrawn: '2024-01-01T00:00:00Z' }),
    );
    expect(idsFor(store, 'leaf', '1.0.0')).toEqual(['A-1', 'B-1']);
    expect(store.describe('c-1')).toMatchObject({ id: 'C-1', withdrawn: true });
    expect(store.describe('D-1')).toBeUndefined();
  });

  test('lend their score', async () => {
    const scored = { severity: [{ type: 'CVSS_V3', score: HIGH }], aliases: ['GO-1'] };
    const hit = await hitFor(
      [osvRecord('GO-1', 'leaf'), osvRecord('GHSA-a', 'other', scored)],
      '1.0.0',
    );
    expect(hit).toMatchObject({ id: 'GO-1', severity: 'high', score: 7.5 });
  });
});

test.each([
  [['CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:C/C:H/I:H/A:H', HIGH], undefined, 'critical', 10],
  [['CVSS:3.0/AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N'], 'LOW', 'medium', 6.1],
  [['CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N'], undefined, 'critical', 9.3],
  [['AV:N/AC:H/Au:N/C:P/I:N/A:N'], undefined, 'low', 2.6],
  [['AV:N/AC:L/Au:N/C:C/I:C/A:C', HIGH], undefined, 'high', 7.5],
  [['CVSS:3.1/AV:N', 'CVSS:3.1/nonsense'], 'MODERATE', 'medium', null],
  [[], undefined, 'unknown', null],
])('the vectors %j with the word %s are %s', async (vectors, rating, severity, score) => {
  const scores = vectors.map((vector) => ({ type: 'CVSS', score: vector }));
  const hit = await hitFor(osvRecord('X-1', 'leaf', { severity: scores, rating }), '1.0.0');
  expect(hit).toMatchObject({ severity, score });
});

test('malware and RustSec’s warnings have kinds of their own', async () => {
  expect(await hitFor(osvRecord('MAL-1', 'leaf'), '1.0.0')).toMatchObject({
    kind: 'malware',
    severity: 'critical',
    isForAnyVersion: true,
  });
  const entry = { database_specific: { informational: 'unmaintained' } };
  expect(await hitFor(osvRecord('R-1', 'leaf', { entry }), '1.0.0')).toMatchObject({
    kind: 'unmaintained',
  });
});

test.each([
  [{ imports: [{ path: 'a.test/leaf', symbols: ['T.Run'] }] }, ['a.test/leaf.T.Run']],
  [
    { imports: [{ modules: ['leaf', 'leaf.io'], attribute: 'load' }] },
    ['leaf.load', 'leaf.io.load'],
  ],
  [{ affects: { functions: ['leaf::T::new'] }, affected_functions: null }, ['leaf.T.new']],
  [{ affected_functions: ['(leaf).merge', '(leaf)'] }, ['leaf.merge', 'leaf']],
])('the functions of %j are qualified', async (specific, functions) => {
  const record = osvRecord('X-1', 'leaf', { entry: { ecosystem_specific: specific } });
  expect((await hitFor(record, '1.0.0')).code).toMatchObject([{ functions }]);
});

test('exploitation is joined by CVE, and is not known without its list', async () => {
  const record = osvRecord('GHSA-a', 'leaf', { aliases: ['CVE-2020-1'] });
  expect(await hitFor(record, '1.0.0')).toMatchObject({ known_exploited: null, epss: null });
  const store = await storeOf({
    'a.json': JSON.stringify([record, osvRecord('GHSA-b', 'leaf')]),
    'kev.json': JSON.stringify({ vulnerabilities: [{ cveID: 'CVE-2020-1' }] }),
    'epss.csv':
      '#score_date:2025-01-02T00:00:00Z\r\ncve,epss,percentile\r\nCVE-2020-1,0.25,0.9\r\n',
  });
  expect(store.flawsOf({ ecosystem: 'npm', name: 'leaf', version: '1.0.0' })).toMatchObject([
    { known_exploited: true, epss: 0.25 },
    { known_exploited: false, epss: null },
  ]);
});
