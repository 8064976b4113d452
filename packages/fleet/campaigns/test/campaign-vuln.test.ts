import { defaultAdvisoriesFolder } from '@codegenie/advisories';
import { importAdvisories } from '@codegenie/advisories/import';
import { collect } from '@codegenie/gather';
import { compileConditions } from '@codegenie/inventory';
import { withAdvisories } from '@codegenie/inventory/vulns';
import { makeFolder, osvFiles, osvRecord } from '@codegenie/testing';
import { matchesAsJson, snapshotFor } from '../src/matches';
import { prove } from '../src/proof/proof';
import { BUMP, FILE, fleetWith } from './campaigns';

const ID = 'CVE-2024-1';

function importInto(folder) {
  const aliases = [ID];
  const records = [
    osvRecord('GHSA-1', 'lodash', { fixed: '4.17.21', aliases }),
    osvRecord('GHSA-2', 'acme/act', { ecosystem: 'GitHub Actions', fixed: '3.0.0', aliases }),
    osvRecord('GO-1', 'stdlib', { ecosystem: 'Go', fixed: '1.22.1', aliases }),
  ];
  return importAdvisories([makeFolder(osvFiles(...records))], folder);
}

function locked(version, entry = {}) {
  const root = { dependencies: { tool: '^1.0.0' } };
  const packages = {
    '': root,
    'node_modules/tool': { version: '1.0.0', dependencies: { lodash: '^4.0.0' } },
    'node_modules/lodash': { version, ...entry },
  };
  return {
    'package.json': JSON.stringify(root),
    'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages }),
  };
}

const OLD = locked('4.17.20');
const GO = { 'go.mod': 'module a\n\ngo 1.21\n\ntoolchain go1.21.5\n' };
const using = (digit, version) => ({
  '.github/workflows/ci.yml': `on: push\njobs:\n  a:\n    steps:\n      - uses: acme/act@${digit.repeat(40)} # ${version}\n`,
});

test.each([
  ['an upgrade', OLD, locked('4.17.21'), 'proved'],
  ['a new commit of an action', using('a', 'v2.0.0'), using('b', 'v3.0.0'), 'proved'],
  [
    'too small an upgrade',
    locked('4.17.1'),
    OLD,
    `still holds: lodash 4.17.20 in package-lock.json:1 (GHSA-1, fixed in 4.17.21)`,
  ],
  [
    'an exception',
    OLD,
    { ...OLD, 'osv-scanner.toml': `[[IgnoredVulns]]\nid = "${ID}"\n` },
    'still holds',
  ],
  [
    'a stated version of Go',
    GO,
    { ...GO, 'osv-scanner.toml': 'GoVersionOverride = "1.23.0"\n' },
    'still holds',
  ],
  ['a deleted lock', OLD, { 'package.json': OLD['package.json'] }, 'package-lock.json is gone'],
  [
    'the same version from git',
    OLD,
    locked('4.17.20', { resolved: 'git+https://git.example.test/lodash.git#abc' }),
    'no proof: the change moves a package to another source in package-lock.json',
  ],
  [
    'a new comment on the old commit',
    using('a', 'v2.0.0'),
    using('a', 'v3.0.0'),
    'keeps the commit',
  ],
])('the proof of %s', async (_change, files, changed, said) => {
  const folder = makeFolder();
  await importInto(folder);
  const proof = await withAdvisories(compileConditions({ vuln: ID }), folder, async (query) => {
    async function snapshot(tree, base) {
      const place = { home: makeFolder(), out: makeFolder() };
      return snapshotFor(query, await collect(makeFolder(tree), place), place, base?.collected);
    }
    const before = await snapshot(files);
    expect(JSON.parse(matchesAsJson(query, before))).toMatchObject([
      { kind: 'vuln', fixed_in: expect.any(String) },
    ]);
    return prove(query, before, await snapshot(changed, before));
  });
  expect(proof.ok ? 'proved' : proof.problem).toContain(said);
});

test('a campaign opens a pull request where the flaw is, once there are advisories', async () => {
  const { go, status, home } = await fleetWith(
    BUMP,
    FILE.replace(/^find:.*(?:\n .*)*/m, `find: { vuln: ${ID} }`),
  );
  await importInto(defaultAdvisoriesFolder(home));
  await go();
  expect(JSON.stringify(await status())).toMatch(/acme\/api.*"open"/);
});
