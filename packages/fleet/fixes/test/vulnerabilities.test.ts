import { importAdvisories } from '@codegenie/advisories/import';
import { git, makeFolder, osvFiles, osvRecord, writeFiles } from '@codegenie/testing';
import {
  applyFixes,
  planUpgrade,
  planVulnerabilityFixes,
  proveChanges,
  type Selection,
} from '../src';
import { env, makeShop, recipeThat } from './shop';

const advisories = makeFolder();
const options = { env, recipes: [recipeThat()] };
const shop = makeShop();
const plan = (selection: Selection, root = shop) =>
  planVulnerabilityFixes(root, { advisories, ...selection }, options);

beforeAll(() =>
  importAdvisories(
    [
      makeFolder(
        osvFiles(
          osvRecord('TEST-1', 'ant', {
            fixed: '1.0.1',
            rating: 'HIGH',
            aliases: ['CVE-2020-0001'],
          }),
          osvRecord('TEST-2', 'ant', { rating: 'LOW' }),
          osvRecord('TEST-3', 'bee', { fixed: '1.0.2', rating: 'LOW' }),
          osvRecord('TEST-4', 'dog', { introduced: '1.0.2' }),
          osvRecord('MAL-2020-1', 'cat'),
        ),
      ),
    ],
    advisories,
  ),
);

test('fixes what vulns finds, explains the rest, and writes nothing', async () => {
  const { fixes, unfixed } = await plan({});
  expect(fixes).toMatchObject([
    {
      package: { name: 'ant' },
      to: ['1.0.1'],
      advisories: [{ severity: 'high', reach: expect.any(String) }],
    },
    { package: { name: 'bee' }, to: ['1.0.2'] },
  ]);
  expect(unfixed).toMatchObject([
    {
      package: { name: 'ant', version: '1.0.1' },
      advisories: [{ id: 'TEST-2' }],
      reason: 'no_fix',
    },
    { package: { name: 'cat' }, reason: 'malware' },
  ]);
  expect(git(shop, 'status', '--porcelain', '--ignored')).toBe('');
});

test.each<[Selection, string[]]>([
  [{ ids: ['cve-2020-0001'] }, ['ant']],
  [{ packages: ['bee'] }, ['bee']],
  [{ minSeverity: 'high' }, ['ant']],
])('%j selects %j', async (selection, names) => {
  expect((await plan(selection)).fixes.map((fix) => fix.package.name)).toEqual(names);
});

test('an ignored finding is counted, and is fixed only if it is named', async () => {
  const root = makeShop({
    'osv-scanner.toml': '[[IgnoredVulns]]\nid = "TEST-3"\nreason = "unused"\n',
  });
  expect(await plan({ packages: ['bee'] }, root)).toMatchObject({
    fixes: [],
    notes: [expect.stringMatching(/ignores.*: 1/)],
  });
  expect((await plan({ ids: ['TEST-3'] }, root)).fixes).toHaveLength(1);
});

test('a range without a lock is not passed over', async () => {
  const { unfixed } = await plan(
    { ids: ['TEST-3'] },
    makeShop({ 'web/package.json': '{ "dependencies": { "bee": "^0.9.0" } }' }),
  );
  expect(unfixed).toMatchObject([
    { file: 'web/package.json', hint: 'raise the range to 1.0.2, or commit a lock' },
  ]);
});

test('a misspelt package, an unknown id and a missing store do not pass for a clean result', async () => {
  expect((await plan({ packages: ['bea'] })).notes).toEqual([
    expect.stringContaining('did you mean bee?'),
  ]);
  await expect(plan({ ids: ['TEST-9'] })).rejects.toThrow('no advisory in the store has the id');
  await expect(plan({ advisories: makeFolder() })).rejects.toThrow('there are no advisories yet');
});

test('an upgrade to a version with a new flaw is refused', async () => {
  const { unfixed } = await planUpgrade(
    shop,
    { name: 'dog', version: '1.0.2', advisories },
    options,
  );
  expect(unfixed).toMatchObject([{ message: expect.stringContaining('brings TEST-4') }]);
});

test("someone else's change passes the same proof", async () => {
  const root = makeShop();
  const made = await plan({ packages: ['bee'] }, root);
  const prove = () =>
    proveChanges(root, { base: 'HEAD', subjects: made.fixes, advisories }, options);
  writeFiles(root, { 'index.js': '' });
  expect(await prove()).toEqual({ ok: false, problem: 'bee 1.0.0 is still in package-lock.json' });
  await applyFixes(made, options);
  expect(await prove()).toMatchObject({
    ok: true,
    value: [{ to: ['1.0.2'], moved: [{ name: 'bee' }] }],
  });
  const work = { base: 'HEAD', subjects: made.fixes, advisories };
  const tested = (command: string) =>
    proveChanges(root, work, { ...options, verify: ['sh', '-c', command], sandbox: 'none' });
  expect(await tested('test -f index.js')).toMatchObject({
    value: [{ checks: expect.arrayContaining(['"sh -c test -f index.js" passes']) }],
  });
  expect(await tested('exit 1')).toMatchObject({
    problem: expect.stringContaining('fails before'),
  });
  writeFiles(root, {
    'package-lock.json': String(made.changes[0].after).replace('"1.0.0"', '"1.0.2"'),
  });
  expect(await prove()).toEqual({
    ok: false,
    problem: 'other packages moved too: ant 1.0.0 → 1.0.2',
  });
});
