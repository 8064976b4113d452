import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  compileConditions,
  conditionsSchema,
  judge,
  search,
  type Conditions,
  type Row,
} from '../src';
import { folderOf, writeFailure } from '../src/store';
import { repository, row, stock } from './stock';

const lodash = (version: string | null, rest: Partial<Row> = {}) =>
  row('package', 'lodash', version, rest);
const log4j = row('package', 'org.apache:log4j-core', '2.14.1', { ecosystem: 'maven' });

test.each<[Conditions, Row, string]>([
  [{ package: 'lodash@<4.17.21' }, lodash('4.17.4'), 'yes'],
  [{ package: 'lodash@<4.17.21' }, lodash('4.17.21'), 'no'],
  [{ package: 'lodash@<4.17.21' }, lodash(null, { range: '^4.17.0' }), 'possible'],
  [{ package: 'lodash@<4.0.0.RELEASE' }, lodash('4.17.4'), 'possible'],
  [{ package: 'dash' }, lodash('1.0.0'), 'no'],
  [{ package: 'Lodash' }, lodash('1.0.0'), 'no'],
  [{ package: 'l*da*h' }, lodash('1.0.0'), 'yes'],
  [{ package: 'lod*odash' }, lodash('1.0.0'), 'no'],
  [{ package: 'pypi:lodash' }, lodash('1.0.0'), 'no'],
  [{ package: 'lodash' }, lodash('1.0.0', { role: 'fixture' }), 'no'],
  [{ package: 'lodash', all: true }, lodash('1.0.0', { role: 'fixture' }), 'yes'],
  [{ package: 'lodash', direct: true }, lodash('1.0.0', { direct: false }), 'no'],
  [{ package: 'lodash', direct: true }, lodash('1.0.0', { direct: null }), 'possible'],
  [{ package: 'lodash', scope: 'dev' }, lodash('1.0.0'), 'no'],
  [{ package: 'lodash', scope: ['dev'] }, lodash('1.0.0', { scope: 'unknown' }), 'possible'],
  [{ package: 'npm:@types/*@20' }, row('package', '@types/node', '20.1.0'), 'yes'],
  [{ package: 'pkg:npm/%40types/node@20.1.0?a=b' }, row('package', '@types/node', '20.1.0'), 'yes'],
  [
    { package: 'Zope.Interface' },
    row('package', 'zope-interface', '5', { ecosystem: 'pypi' }),
    'yes',
  ],
  [
    { package: 'newtonsoft.json' },
    row('package', 'Newtonsoft.Json', '9.0', { ecosystem: 'nuget' }),
    'yes',
  ],
  [{ package: 'log4j-core@[2,2.17)' }, log4j, 'yes'],
  [{ package: 'pkg:maven/org.apache/log4j-core' }, log4j, 'yes'],
  [{ package: 'org.other:log4j-core' }, log4j, 'no'],
  [{ runtime: 'nodejs@<20' }, row('runtime', 'node', '18'), 'yes'],
  [{ runtime: 'java@8' }, row('runtime', 'java', '1.8'), 'yes'],
  [{ runtime: 'node' }, row('image', 'node', '18'), 'no'],
  [{ image: 'docker.io/library/node:18' }, row('image', 'node', '18-alpine'), 'yes'],
  [{ image: 'docker.io/*' }, row('image', 'node', '18'), 'yes'],
  [{ image: '*/library/node' }, row('image', 'node', '18'), 'yes'],
  [{ image: 'node' }, row('image', 'ghcr.io/acme/node', '18'), 'no'],
  [{ image: 'localhost:5000/api@<2' }, row('image', 'localhost:5000/api', '1'), 'yes'],
  [{ image: 'node@<20' }, row('image', '${REGISTRY}/node', '18'), 'possible'],
  [{ image: 'redis' }, row('image', '${REGISTRY}/node', '18'), 'no'],
  [{ image: '*/node' }, row('image', '${REGISTRY}/node', '18'), 'yes'],
  [{ image: 'gcr.io/*' }, row('image', '$IMAGE'), 'possible'],
  [{ image: 'node@sha256:ab' }, row('image', 'node', '18', { digest: 'sha256:abcd' }), 'yes'],
  [{ action: 'GitHub/codeql-action@<v3' }, row('action', 'github/codeql-action/init', 'v2'), 'yes'],
  [{ framework: 'React' }, row('framework', 'react'), 'yes'],
  [{ language: 'csharp' }, row('language', 'c#'), 'yes'],
  [{ language: 'TSX' }, row('language', 'typescript'), 'yes'],
  [{ framework: 'aspnet-core' }, row('framework', 'aspnet-core'), 'yes'],
  [{ framework: 'spring*' }, row('framework', 'spring-boot'), 'yes'],
  [{ language: 'c' }, row('language', 'c++'), 'no'],
  [{ owner: 'acme/web' }, row('owner', '@Acme/web'), 'yes'],
  [{ owner: 'me@example.com' }, row('owner', 'me@example.com'), 'yes'],
  [{ owner: '*' }, row('owner', '@acme/web'), 'yes'],
])('%j is judged alike in memory and in the store (case %#)', (conditions, one, verdict) => {
  const query = compileConditions(conditions);
  const { store, repositories } = stock({ api: [one] });
  expect(judge(query, [one]).verdict).toBe(verdict);
  expect([...search(store, repositories, query)][0].match?.verdict ?? 'no').toBe(verdict);
});

