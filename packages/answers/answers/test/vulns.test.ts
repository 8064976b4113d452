import { git, makeRepository, osvRecord, writeFiles } from '@codegenie/testing';
import { failureOf } from '../src/vulns';
import { asking, LEAF, namesIn, npmProject, vulnsOf } from './advised';

const FLAW = osvRecord('GHSA-leaf', 'leaf', {
  fixed: '1.0.1',
  rating: 'HIGH',
  aliases: ['CVE-2020-1'],
});
const OTHER = osvRecord('GHSA-other', 'other');
const workflow = (...uses) => ({
  '.github/workflows/ci.yml': `on: push\njobs:\n  a:\n    steps:\n${uses.map((one) => `      - uses: ${one}\n`).join('')}`,
});

test('a finding has its place, its fix and the shortest chain that ships', async () => {
  const files = npmProject({
    'tool@1.0.0': { direct: true, dev: true, dependencies: { leaf: '^1.0.0' } },
    'top@1.0.0': { direct: true, dependencies: { middle: '^1.0.0' } },
    'middle@1.0.0': { dependencies: { leaf: '^1.0.0' } },
    'leaf@1.0.0': {},
  });
  const { verdict, findings, gaps } = await vulnsOf(files, [FLAW]);
  expect([verdict, gaps]).toEqual(['yes', []]);
  expect(findings).toMatchObject([
    {
      id: 'GHSA-leaf',
      aliases: ['CVE-2020-1'],
      package: { ecosystem: 'npm', name: 'leaf', version: '1.0.0' },
      file: 'package-lock.json',
      severity: 'high',
      fixed_in: '1.0.1',
      chain: {
        packages: ['top@1.0.0', 'middle@1.0.0', 'leaf@1.0.0'],
        file: 'package.json',
        line: 4,
      },
    },
  ]);
  expect(files['package-lock.json'].split('\n')[findings[0].line - 1]).toContain('/leaf"');
});

test('the text has a row for each upgrade, worst first, and the upgrade is itself not affected', async () => {
  const files = npmProject({
    'a@1.0.0': { direct: true },
    'b@1.0.0': { direct: true },
    'c@1.0.0': { direct: true },
    'tool@1.0.0': { direct: true, dev: true },
    'evil@1.0.0': { direct: true, dev: true },
  });
  const { text } = await vulnsOf(files, [
    osvRecord('A-1', 'a', { fixed: '1.1.0', rating: 'HIGH' }),
    osvRecord('B-1', 'b', { fixed: '1.1.0', rating: 'HIGH' }),
    osvRecord('B-2', 'b', { fixed: '1.2.0', rating: 'LOW' }),
    osvRecord('B-3', 'b', { introduced: '1.2.0', fixed: '1.2.1' }),
    osvRecord('C-1', 'c', { rating: 'CRITICAL' }),
    osvRecord('T-1', 'tool', { fixed: '2.0.0', rating: 'CRITICAL' }),
    osvRecord('MAL-1', 'evil'),
  ]);
  expect(text.split('\n').slice(0, 7)).toEqual([
    '6 findings in 5 packages: 1 malware, 2 critical, 2 high, 1 low',
    'malware | evil 1.0.0: remove it | MAL-1 | dev, package.json:10',
    'critical | c 1.0.0: no fix | C-1 | reach unknown, package.json:6',
    'high | b 1.0.0 → 1.2.1 | B-1, B-2 | reach unknown, package.json:5',
    'high | a 1.0.0 → 1.1.0 | A-1 | reach unknown, package.json:4',
    'In development only',
    'critical | tool 1.0.0 → 2.0.0 | T-1 | dev, package.json:9',
  ]);
});

