import { CodegenieError } from '@codegenie/errors';
import { git } from '@codegenie/testing';
import { planFixes } from '../src';
import type { Files } from '../src/files';
import type { Manager } from '../src/recipe';
import { digest, env, lockOf, makeShop, planShop, recipeThat, type Entries } from './shop';

const shop = makeShop();
const whenMoving = (name: string, meddle: (entries: Entries) => unknown) => ({
  recipes: [recipeThat((entries, moved) => moved.includes(name) && meddle(entries))],
});

test('a fix has its advisories, what moved and the checks that passed, and changes no file', async () => {
  const recipes = [recipeThat(undefined, { checkFrozen: async () => 'tool check' })];
  const { fixes, unfixed, changes } = await planShop(shop, { recipes }, ['bee']);
  expect(unfixed).toEqual([]);
  expect(fixes).toEqual([
    {
      package: { ecosystem: 'npm', name: 'bee', version: '1.0.0' },
      file: 'package-lock.json',
      advisories: [{ id: 'TEST-bee', aliases: [], severity: 'high', reach: 'imported' }],
      to: ['1.0.1'],
      strategy: 'range',
      through: [],
      ranges: [{ name: 'bee', file: 'package.json', from: '1.0.0', to: '1.0.1' }],
      moved: [{ name: 'bee', from: ['1.0.0'], to: ['1.0.1'] }],
      tool: 'tool 1.0',
      checks: expect.arrayContaining([
        'the findings are gone',
        'no finding is new',
        '"tool check" passes',
      ]),
    },
  ]);
  expect(changes.map(({ file }) => file)).toEqual(['package-lock.json', 'package.json']);
  expect(git(shop, 'status', '--porcelain', '--ignored')).toBe('');
});

test.each<[string, (entries: Entries) => unknown, string]>([
  [
    'does nothing',
    (all) => (all.ant = { version: '1.0.0' }),
    'ant 1.0.0 is still in package-lock.json',
  ],
  [
    'moves another package',
    (all) => (all.dog = { version: '1.0.1' }),
    'other packages moved too: dog 1.0.0 → 1.0.1',
  ],
  [
    'brings a flaw',
    (all) =>
      Object.assign(all, {
        ant: { ...all.ant, dependencies: { eel: '*' } },
        eel: { version: '1.0.0' },
      }),
    'eel 1.0.0, which has TEST-eel',
  ],
  [
    'downgrades',
    (all) =>
      Object.assign(all, {
        ant: { ...all.ant, dependencies: { dog: '*' } },
        dog: { version: '0.9.0' },
      }),
    'dog went down from 1.0.0 to 0.9.0',
  ],
  [
    'changes a source',
    (all) => (all.ant.resolved = 'https://other.test/ant/-/ant-1.0.1.tgz'),
    'would come from https://other.test',
  ],
  [
    'changes a digest',
    (all) => (all.dog.integrity = digest('Q')),
    'the digest of dog 1.0.0 changed',
  ],
  [
    'drops a package',
    (all) => delete all.ant,
    'the version of ant in package.json is no longer known',
  ],
  ['leaves the range', (all) => (all.ant.version = '2.0.0'), 'no longer agrees with its manifests'],
  ['breaks the lock', () => 'garbage', 'package-lock.json is no longer fully read'],
])(
  'a tool that exits 0 but %s loses that fix, and the others are kept',
  async (_, meddle, message) => {
    const { fixes, unfixed, changes } = await planShop(shop, whenMoving('ant', meddle));
    expect(unfixed).toMatchObject([
      { package: { name: 'ant' }, reason: 'failed', message: expect.stringContaining(message) },
    ]);
    expect(fixes.map((fix) => fix.package.name)).toEqual(['bee', 'cat']);
    expect(JSON.parse(String(changes[0].after)).packages['node_modules/ant'].version).toBe('1.0.0');
  },
);

test('a package that is given another of the locked copies has moved too', async () => {
  const entries = {
    ant: { version: '1.0.0' },
    dog: { version: '1.0.0' },
    bee: { version: '1.0.0', dependencies: { dog: '*' } },
    cat: { version: '1.0.0', dependencies: { dog: '*' } },
  };
  const nested = { 'cat/node_modules/dog': { version: '1.0.2' } };
  const root = makeShop({ 'package-lock.json': lockOf({ ...entries, ...nested }) });
  const moved = lockOf({
    ...entries,
    ...nested,
    ant: { version: '1.0.1' },
    'bee/node_modules/dog': { version: '1.0.2' },
  });
  const relock: Manager['relock'] = async (files, moves) =>
    moves.length > 0 ? files.withText('package-lock.json', moved) : files;
  const { unfixed } = await planShop(root, { recipes: [recipeThat(undefined, { relock })] }, [
    'ant',
  ]);
  expect(unfixed).toMatchObject([{ message: 'bee 1.0.0 would get dog 1.0.2 in place of 1.0.0' }]);
});

test('a fix names the version that the last round left', async () => {
  const root = makeShop({
    'package-lock.json': lockOf({
      ant: { version: '1.0.0' },
      bee: { version: '1.0.0' },
      cat: { version: '1.0.0', dependencies: { ant: '*' } },
    }),
  });
  const meddle = (all: Entries) =>
    Object.assign(all, {
      ant: { version: '1.0.2' },
      cat: { ...all.cat, dependencies: { ant: '*' } },
    });
  const { fixes } = await planShop(root, whenMoving('cat', meddle), ['ant', 'cat']);
  expect(fixes.map(({ to }) => to)).toEqual([['1.0.2'], ['1.0.1']]);
});