test('conditions combine over a repository, and not turns the whole around', () => {
  const { store, repositories } = stock({
    both: [lodash('3.0.0'), row('runtime', 'node', '18')],
    one: [lodash('3.0.0'), row('runtime', 'node', '22')],
    maybe: [lodash('3.0.0'), row('runtime', 'node', '>=18')],
  });
  const found = (not: boolean) =>
    [
      ...search(
        store,
        repositories,
        compileConditions({ package: 'lodash', runtime: 'node@<20', not }),
      ),
    ].map(
      ({ match }) =>
        match && [match.verdict, ...match.rows.map((one) => `${one.name} ${one.match}`)],
    );
  expect(found(false)).toEqual([
    ['yes', 'lodash yes', 'node yes'],
    undefined,
    ['possible', 'lodash possible', 'node possible'],
  ]);
  expect(found(true)).toEqual([undefined, ['yes'], ['possible', 'node possible']]);
});

test('a repository with doubtful facts is named, and never matches not', () => {
  const rows = [lodash('3.0.0')];
  const { store, repositories } = stock({ stale: rows, cut: rows, garbled: rows });
  const fileOf = (name: string) => join(folderOf(store, name), 'inventory.jsonl');
  writeFailure(store, 'stale', 'no route');
  writeFailure(store, 'never', 'no access');
  truncateSync(fileOf('cut'), 300);
  writeFileSync(
    fileOf('garbled'),
    readFileSync(fileOf('garbled'), 'utf8').replace('"line":1', '"line":?'),
  );
  const all = [...repositories, repository('never'), repository('new')];
  const found = [...search(store, all, compileConditions({ package: 'lodash' }))];
  expect(found.map(({ match, problems }) => [match?.verdict, problems[0].reason])).toEqual([
    ['yes', 'its last gather failed (no route), so its facts are from 2026-01-02T03:04:05Z'],
    [undefined, expect.stringContaining('damaged')],
    [undefined, expect.stringContaining('damaged')],
    [undefined, 'missing from the inventory, and its last gather failed (no access)'],
    [undefined, 'missing from the inventory'],
  ]);
  const negated = [...search(store, all, compileConditions({ package: 'lodash@9', not: true }))];
  expect(negated.filter(({ match }) => match)).toEqual([]);
});

test('a failed probe matters only to a question that needs it', () => {
  const { store, repositories } = stock({ api: [] }, ['ci']);
  const ask = (conditions: Conditions) =>
    [...search(store, repositories, compileConditions({ ...conditions, not: true }))][0];
  expect(ask({ package: 'a' })).toMatchObject({ match: { verdict: 'yes' }, problems: [] });
  expect(ask({ image: 'a' })).toEqual({
    repository: repositories[0],
    problems: [{ target: 'api', reason: 'its ci probe failed' }],
  });
});