describe('what cannot be seen is never "none"', () => {
  test.each([
    ['there is no store', LEAF, [], 'there is no store'],
    [
      'the store lacks the ecosystem',
      LEAF,
      [osvRecord('P-1', 'leaf', { ecosystem: 'PyPI' })],
      'in npm',
    ],
    ['there is no lock', { 'package.json': LEAF['package.json'] }, [OTHER], 'no lock lists'],
    ['a lock is broken', { ...LEAF, 'package-lock.json': '{' }, [OTHER], 'package-lock.json'],
    ['OSV has no feed', { 'vcpkg.json': '{"dependencies":["zlib"]}' }, [OTHER], 'no feed'],
    ['a workflow is broken', { '.github/workflows/a.yml': 'a: [' }, [OTHER], 'a.yml'],
  ])('when %s', async (_when, files, records, words) => {
    const { verdict, text } = await vulnsOf(files, records);
    expect(verdict).toBe('not_known');
    expect(text).toMatch(/^Not known/);
    expect(text).toContain(words);
  });

  test('but all that was read and is clean is', async () => {
    const answer = await vulnsOf(LEAF, [OTHER]);
    expect(answer).toMatchObject({ verdict: 'no', gaps: [], warnings: [] });
    expect(answer.text).toMatch(
      /^No known vulnerability\n\nPackages checked: 1 npm, against 1 advisory/,
    );
  });

  test('and old advisories get a warning', async () => {
    const ask = await asking(LEAF, [{ ...OTHER, modified: '2025-01-01T00:00:00Z' }]);
    expect((await ask({ time: new Date('2025-01-10') })).warnings).toEqual([]);
    expect((await ask({ time: new Date('2025-02-01') })).text).toContain('old (npm 2025-01-01)');
  });
});

describe('no false alarm', () => {
  const MALWARE = osvRecord('MAL-1', 'leaf');
  const from = (host, name = 'leaf') => ({
    direct: true,
    resolved: `${host}/${name}/-/${name}-1.0.0.tgz`,
  });
  const PUBLIC = { 'open@1.0.0': from('https://registry.npmjs.org', 'open') };
  const CORP = 'https://npm.example.com';

  test.each([
    [
      'a workspace',
      {
        ...npmProject(
          { 'leaf@1.0.0': { link: true, resolved: 'leaf', version: undefined } },
          { manifest: { workspaces: ['leaf'], dependencies: { leaf: '*' } } },
        ),
        'leaf/package.json': '{"name":"leaf","version":"1.0.0"}',
      },
    ],
    ['a path', { 'package.json': '{"dependencies":{"leaf":"file:../leaf"}}' }],
    [
      'a sibling that is named without a lock',
      { 'a/package.json': '{"dependencies":{"leaf":"*"}}', 'b/package.json': '{"name":"leaf"}' },
    ],
  ])('for %s', async (_what, files) => {
    expect(await vulnsOf(files, [MALWARE, FLAW])).toMatchObject({ findings: [], possible: [] });
  });

  test.each([
    ['a second registry', { ...PUBLIC, 'leaf@1.0.0': from(CORP) }, [], 1],
    ['git', { 'leaf@1.0.0': { direct: true, resolved: 'git+https://a.test/leaf.git#abc' } }, [], 1],
    ['the only registry', { 'leaf@1.0.0': from(CORP) }, ['GHSA-leaf'], 1],
    [
      'an open mirror',
      { ...PUBLIC, 'leaf@1.0.0': from('https://registry.npmmirror.com') },
      ['MAL-1', 'GHSA-leaf'],
      0,
    ],
  ])('a package from %s', async (_where, packages, ids, doubts) => {
    const { findings, gaps } = await vulnsOf(npmProject(packages), [MALWARE, FLAW]);
    expect(findings.map(({ id }) => id)).toEqual(ids);
    expect(gaps.filter(({ kind }) => kind === 'other_source')).toHaveLength(doubts);
  });

  test('a listed mirror serves the public packages', async () => {
    const files = {
      ...npmProject({ ...PUBLIC, 'leaf@1.0.0': from(CORP) }),
      '.codegenie/config.yaml': 'registry_mirrors: [npm.example.com]\n',
    };
    expect((await vulnsOf(files, [MALWARE, FLAW])).findings).toHaveLength(2);
  });

  test.each([
    ['.npmrc', `@own:registry=https://token@npm.example.com/\r\n`],
    ['.yarnrc.yml', `npmScopes:\n  own:\n    npmRegistryServer: ${CORP}\n`],
  ])('a scope that %s sends elsewhere is private', async (file, text) => {
    const files = { ...npmProject({ '@own/leaf@1.0.0': { direct: true } }), [file]: text };
    const answer = await vulnsOf(files, [osvRecord('MAL-1', '@own/leaf')]);
    expect(answer).toMatchObject({ verdict: 'not_known', findings: [] });
  });

  test.each(['<version>@leaf.version@</version>', ''])(
    'a Maven version of "%s" is a gap, and possible only when its flaw is asked about',
    async (version) => {
      const pom = `<project><artifactId>a</artifactId><dependencies><dependency><groupId>g</groupId><artifactId>leaf</artifactId>${version}</dependency></dependencies></project>`;
      const record = osvRecord('M-1', 'g:leaf', { ecosystem: 'Maven', fixed: '2.0' });
      const ask = await asking({ 'pom.xml': pom }, [record]);
      expect(await ask()).toMatchObject({ verdict: 'not_known', findings: [], possible: [] });
      expect((await ask({ id: 'M-1' })).possible).toMatchObject([{ match: 'unknown_version' }]);
    },
  );

  test('a requirements.in gives way to what was compiled from it', async () => {
    const files = {
      'requirements.in': 'leaf\n',
      'requirements.txt': 'leaf==2.0\n    # via -r requirements.in\ntwig==1.0\n    # via leaf\n',
    };
    const record = osvRecord('P-1', 'leaf', { ecosystem: 'PyPI', fixed: '2.0' });
    expect(await vulnsOf(files, [record])).toMatchObject({ verdict: 'no', possible: [], gaps: [] });
  });

  test('fixtures are counted, and listed only with all', async () => {
    const files = npmProject({ 'leaf@1.0.0': { direct: true } }, { folder: 'test/fixtures/a/' });
    const ask = await asking(files, [FLAW]);
    expect(await ask()).toMatchObject({ findings: [], in_other_roles: 1 });
    expect((await ask({ all: true })).findings).toMatchObject([{ role: 'fixture', reach: 'dev' }]);
  });
});