test('a version that needs a package with a flaw gives way to the next', async () => {
  const meddle = (all: Entries) =>
    all.ant.version === '1.0.1' &&
    Object.assign(all, {
      ant: { ...all.ant, dependencies: { eel: '*' } },
      eel: { version: '1.0.0' },
    });
  expect((await planShop(shop, whenMoving('ant', meddle), ['ant'])).fixes).toMatchObject([
    { to: ['1.0.2'] },
  ]);
});

test.each([
  ['after a fix loses that fix', '1.0.1', { reason: 'failed', message: 'it is stale' }],
  [
    'before any is not blamed on one',
    '1.0.0',
    { reason: 'declined', message: 'even without a fix, it is stale' },
  ],
])('a frozen check that fails %s', async (_, version, expected) => {
  const checkFrozen = async (files: Files) => {
    if (files.text('package-lock.json').includes(version))
      throw new CodegenieError('CHECK_FAILED', 'it is stale', 'look');
    return 'tool check';
  };
  const plan = await planShop(shop, { recipes: [recipeThat(undefined, { checkFrozen })] }, ['ant']);
  expect(plan).toMatchObject({
    changes: [],
    unfixed: [{ ...expected, planned: [{ name: 'ant', to: ['1.0.1'] }] }],
  });
});

test('a tool that moves packages when asked for nothing is not used', async () => {
  const plan = await planShop(
    shop,
    { recipes: [recipeThat((all) => (all.dog.version = '1.0.2'))] },
    ['ant'],
  );
  expect(plan).toMatchObject({
    changes: [],
    unfixed: [
      { reason: 'declined', message: expect.stringContaining('even when asked for nothing: dog') },
    ],
  });
});

test('unused entries that a tool drops by itself are noted', async () => {
  const root = makeShop({
    'package.json': '{ "dependencies": { "ant": "^1.0.0" } }',
    'package-lock.json': lockOf({ ant: { version: '1.0.0' }, dog: { version: '1.0.0' } }),
  });
  const plan = await planShop(root, { recipes: [recipeThat((all) => delete all.dog)] }, ['ant']);
  expect(plan.fixes).toMatchObject([{ moved: [{ name: 'ant' }] }]);
  expect(plan.notes).toEqual([expect.stringContaining('drops unused entries (dog 1.0.0 removed)')]);
});

test('a file that no recipe handles is left, with the reason', async () => {
  expect((await planShop(shop, { recipes: [] }, ['ant'])).unfixed).toMatchObject([
    { reason: 'unsupported' },
  ]);
});

describe('an upgrade', () => {
  const upgrade = (root: string, name: string, version: string) =>
    planFixes(root, { kind: 'upgrade', name, version }, { env, recipes: [recipeThat()] });

  test('goes to the version that is named, and says what it could not see', async () => {
    const plan = await upgrade(
      makeShop({ 'web/package.json': '{ "dependencies": { "x": "*" } }' }),
      'dog',
      '1.0.2',
    );
    expect(plan).toMatchObject({
      fixes: [{ to: ['1.0.2'], advisories: [] }],
      gaps: [{ kind: 'no_lock' }],
    });
  });

  test.each([
    ['dig', '1.0.1', 'no lock or manifest that was read has dig'],
    ['dog', 'latest', '"latest" is not a version'],
    ['dog', '0.9.0', 'would be a downgrade'],
  ])('of %s to %s is refused', async (name, version, message) => {
    await expect(upgrade(shop, name, version)).rejects.toThrow(message);
  });
});

describe('verify', () => {
  const verifying = (script: string) =>
    planShop(makeShop({ 'test.sh': script }), { verify: ['sh', 'test.sh'], sandbox: 'none' });

  test('finds the fix that breaks the tests, and keeps the others', async () => {
    const { fixes, unfixed } = await verifying(
      'grep -q \'"bee": "1.0.0"\' package.json || { echo error: bee; exit 1; }',
    );
    expect(unfixed).toMatchObject([
      {
        package: { name: 'bee' },
        message: expect.stringMatching(/passed before the change, and fails after it: error: bee/),
      },
    ]);
    expect(fixes.map(({ checks }) => checks.at(-1))).toEqual([
      '"sh test.sh" passes',
      '"sh test.sh" passes',
    ]);
  });

  test('does not blame a fix for an old failure, nor claim that the tests pass', async () => {
    const { fixes, notes } = await verifying('echo broken; exit 1');
    expect(fixes).toHaveLength(3);
    expect(fixes[0].checks.join()).not.toContain('test.sh');
    expect(notes).toEqual([expect.stringMatching(/fails before the change too.*broken/)]);
  });

  test('is declined where there is no sandbox', async () => {
    const { unfixed } = await planShop(shop, { verify: ['true'], allowlist: {} }, ['ant']);
    expect(unfixed).toMatchObject([
      { reason: 'declined', hint: expect.stringContaining('--sandbox none') },
    ]);
  });
});