test.each([
  [{}, 'nothing to look for'],
  [{ packages: 'a' }, 'Unrecognized key'],
  [{ package: 'lodash<4' }, 'one name'],
  [{ package: 'org.apache:log4j:2.1' }, 'one name'],
  [{ runtime: 'node:18' }, 'one name'],
  [{ package: 'lodash@' }, 'no version'],
  [{ image: 'node@' }, 'no version'],
  [{ package: 'lodash@>5 <4' }, 'no version'],
  [{ package: 'pkg:deb/curl' }, 'no known type'],
  [{ framework: 'react@18' }, 'cannot have a version'],
  [{ language: 'pyton', not: true }, 'did you mean "python"'],
  [{ framework: 'nextjs' }, 'no framework "nextjs"'],
  [{ package: 'a', scope: 'prod' }, 'no scope'],
  [{ image: 'a', direct: true }, 'only narrow packages'],
])('the schema refuses %j', (written, message) => {
  expect(conditionsSchema.safeParse(written).error?.issues[0].message).toContain(message);
});

test('the schema takes one value or a list', () => {
  const written = { package: ['a', 'b@1'], runtime: 'node@<20', not: true };
  expect(conditionsSchema.parse(written)).toEqual(written);
});

const COMMIT = 'a1'.repeat(20);
const action = (version: string | null, rest: Partial<Row> = {}) =>
  row('action', 'a/b', version, { file: '.github/workflows/a.yml', ...rest });

test.each<[Conditions, Row, string]>([
  [{ package: 'lodash@<4.17.21', definite: true }, lodash(null, { range: '^4.17.0' }), 'no'],
  [
    { package: 'lodash@<4.17.21', definite: true, not: true },
    lodash(null, { range: '^4.17.0' }),
    'no',
  ],
  [{ action: 'a/b@<v7' }, action(COMMIT, { claimed: 'v7' }), 'no'],
  [{ action: 'a/b@<v7' }, action(COMMIT, { claimed: 'v6.1' }), 'yes'],
  [{ action: 'a/b@a1a1a1a' }, action(COMMIT, { claimed: 'v7' }), 'yes'],
  [{ action: '*', unpinned: true }, action('v4.1.0'), 'yes'],
  [{ action: '*', unpinned: true }, action('a1a1a1a'), 'yes'],
  [{ action: '*', unpinned: true }, action(COMMIT), 'no'],
  [{ action: '*', unpinned: false }, action(COMMIT), 'yes'],
  [{ action: '*', unpinned: true }, action(null, { name: './own' }), 'no'],
  [{ action: '*', unpinned: true }, action('5.1.0', { file: '.circleci/config.yml' }), 'no'],
  [{ image: '*', unpinned: true }, row('image', 'node', '22'), 'yes'],
  [{ image: '*', unpinned: true }, row('image', 'node', '22', { digest: 'sha256:a' }), 'no'],
  [{ image: '*', unpinned: true }, row('image', 'node', '${TAG}'), 'possible'],
  [{ image: '*', unpinned: true }, row('image', 'scratch'), 'no'],
  [{ runtime: 'node', ci: false }, row('runtime', 'node', '18', { ci: true }), 'no'],
  [{ runtime: 'node', ci: false }, row('runtime', 'node', '18'), 'yes'],
  [{ path: './docs/' }, row('path', 'docs/a.md'), 'yes'],
  [{ path: '*.md' }, row('path', 'docs/a.md'), 'yes'],
  [{ path: 'doc' }, row('path', 'docs/a.md'), 'no'],
])('%j narrows %j to %s', (conditions, one, verdict) => {
  expect(judge(compileConditions(conditions), [one]).verdict).toBe(verdict);
});

test.each<[Conditions, string]>([
  [{ package: 'a', unpinned: true }, 'only narrows actions and images'],
  [{ package: 'a', ci: false }, 'only narrows runtimes and images'],
  [{ path: '../a' }, 'is not a path'],
])('%j is refused', (conditions, message) => {
  expect(() => compileConditions(conditions)).toThrow(message);
});

test('an entry without paths answers what it can, and says what it cannot', () => {
  const { store, repositories } = stock({ old: [row('runtime', 'node', '18')] });
  const ask = (conditions: Conditions) => [
    ...search(store, repositories, compileConditions(conditions)),
  ];
  expect(ask({ runtime: 'node' })).toMatchObject([{ match: { verdict: 'yes' }, problems: [] }]);
  for (const conditions of [
    { path: 'a', not: true },
    { runtime: 'node', ci: false },
  ])
    expect(ask(conditions)).toEqual([
      {
        repository: repositories[0],
        problems: [{ target: 'old', reason: expect.stringContaining('an earlier version') }],
      },
    ]);
});