test.each([
  ['^1.0.0', ['part_of_range'], 'not_known'],
  ['^0.5.0', ['whole_range'], 'yes'],
  ['^2.0.0', [], 'not_known'],
])('the unlocked range %s is %j', async (range, matches, verdict) => {
  const files = { 'package.json': JSON.stringify({ dependencies: { leaf: range } }) };
  const answer = await vulnsOf(files, [FLAW]);
  expect(answer).toMatchObject({ verdict, findings: [] });
  expect(answer.possible.map(({ match }) => match)).toEqual(matches);
  expect(failureOf(answer, 'high') !== undefined).toBe(verdict === 'yes');
});

describe('Go itself', () => {
  const STDLIB = osvRecord('GO-1', 'stdlib', { ecosystem: 'Go', fixed: '1.21.5' });
  const module = (lines) => ({ 'go.mod': `module a.test/app\n\n${lines}\n` });

  test.each([
    ['a go line', module('go 1.21'), [], 1],
    ['a go line past the fix', module('go 1.22'), [], 0],
    ['a toolchain', module('go 1.20\ntoolchain go1.21rc2'), ['go.mod 1.21.0-rc.2'], 0],
    [
      'an image',
      { ...module('go 1.21'), Dockerfile: 'FROM golang:1.21.3-alpine\n' },
      ['Dockerfile 1.21.3'],
      1,
    ],
    ['a moving image', { ...module('go 1.22'), Dockerfile: 'FROM golang:1.21\n' }, [], 0],
    [
      'both alike',
      { ...module('toolchain go1.21.3'), Dockerfile: 'FROM golang:1.21.3\n' },
      ['go.mod 1.21.3'],
      0,
    ],
    [
      'an override',
      { ...module('go 1.20'), 'osv-scanner.toml': 'GoVersionOverride = "1.21.4"' },
      ['go.mod 1.21.4'],
      0,
    ],
  ])('with %s', async (_what, files, found, possible) => {
    const answer = await vulnsOf(files, [STDLIB]);
    expect(answer.findings.map((one) => `${one.file} ${one.package.version}`)).toEqual(found);
    expect(answer.possible).toHaveLength(possible);
  });
});

test.each([
  ['Acme/Act/sub@v2.0.0', 'findings'],
  ['acme/act@v1', 'findings'],
  [`acme/act@${'a'.repeat(40)} # v2.0.0`, 'findings'],
  ['acme/act@v2', 'possible'],
  [`acme/act@${'1'.repeat(40)}`, 'gaps'],
  ['acme/act@v3', undefined],
])('the action %s is among the %s', async (uses, list) => {
  const record = osvRecord('A-1', 'acme/act', { ecosystem: 'GitHub Actions', fixed: '2.1.0' });
  const answer = await vulnsOf(workflow('./local', uses), [record]);
  const lists = ['findings', 'possible', 'gaps'].filter((name) => answer[name].length > 0);
  expect(lists).toEqual(list ? [list] : []);
  for (const one of [...answer.findings, ...answer.possible]) expect(one.line).toBe(6);
});

