import { like } from '@codegenie/fleet-testing';
import { collect } from '@codegenie/gather';
import { compileConditions, type Conditions } from '@codegenie/inventory';
import { makeFolder } from '@codegenie/testing';
import { describeRow, snapshotOf } from '../src/matches';
import { prove } from '../src/proof/proof';
import { FILE, fleetWith } from './campaigns';

/** Null is a file that the change deletes. */
type Files = Record<string, string | null>;

const DIGEST = `sha256:${'a'.repeat(64)}`;
const OLD_COMMIT = 'a1'.repeat(20);
const NEW_COMMIT = 'b2'.repeat(20);
const CI = '.github/workflows/ci.yml';

const LODASH = { package: 'lodash@<4.17.21' };
const NODE = { runtime: 'node@<22' };
const CACHE = { action: 'actions/cache@<v7' };

const needing = (dependencies: object) => JSON.stringify({ dependencies });
const workflow = (...steps: string[]) =>
  `on: push\njobs:\n${steps.map((step, index) => `  job${index}:\n    steps:\n      - ${step}\n`).join('')}`;
const setUp = (input: string) => `{ uses: actions/setup-node@v4, with: { ${input} } }`;
const onNode = (...versions: string[]) =>
  workflow(...versions.map((version) => setUp(`node-version: '${version}'`)));
const caching = (ref: string) => ({ [CI]: workflow(`uses: actions/cache@${ref}`) });

/** `tool` brings in lodash. */
const lock = (lodash: string) =>
  JSON.stringify({
    lockfileVersion: 3,
    packages: {
      '': { dependencies: { tool: '^1.0.0' } },
      'node_modules/tool': { version: '1.0.0', dependencies: { lodash: '^4.0.0' } },
      'node_modules/lodash': { version: lodash },
    },
  });
const LOCKED = {
  'package.json': needing({ tool: '^1.0.0' }),
  'package-lock.json': lock('4.17.20'),
};
const YARN_LOCK =
  '# yarn lockfile v1\n\ntool@^1.0.0:\n  version "1.0.0"\n  dependencies:\n    lodash "^4.0.0"\n\nlodash@^4.0.0:\n  version "4.17.21"\n';
const DECLARED = { 'package.json': needing({ lodash: '4.17.20' }) };

async function snapshot(files: Files) {
  const kept = Object.entries(files).filter(
    (entry): entry is [string, string] => entry[1] !== null,
  );
  const place = { home: makeFolder(), out: makeFolder() };
  return snapshotOf(await collect(makeFolder(Object.fromEntries(kept)), place));
}

async function proofOf(find: Conditions, files: Files, change: Files) {
  const before = await snapshot(files);
  const proof = prove(compileConditions(find), before, await snapshot({ ...files, ...change }));
  return proof.ok ? proof.value.map(describeRow) : proof.problem;
}

test.each<[string, Conditions, Files, Files, string]>([
  [
    'a job that moves to a CI system that is not read',
    CACHE,
    caching('v3'),
    { [CI]: workflow('run: make'), '.gitea/workflows/ci.yml': workflow('uses: actions/cache@v3') },
    'the change adds .gitea/workflows/ci.yml, so this is not known',
  ],
  ['a deleted lock', LODASH, LOCKED, { 'package-lock.json': null }, 'package-lock.json is gone'],
  [
    'an emptied lock',
    LODASH,
    LOCKED,
    { 'package-lock.json': '{"lockfileVersion":3,"packages":{}}' },
    'no longer agrees',
  ],
  [
    'a lock put in front',
    LODASH,
    LOCKED,
    { 'npm-shrinkwrap.json': lock('4.17.21') },
    'package-lock.json is no longer read',
  ],
  ['a deleted manifest', LODASH, DECLARED, { 'package.json': null }, 'went with its file'],
  [
    'a move to the examples',
    LODASH,
    DECLARED,
    { 'package.json': null, 'examples/a/package.json': DECLARED['package.json'] },
    'went with its file',
  ],
  [
    'a match made doubtful',
    { ...LODASH, definite: true },
    DECLARED,
    { 'package.json': needing({ lodash: '^4.0.0' }) },
    'may still hold',
  ],
  [
    'a deleted owner',
    { ...LODASH, owner: '@me' },
    { ...DECLARED, CODEOWNERS: '* @me\n' },
    { CODEOWNERS: null },
    'went with its file',
  ],
  [
    'a new tag on the old digest',
    NODE,
    { Dockerfile: `FROM node:18@${DIGEST}\n` },
    { Dockerfile: `FROM node:22@${DIGEST}\n` },
    'keeps the digest of node 18',
  ],
  [
    'the same, with not',
    { runtime: 'node@22', not: true },
    { Dockerfile: `FROM node:18@${DIGEST}\n` },
    { Dockerfile: `FROM node:22@${DIGEST}\n` },
    'keeps the digest of node 18',
  ],
  [
    'the same, for an image',
    { image: 'redis@<7' },
    { Dockerfile: `FROM redis:6@${DIGEST}\n` },
    { Dockerfile: `FROM redis:7@${DIGEST}\n` },
    'keeps the digest of redis 6',
  ],
  [
    'a new comment on the old commit',
    CACHE,
    caching(`${OLD_COMMIT} # v3`),
    caching(`${OLD_COMMIT} # v7`),
    'keeps the commit',
  ],
  ['a commit with no comment', CACHE, caching('v3'), caching(NEW_COMMIT), 'may still hold'],
  [
    'one stage on a vague tag',
    NODE,
    { Dockerfile: 'FROM node:18\nFROM node:18\n' },
    { Dockerfile: 'FROM node:22\nFROM node:lts\n' },
    'no version that can be read',
  ],
  [
    'one job on a variable',
    NODE,
    { [CI]: onNode('18', '18') },
    { [CI]: onNode('22', '${{ vars.NODE }}') },
    'no version that can be read',
  ],
  [
    'a missing version file',
    NODE,
    { [CI]: onNode('18') },
    { [CI]: workflow(setUp('node-version-file: .nvmrc')) },
    'no version that can be read',
  ],
  [
    'an emptied version file',
    NODE,
    { '.nvmrc': '18\n' },
    { '.nvmrc': '# none\n' },
    'no version that can be read',
  ],
  [
    'a second doubt like the first',
    NODE,
    { [CI]: onNode('18', 'lts/*') },
    { [CI]: onNode('lts/*', 'lts/*') },
    'may still hold',
  ],
  [
    'a doubt left, and nothing fixed',
    NODE,
    { [CI]: onNode('lts/*') },
    { other: 'x' },
    'may still hold',
  ],
  [
    'one of two left',
    NODE,
    { [CI]: onNode('18', '20') },
    { [CI]: onNode('22', '20') },
    'still holds: node 20',
  ],
])('%s is no proof', async (_, find, files, change, problem) => {
  expect(await proofOf(find, files, change)).toEqual(like(problem));
});

