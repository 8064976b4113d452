import { compareVersions, sortVersions, type Scheme } from '../src';

// Each list rises, and `=` joins spellings of one version.
test.each<[Scheme, string]>([
  [
    'npm',
    '1.0.0-0 1.0.0-alpha 1.0.0-alpha.1 1.0.0-alpha.beta 1.0.0-beta.2 1.0.0-beta.11 1.0.0=1.0.0+b 1.9.0 1.10.0',
  ],
  [
    'golang',
    'v0.0.0-20191109021931-daa7c04131f5 v0.0.0-20200101000000-0a7c04131f5d v1.2.3 v1.2.4-0.20191109021931-daa7c04131f5 v1.2.4-rc.1 v1.2.4 v2.0.0+incompatible',
  ],
  ['nuget', '1.0-alpha=1.0.0-ALPHA 1.0-Beta 1=1.0.0.0 1.0.0.1 1.0.1'],
  [
    'pypi',
    '1.0.dev1 1.0a1.dev1 1.0a1=1.0-ALPHA.1 1.0b2 1.0rc1=1.0c1 1.0=1.0.0 1.0+abc 1.0+5 1.0.post1.dev1 1.0.post1=1.0-1 1.1 2024.1 1!0.1',
  ],
  [
    'maven',
    '1-alpha-1=1.0a1 1-beta 1.0-M2 1.0.RC1=1-cr1 1-SNAPSHOT 1=1.0.0.RELEASE=1.Final 1-sp 1-jre 1-1 1.0.1=1..1 1.10',
  ],
  ['gem', '1.0.a=1.a 1.0.b1 1.0.b10 1.0-1=1.0.pre.1 1.0.rc1 1=1.0.0 1.0.0.1 1.10'],
  [
    'composer',
    '1.0-dev 1.0-alpha1=1.0a1 1.0-beta2 1.0-RC1-dev 1.0-RC1 1.0=v1.0.0.0 1.0-p1 1.0.0.1',
  ],
  ['tag', '8 v18=18.x 20-alpine 20.1'],
  ['runtime:java', '1.7 1.8=8=1_8 temurin-17 21'],
])('%s has its own order', (scheme, list) => {
  const ranked = list
    .split(' ')
    .flatMap((same, rank) => same.split('=').map((text) => ({ text, rank })));
  for (const a of ranked)
    for (const b of ranked) {
      const order = Math.sign(compareVersions(scheme, a.text, b.text) ?? NaN) + 0;
      expect([a.text, b.text, order]).toEqual([a.text, b.text, Math.sign(a.rank - b.rank)]);
    }
});

test('what is not a version has no order, and is sorted last', () => {
  expect(compareVersions('npm', 'latest', '1.0.0')).toBeUndefined();
  expect(compareVersions('maven', '1', '1-'.repeat(9999))).toBeUndefined();
  expect(sortVersions('tag', ['lts', '20', 'latest', '8'])).toEqual(['8', '20', 'latest', 'lts']);
});
