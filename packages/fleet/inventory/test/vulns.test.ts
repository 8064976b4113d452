import { openAdvisories } from '@codegenie/advisories';
import { importAdvisories } from '@codegenie/advisories/import';
import {
  makeFolder,
  makeRepository,
  osvFiles,
  osvRecord,
  writeFiles,
  git,
} from '@codegenie/testing';
import { statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { compileConditions, scan, search } from '../src';
import { fleetVulns, searchWithAdvisories, withAdvisories } from '../src/vulns';
import { repository, row, stock } from './stock';

const ID = 'CVE-2024-1';
const IGNORE = `[[IgnoredVulns]]\nid = "${ID}"\nreason = "not used"\n`;

function locked(version, entry = {}, folder = '') {
  const root = { name: 'app', dependencies: { tool: '^1.0.0' } };
  const packages = {
    '': root,
    'node_modules/tool': { version: '1.0.0', dependencies: { left: '*' } },
    'node_modules/left': { version, ...entry },
  };
  return {
    [`${folder}package.json`]: JSON.stringify(root),
    [`${folder}package-lock.json`]: JSON.stringify({ lockfileVersion: 3, packages }),
    [`${folder}index.js`]: "require('tool');\n",
  };
}

const FLEET = {
  old: locked('1.0.0'),
  fixed: locked('2.0.0'),
  loose: { 'package.json': '{"dependencies":{"left":">=1"}}' },
  excepted: { ...locked('1.0.0'), 'osv-scanner.toml': IGNORE },
  forked: locked('1.0.0', { resolved: 'git+https://git.example.test/left.git#abc' }),
  example: { ...locked('2.0.0'), ...locked('1.0.0', {}, 'examples/one/') },
  python: { 'requirements.txt': 'flask==1.0\n' },
};

let folder;
let advisories;
let store;

function gather(into, name, path, commit) {
  const client = { version: '0', commit: null };
  return scan({ store: into, key: name, name, path, commit, home: makeFolder(), client });
}

beforeAll(async () => {
  folder = makeFolder();
  const records = [
    osvRecord('GHSA-1', 'left', { fixed: '2.0.0', aliases: [ID], rating: 'HIGH' }),
    osvRecord('GHSA-2', 'acme/act', { ecosystem: 'GitHub Actions', fixed: '3.0.0', rating: 'LOW' }),
    osvRecord('GO-1', 'stdlib', { ecosystem: 'Go', fixed: '1.22.1' }),
    osvRecord('GONE-1', 'left', { withdrawn: '2024-01-01T00:00:00Z' }),
  ];
  await importAdvisories([makeFolder(osvFiles(...records))], folder);
  advisories = openAdvisories(folder);
  store = makeFolder();
  for (const [name, files] of Object.entries(FLEET)) await gather(store, name, makeFolder(files));
});

afterAll(() => advisories.close());

const ALL = [...Object.keys(FLEET), 'absent'].map(repository);
const ask = (options) => fleetVulns(store, ALL, advisories, options);
const names = (findings) => findings.map((one) => one.repository);
const verdicts = ({ repositories }) => repositories.map(({ verdict }) => verdict).join(' ');

function find(conditions, from = store, repositories = ALL) {
  return withAdvisories(compileConditions(conditions), folder, async (query) => {
    const said = [];
    for await (const { repository: one, match, gaps, problems } of searchWithAdvisories(
      from,
      repositories,
      query,
    ))
      if (match || gaps || problems.length > 0)
        said.push(`${one.name} ${match?.verdict ?? 'unsure'}${match && gaps ? '?' : ''}`);
    return said.join(', ');
  });
}

test('gives findings with their reach, and calls no repository clean that it could not judge', async () => {
  const answer = await ask();
  expect(answer.findings).toMatchObject([
    {
      repository: 'old',
      id: 'GHSA-1',
      package: { ecosystem: 'npm', name: 'left', version: '1.0.0' },
      file: 'package-lock.json',
      fixed_in: '2.0.0',
      reach: 'indirect',
      evidence: { name: 'tool', file: 'index.js', line: 1 },
      chain: { packages: ['tool@1.0.0', 'left@1.0.0'] },
    },
  ]);
  expect(names(answer.possible)).toEqual(['loose']);
  expect(answer.ignored).toMatchObject([{ exception: { reason: 'not used' } }]);
  expect(answer.in_other_roles).toBe(1);
  expect(verdicts(answer)).toBe('yes no not_known no not_known no not_known not_known');
  expect(answer.gaps).toContainEqual(
    expect.objectContaining({ repository: 'python', kind: 'no_advisories' }),
  );
  expect(answer.problems).toEqual([{ target: 'absent', reason: 'missing from the inventory' }]);
});

test('shows the ignored and the examples when asked', async () => {
  const { findings } = await ask({ showIgnored: true, all: true });
  expect(names(findings).sort()).toEqual(['example', 'excepted', 'old']);
});

test('for an id, neither an exception nor a missing feed makes a no', async () => {
  expect(verdicts(await ask({ id: ID.toLowerCase() }))).toBe(
    'yes no not_known yes not_known no not_known not_known',
  );
  expect((await ask({ id: 'GONE-1' })).gaps).toEqual([]);
});

test('with no store, or an id that it lacks, nothing is known', async () => {
  for (const answer of [await fleetVulns(store, ALL, undefined), await ask({ id: 'CVE-1-1' })]) {
    expect(verdicts(answer)).toMatch(/^(?:not_known ?)+$/);
    expect(answer.gaps).toMatchObject([
      { repository: null, remedy: expect.stringContaining('update-advisories') },
    ]);
  }
  await expect(find({ vuln: 'CVE-1-1', not: true })).rejects.toThrow('no advisory in the store');
  const query = compileConditions({ vuln: ID });
  await expect(withAdvisories(query, makeFolder(), jest.fn())).rejects.toThrow('there is no store');
  expect(() => [...search(store, ALL, query)]).toThrow('needs advisories');
  expect(() => compileConditions({ vuln: 'left' })).toThrow('is not the id of an advisory');
});

test.each([
  [{}, 'old yes, loose possible, excepted yes, forked unsure, python unsure, absent unsure'],
  [{ direct: true }, 'loose possible, forked unsure, python unsure, absent unsure'],
  [{ path: 'osv-scanner.toml' }, 'excepted yes, absent unsure'],
  [{ package: 'npm:tool@2', direct: true }, 'absent unsure'],
  [
    { not: true },
    'fixed yes, loose possible, forked possible?, example yes, python possible?, absent unsure',
  ],
])('a vuln condition with %j', async (more, said) => {
  expect(await find({ vuln: ID, ...more })).toBe(said);
});

test('an entry of 0.1.0 is answered from its rows, and says what it lacks', async () => {
  const old = stock({
    old: [
      row('package', 'right', '1.0.0'),
      row('package', 'other', '1.0.0'),
      row('package', 'left', '1.0.0'),
      row('package', 'left', '${version}', { file: 'g' }),
      row('package', 'flask', '1.0', { ecosystem: 'pypi', file: 'requirements.txt' }),
      row('action', 'acme/act/sub', 'v2', { file: '.github/workflows/ci.yml' }),
      row('runtime', 'go', '1.21', { file: 'go.mod' }),
    ],
    fixed: [row('package', 'left', '2.0.0')],
  });
  const answer = await fleetVulns(old.store, old.repositories, advisories);
  const brief = (findings) => findings.map(({ id, file, reach }) => `${id} ${file} ${reach}`);
  expect(brief(answer.findings)).toEqual([
    'GHSA-1 f unknown',
    'GHSA-2 .github/workflows/ci.yml unknown',
  ]);
  expect(brief(answer.possible)).toEqual(['GHSA-1 g unknown', 'GO-1 go.mod unknown']);
  expect(verdicts(answer)).toBe('yes not_known');
  expect(answer.gaps.map(({ message }) => message).join()).toMatch(
    /PyPI.*reach, exceptions and where/,
  );
  expect(await find({ vuln: ID }, old.store, old.repositories)).toBe('old yes?, fixed unsure');
});

test("a commit's subjects are written again only if they changed or are damaged", async () => {
  const into = makeFolder();
  const path = makeRepository(locked('1.0.0'));
  const again = () => gather(into, 'a', path, git(path, 'rev-parse', 'HEAD').trim());
  const answer = () => fleetVulns(into, [repository('a')], advisories);
  const file = join(into, 'repos/a/subjects.jsonl');
  await again();
  const { ino, size } = statSync(file);
  await again();
  expect(statSync(file).ino).toBe(ino);
  truncateSync(file, size - 9);
  expect((await answer()).problems[0].reason).toContain('damaged');
  await again();
  expect(names((await answer()).findings)).toEqual(['a']);
  writeFiles(path, { 'osv-scanner.toml': IGNORE });
  git(path, 'add', '-A');
  git(path, 'commit', '-qm', 'Ignore it');
  writeFiles(path, { 'osv-scanner.toml': '' });
  await again();
  expect(names((await answer()).ignored)).toEqual(['a']);
});