describe('one id', () => {
  const withdrawn = osvRecord('GONE-1', 'leaf', { withdrawn: '2025-01-01T00:00:00Z' });

  test.each([
    ['cve-2020-1', 'yes', 'Yes: '],
    ['GHSA-other', 'no', 'No: nothing here'],
    ['GONE-1', 'no', 'was withdrawn'],
    ['CVE-2099-1', 'not_known', 'no advisory in the store has it'],
  ])('%s is %s', async (id, verdict, words) => {
    const answer = await vulnsOf({ ...LEAF, ...workflow('a/b@v1') }, [FLAW, OTHER, withdrawn], {
      id,
    });
    expect(answer.verdict).toBe(verdict);
    expect(answer.text).toContain(words);
  });

  test('is not known only for gaps in its own ecosystem', async () => {
    const python = osvRecord('P-1', 'twig', { ecosystem: 'PyPI' });
    const ask = await asking({ ...LEAF, 'requirements.txt': 'other\n' }, [OTHER, python]);
    expect((await ask({ id: 'GHSA-other' })).verdict).toBe('no');
    expect((await ask({ id: 'P-1' })).verdict).toBe('not_known');
  });

  test('has to look like one', async () => {
    await expect(vulnsOf(LEAF, [FLAW], { id: '../api' })).rejects.toMatchObject({
      code: 'BAD_USAGE',
    });
  });
});

describe('a change', () => {
  const RECORDS = ['kept', 'moved', 'added', 'fixed', 'copied'].map((name) =>
    osvRecord(`X-${name}`, name, { fixed: '2.0.0' }),
  );
  const lockOf = (...labels) =>
    Object.fromEntries(labels.map((label) => [label, { direct: true }]));
  let root;

  beforeAll(() => {
    root = makeRepository(
      npmProject(lockOf('kept@1.0.0', 'moved@1.0.0', 'fixed@1.0.0', 'copied@1.0.0')),
    );
    git(root, 'branch', 'base');
    const after = lockOf('kept@1.0.0', 'moved@1.1.0', 'fixed@2.0.0', 'copied@1.0.0', 'added@1.0.0');
    writeFiles(root, npmProject({ ...after, 'copied@0.9.0': { under: 'node_modules/added/' } }));
  });

  test('brings in a new package or a further copy, but not a move between affected versions', async () => {
    const { findings, text } = await vulnsOf(root, RECORDS, { since: 'base' });
    expect(findings.map(({ package: one }) => `${one.name}@${one.version}`)).toEqual([
      'added@1.0.0',
      'copied@0.9.0',
    ]);
    expect(text).toMatch(/^2 new findings/);
  });

  test('is in the diff, which says nothing of them without a store', async () => {
    const ask = await asking(root, RECORDS, 'diff');
    const { vulnerabilities, text } = await ask({ from: 'base' });
    expect([namesIn(vulnerabilities.added), namesIn(vulnerabilities.removed)]).toEqual([
      ['added', 'copied'],
      ['fixed'],
    ]);
    expect(text).toContain('Vulnerabilities removed (1)\nunknown | fixed 1.0.0 | X-fixed');
    expect((await ask({ from: 'base', format: 'markdown' })).text).toContain('| `X-added` |');
    expect(await (await asking(root, [], 'diff'))({ from: 'base' })).not.toHaveProperty(
      'vulnerabilities',
    );
  });
});

test.each([
  [[FLAW], /Vulnerabilities\nhigh \| leaf 1.0.0 \| GHSA-leaf \| fixed in 1.0.1/],
  [[OTHER], /Vulnerabilities\nnone in the imported/],
  [[osvRecord('P-1', 'leaf', { ecosystem: 'PyPI' })], /^(?![^]*Vulnerabilities)/],
  [[], /^(?![^]*Vulnerabilities)/],
])('why mentions vulnerabilities only where it can know them (%#)', async (records, pattern) => {
  expect((await (await asking(LEAF, records, 'why'))({ package: 'leaf' })).text).toMatch(pattern);
});
