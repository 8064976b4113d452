// Compares the store with the specification's pseudocode, written out plainly over versions that are
// small whole numbers.
import { osvRecord } from '@codegenie/testing';
import fc from 'fast-check';
import { storeOf } from './stores';

const VERSIONS = [1, 2, 3, 4, 5, 6, 7, 8];
const TIES = ['fixed', 'introduced', 'last_affected', 'limit'];

const version = fc.constantFrom(...VERSIONS);
const start = fc.record({ kind: fc.constant('introduced'), at: fc.constantFrom(0, ...VERSIONS) });
const event = fc.oneof(
  start,
  fc.record({ kind: fc.constantFrom('fixed', 'fixed', 'last_affected'), at: version }),
  fc.record({ kind: fc.constantFrom('fixed', 'limit'), at: version }),
);
const range = fc
  .tuple(fc.array(event, { maxLength: 3 }), start, fc.array(event, { maxLength: 3 }))
  .map((parts) => parts.flat());
const entry = fc.record({
  isOwn: fc.constantFrom(true, true, false),
  ranges: fc.array(range, { minLength: 1, maxLength: 2 }),
  versions: fc.array(version, { maxLength: 2 }),
});

function inRange(v, events) {
  const limits = events.filter(({ kind }) => kind === 'limit');
  if (limits.length > 0 && !limits.some(({ at }) => v < at)) return false;
  let vulnerable = false;
  const sorted = events.toSorted(
    (a, b) => a.at - b.at || TIES.indexOf(a.kind) - TIES.indexOf(b.kind),
  );
  for (const { kind, at } of sorted) {
    if (kind === 'introduced' && v >= at) vulnerable = true;
    else if (kind === 'fixed' && v >= at) vulnerable = false;
    else if (kind === 'last_affected' && v > at) vulnerable = false;
  }
  return vulnerable;
}

function isVulnerable(v, entries) {
  return entries.some(
    ({ isOwn, versions, ranges }) =>
      isOwn && (versions.includes(v) || ranges.some((events) => inRange(v, events))),
  );
}

function lowestFix(v, entries) {
  const events = entries.filter(({ isOwn }) => isOwn).flatMap(({ ranges }) => ranges.flat());
  return VERSIONS.find(
    (one) =>
      one > v &&
      !isVulnerable(one, entries) &&
      events.some(({ kind, at }) => kind === 'fixed' && at === one),
  );
}

// As text, 10 would sort before 9.
const spell = (at) => (at === 0 ? '0' : `1.${at + 5}.0`);

test.each([
  ['npm', 'npm'],
  ['PyPI', 'pypi'],
  ['Maven', 'maven'],
])('matches and fixes in %s are those of the specification', async (osv, ecosystem) => {
  const cases = fc.sample(fc.array(entry, { minLength: 1, maxLength: 2 }), {
    seed: 7,
    numRuns: 600,
  });
  const records = cases.map((entries, index) =>
    osvRecord(`X-${index}`, '', {
      affected: entries.map(({ isOwn, ranges, versions }) => ({
        package: { ecosystem: isOwn ? osv : 'RubyGems', name: `p${index}` },
        versions: versions.map(spell),
        ranges: ranges.map((events) => ({
          type: 'ECOSYSTEM',
          events: events.map(({ kind, at }) => ({ [kind]: spell(at) })),
        })),
      })),
    }),
  );
  const store = await storeOf({ 'all.json': JSON.stringify(records) });
  for (const [index, entries] of cases.entries()) {
    const found = VERSIONS.map((v) =>
      store
        .flawsOf({ ecosystem, name: `p${index}`, version: spell(v) })
        .map((hit) => [hit.match, hit.fixed_in]),
    );
    const expected = VERSIONS.map((v) => {
      const fix = lowestFix(v, entries);
      return isVulnerable(v, entries) ? [['affected', fix === undefined ? null : spell(fix)]] : [];
    });
    expect({ entries, hits: found }).toEqual({ entries, hits: expected });
  }
});