test.each<[string, Conditions, Files, Files]>([
  ['an updated lock', LODASH, LOCKED, { 'package-lock.json': lock('4.17.21') }],
  ["another manager's lock", LODASH, LOCKED, { 'package-lock.json': null, 'yarn.lock': YARN_LOCK }],
  ['a dropped dependency', LODASH, DECLARED, { 'package.json': needing({}) }],
  [
    'a new tag and digest',
    NODE,
    { Dockerfile: `FROM node:18@${DIGEST}\n` },
    { Dockerfile: `FROM node:22@sha256:${'b'.repeat(64)}\n` },
  ],
  [
    'a name for what latest is',
    { image: 'node:latest' },
    { Dockerfile: `FROM node:latest@${DIGEST}\n` },
    { Dockerfile: `FROM node:22@${DIGEST}\n` },
  ],
  ['a shorter matrix', NODE, { [CI]: onNode('18', '22') }, { [CI]: onNode('22') }],
  [
    'a version file',
    NODE,
    { [CI]: onNode('18') },
    { [CI]: workflow(setUp('node-version-file: .nvmrc')), '.nvmrc': '22\n' },
  ],
  ['a renamed file', NODE, { '.nvmrc': '18\n' }, { '.nvmrc': null, '.node-version': '22\n' }],
  ['a pinned action', { action: '*', unpinned: true }, caching('v3'), caching(NEW_COMMIT)],
  ['a deleted path', { path: '.nvmrc' }, { '.nvmrc': '18\n' }, { '.nvmrc': null }],
  ['an added path', { path: 'SECURITY.md', not: true }, DECLARED, { 'SECURITY.md': 'Write.' }],
])('%s is proof', async (_, find, files, change) => {
  expect(await proofOf(find, files, change)).toEqual([]);
});

const finding = (find: Conditions) => FILE.replace(/^find: .*/, `find: ${JSON.stringify(find)}`);

test.each<[string, Conditions, Record<string, string>]>([
  ['rm package-lock.json', LODASH, LOCKED],
  ['sed -i.old s/:18/:22/ Dockerfile; rm *.old', NODE, { Dockerfile: `FROM node:18@${DIGEST}\n` }],
])('%s opens nothing', async (script, find, files) => {
  const { api, go } = await fleetWith(script, finding(find), files);
  expect([await go(), api.pulls]).toMatchObject([{ exitCode: 2, lines: [like('no proof')] }, []]);
});

test('an unrelated possible match is a note, and no failure once the rest is merged', async () => {
  const files = { '.nvmrc': '18\n', [CI]: onNode('lts/*') };
  const { api, go } = await fleetWith('echo 22 > .nvmrc', finding(NODE), files);
  expect((await go()).lines).toEqual(['open done bump: node 18 in .nvmrc:1']);
  expect(api.pulls[0].body).toContain(`- \`node lts/* in ${CI}:5\`\n\nWhat matched is fixed at`);
  api.merge(api.pulls[0]);
  expect(await go()).toMatchObject({ exitCode: 0, lines: [like('only may match: node lts/*')] });
});

test('the comment beside a commit is taken for its version', async () => {
  const script = `echo '${caching(`${NEW_COMMIT} # v7`)[CI]}' > ${CI}`;
  const { go } = await fleetWith(script, finding(CACHE), caching('v3'));
  expect((await go()).lines).toEqual([like('open done')]);
});
