import { seededDice } from '@codegenie/testing';
import { satisfies } from '@codegenie/versions';
import { filesIn } from '../src/files';
import { contextOf, type PlanInput } from '../src/plan/context';
import { planFix, planVersion } from '../src/plan/plan';
import type { Registry } from '../src/recipe';
import type { Locked } from '../src/snapshot';

interface World extends Partial<Pick<PlanInput, 'allowMajor' | 'allowOverrides'>> {
  /** `name@version`, and what it asks for. A peer starts with `&`. */
  published: Record<string, Record<string, string>>;
  /** The first is the target. */
  locked: string[];
  declared?: Record<string, string>;
  /** The versions that each flaw is in. By default, one flaw is in the target. */
  flaws?: Record<string, string[]>;
  registry?: Partial<Registry>;
  upgradeTo?: string;
}

const versions = (name: string, ...all: string[]) =>
  Object.fromEntries(all.map((one) => [`${name}@${one}`, {}]));
const LEAF = versions('leaf', '0.9.0', '1.0.0', '1.0.1', '1.1.0', '1.2.0', '2.0.0');

async function plan({
  published,
  locked,
  declared = {},
  flaws = { A: [locked[0]] },
  ...world
}: World) {
  const requirementsOf = async (name: string, version: string) =>
    Object.entries(published[`${name}@${version}`] ?? {}).map(([key, range]) => ({
      name: key.replace('&', ''),
      range,
      isPeer: key.startsWith('&'),
    }));
  const rows = locked.map((purl) => {
    const [name, version] = purl.split('@');
    const needed = Object.keys(published[purl] ?? {}).filter(
      (key) => !(world.registry?.omitsPeers && key.startsWith('&')),
    );
    return {
      ...{ ecosystem: 'npm', name, version, purl, file: 'lock' },
      depends_on: locked.filter((one) =>
        needed.some((key) => one.startsWith(`${key.replace('&', '')}@`)),
      ),
      declared_by:
        name in declared ? [{ project: '.', range: declared[name], file: 'package.json' }] : [],
    } as unknown as Locked;
  });
  const flawsOf = ({ name, version }: { name: string; version: string }) =>
    Object.keys(flaws)
      .filter((id) => flaws[id].includes(`${name}@${version}`))
      .map((id) => ({ id, aliases: [], kind: id === 'MAL' ? 'malware' : undefined }));
  const versionsOf = async (name: string) =>
    Object.keys(published)
      .flatMap((one) => (one.startsWith(`${name}@`) ? one.split('@')[1] : []))
      .reverse();
  const registry = {
    versionsOf,
    requirementsOf,
    hasCopies: true,
    canOverride: true,
    ...world.registry,
  };
  const context = contextOf({ ...world, rows, files: filesIn('/', []), registry, flawsOf });
  const [row] = rows;
  const result = await (world.upgradeTo
    ? planVersion(context, row, world.upgradeTo)
    : planFix(context, { row, flaws: flawsOf(row) }));
  if (!result.ok)
    return `${result.problem.reason}: ${result.problem.message} (${result.problem.hint})`;
  const steps = result.value.moves.map(({ name, to, askers, forced }) => {
    const raised = askers.flatMap((one) =>
      one.kind === 'project' && one.range !== one.declaration.range ? ` as ${one.range}` : [],
    );
    return `${name} ${to}${raised.join('')}${forced.length > 0 ? ' forced' : ''}`;
  });
  return steps.join(', ');
}

const direct = (range: string, more: Partial<World> = {}): World => ({
  published: LEAF,
  locked: ['leaf@1.0.0'],
  declared: { leaf: range },
  ...more,
});

const below = (later: World['published'], more: Partial<World> = {}): World => ({
  published: { ...LEAF, 'parent@1.0.0': { leaf: '1.0.0' }, ...later },
  locked: ['leaf@1.0.0', 'parent@1.0.0'],
  declared: { parent: '^1.0.0' },
  ...more,
});

const ONE_X = ['leaf@1.0.0', 'leaf@1.0.1', 'leaf@1.1.0', 'leaf@1.2.0'];

test.each<[string, World, string]>([
  ['the lowest fixed version, and never an older one', direct('^1.0.0'), 'leaf 1.0.1'],
  [
    'no version with a new flaw',
    direct('^1.0.0', { flaws: { A: ['leaf@1.0.0'], B: ['leaf@1.0.1'] } }),
    'leaf 1.1.0',
  ],
  [
    'no prerelease',
    direct('^1.0.0', { published: versions('leaf', '1.0.1-rc.1', '1.0.2') }),
    'leaf 1.0.2',
  ],
  ['a raised pin', direct('1.0.0'), 'leaf 1.0.1 as 1.0.1'],
  [
    'a raised range, in its own style',
    direct('~1.0.0', { flaws: { A: ONE_X.slice(0, 2) } }),
    'leaf 1.1.0 as ~1.1.0',
  ],
  [
    'a major version, if allowed',
    direct('^1.0.0', { flaws: { A: ONE_X }, allowMajor: true }),
    'leaf 2.0.0 as ^2.0.0',
  ],
  [
    'the flaws that can go, where one cannot',
    direct('^1.0.0', { flaws: { A: ONE_X, B: ONE_X.slice(0, 2) } }),
    'leaf 1.1.0',
  ],
  [
    'a copy that nothing is known to ask for',
    { published: LEAF, locked: ['leaf@1.0.0'] },
    'leaf 1.0.1',
  ],
  [
    'the lowest parent that allows a fix',
    below({
      'parent@1.0.1': { leaf: '1.0.0' },
      'parent@1.1.0': { leaf: '^1.1.0' },
      'parent@1.2.0': { leaf: '1.0.1' },
    }),
    'parent 1.1.0, leaf 1.1.0',
  ],
  [
    'a parent that no longer needs it, where no version is fixed',
    below({ 'parent@1.1.0': {} }, { flaws: { A: Object.keys(LEAF) } }),
    'parent 1.1.0',
  ],
  [
    'a major version that the parent itself asks for',
    below({ 'parent@1.1.0': { leaf: '^2.0.0' } }),
    'parent 1.1.0, leaf 2.0.0',
  ],
  [
    'no parent with a new flaw',
    below(
      { 'parent@1.1.0': { leaf: '^1.0.1' }, 'parent@1.2.0': { leaf: '^1.0.1' } },
      { flaws: { A: ['leaf@1.0.0'], B: ['parent@1.1.0'] } },
    ),
    'parent 1.2.0, leaf 1.0.1',
  ],
  [
    "a parent's range before an override",
    below(
      { 'parent@1.1.0': { leaf: '^1.0.1' } },
      { declared: { parent: '1.0.0' }, allowOverrides: true },
    ),
    'parent 1.1.0 as 1.1.0, leaf 1.0.1',
  ],
  ['an override, if allowed', below({}, { allowOverrides: true }), 'leaf 1.0.1 forced'],
  [
    'one version of a package that is reached along two paths',
    below(
      {
        'parent@1.1.0': { leaf: '^1.0.1' },
        'top@1.0.0': { parent: '1.0.0', leaf: '1.0.0' },
        'top@1.1.0': { parent: '1.1.0', leaf: '1.0.0' },
        'top@1.2.0': { parent: '1.1.0', leaf: '^1.1.0' },
      },
      { locked: ['leaf@1.0.0', 'parent@1.0.0', 'top@1.0.0'], declared: { top: '^1.0.0' } },
    ),
    'top 1.2.0, parent 1.1.0, leaf 1.1.0',
  ],
  [
    'two copies, where no version suits both askers',
    below(
      { 'parent@1.1.0': { leaf: '^2.0.0' } },
      { declared: { parent: '^1.0.0', leaf: '^1.0.0' } },
    ),
    'parent 1.1.0, leaf 1.0.1, leaf 2.0.0',
  ],
  [
    'the peer that a new version needs',
    direct('^1.0.0', {
      published: {
        'leaf@1.0.0': { '&host': '^1.0.0' },
        'leaf@1.0.1': { '&host': '^1.1.0' },
        ...versions('host', '1.0.0', '1.1.1-rc', '1.1.1', '1.2.0'),
      },
      locked: ['leaf@1.0.0', 'host@1.0.0'],
    }),
    'leaf 1.0.1, host 1.1.1',
  ],
  [
    'a plugin that pins its peer, in a lock without such edges',
    {
      published: {
        ...LEAF,
        'plugin@1.0.0': { '&leaf': '1.0.0' },
        'plugin@1.0.1': { '&leaf': '1.0.1' },
      },
      locked: ['leaf@1.0.0', 'plugin@1.0.0'],
      declared: { leaf: '^1.0.0', plugin: '^1.0.0' },
      registry: { omitsPeers: true },
    },
    'plugin 1.0.1, leaf 1.0.1',
  ],
  [
    'packages that need each other',
    {
      published: {
        'leaf@1.0.0': { twin: '1.0.0' },
        'twin@1.0.0': { leaf: '1.0.0' },
        'leaf@1.0.1': { twin: '1.0.1' },
        'twin@1.0.1': { leaf: '1.0.1' },
      },
      locked: ['leaf@1.0.0', 'twin@1.0.0'],
      declared: { leaf: '^1.0.0' },
    },
    'twin 1.0.1, leaf 1.0.1',
  ],
  [
    'the end of a package that had its own parent as a peer',
    {
      published: {
        'leaf@1.0.0': { part: '1.0.0' },
        'part@1.0.0': { '&leaf': '1.0.0' },
        'leaf@1.0.1': {},
      },
      locked: ['leaf@1.0.0', 'part@1.0.0'],
      declared: { leaf: '^1.0.0' },
    },
    'leaf 1.0.1',
  ],
  ['the version that an upgrade names', direct('^1.0.0', { upgradeTo: '1.1.0' }), 'leaf 1.1.0'],
])('plans %s', async (_, world, expected) => {
  expect(await plan(world)).toBe(expected);
});

test.each<[string, World, RegExp]>([
  [
    'there is no fix',
    direct('*', { flaws: { A: Object.keys(LEAF) } }),
    /^no_fix: no later version of leaf/,
  ],
  [
    'the only fix has another flaw',
    direct('*', { flaws: { A: ONE_X, B: ['leaf@2.0.0'] } }),
    /^no_fix: leaf 2.0.0 would do, but brings B/,
  ],
  [
    'the fix is a major version, even within the range',
    direct('*', { flaws: { A: ONE_X } }),
    /^major: leaf would go from 1.0.0 to 2.0.0.*--allow-major/,
  ],
  [
    'a minor version before 1.0 counts as major',
    direct('*', { published: versions('leaf', '0.2.0'), locked: ['leaf@0.1.0'] }),
    /^major/,
  ],
  [
    'a parent blocks it',
    below({}),
    /^blocked: parent 1.0.0 needs leaf 1.0.0, and no safe release of parent.*--allow-overrides/,
  ],
  [
    "the parent's fix is a major version",
    below({ 'parent@2.0.0': { leaf: '^1.0.1' } }),
    /^major: parent 1.0.0 needs leaf 1.0.0; parent would go from 1.0.0 to 2.0.0/,
  ],
  [
    'an override holds it',
    direct('^1.0.0', {
      registry: { overridesOf: () => [{ file: 'package.json', range: '1.0.0' }] },
    }),
    /^blocked: an override in package.json holds leaf 1.0.0/,
  ],
  [
    'a range cannot be raised',
    direct('>=1.0.0 <1.0.1'),
    /^blocked: package.json asks for leaf >=1.0.0 <1.0.1/,
  ],
  [
    'the lock has room for one copy',
    below(
      { 'parent@1.1.0': { leaf: '^2.0.0' } },
      { declared: { parent: '^1.0.0', leaf: '^1.0.0' }, registry: { hasCopies: false } },
    ),
    /^blocked: no one fixed version/,
  ],
  [
    'a peer cannot follow',
    direct('^1.0.0', {
      published: {
        'leaf@1.0.0': { '&host': '1' },
        'leaf@1.0.1': { '&host': '2' },
        'host@2.0.0': {},
      },
      locked: ['leaf@1.0.0', 'host@1.0.0'],
    }),
    /^major: leaf 1.0.1 needs the peer host 2/,
  ],
  [
    'it is malware',
    below({}, { flaws: { MAL: ['leaf@1.0.0'] } }),
    /^malware: .*brought in by parent 1.0.0 \(remove it/,
  ],
  [
    'an upgrade names no release',
    direct('*', { upgradeTo: '1.5.0' }),
    /no leaf 1.5.0 \(its latest is 2.0.0\)/,
  ],
  [
    'an upgrade brings a flaw',
    direct('*', { upgradeTo: '1.1.0', flaws: { B: ['leaf@1.1.0'] } }),
    /brings B/,
  ],
])('says so if %s', async (_, world, expected) => {
  expect(await plan(world)).toMatch(expected);
});

test('in any graph, the moves leave every range met, the flaw gone and nothing older', async () => {
  const names = ['leaf', 'b', 'c', 'd'];
  const all = ['1.0.0', '1.0.1', '1.1.0', '2.0.0'];
  const dice = seededDice();
  const pick = <Value>(values: Value[]) => values[dice(values.length)];
  let planned = 0;
  for (let round = 0; round < 400; round++) {
    const published: World['published'] = {};
    for (const [index, name] of names.entries())
      for (const version of all) {
        const rangeOf = () => pick(['', '~', '^']) + (version === '1.0.0' ? version : pick(all));
        const needed = names.slice(0, index).filter(() => pick([true, true, false]));
        published[`${name}@${version}`] = Object.fromEntries(needed.map((one) => [one, rangeOf()]));
      }
    const flawed = all.slice(0, pick([1, 2])).map((version) => `leaf@${version}`);
    const locked = names.map((name) => `${name}@1.0.0`);
    const steps = await plan({
      published,
      locked,
      flaws: { A: flawed },
      registry: { hasCopies: false },
    });
    if (steps.includes(':')) continue;
    planned += 1;
    const moved: Record<string, string> = Object.fromEntries(
      steps.split(', ').map((step) => step.split(' ')),
    );
    const versionOf = (name: string) => moved[name] ?? '1.0.0';
    // A new version may need others too, which the tool brings. These are the edges that the lock had.
    const isTop = (name: string) => locked.every((one) => !(name in published[one]));
    const live = new Set(names.filter(isTop));
    for (const name of live)
      for (const [child, range] of Object.entries(published[`${name}@${versionOf(name)}`])) {
        if (!(child in published[`${name}@1.0.0`])) continue;
        if (child in moved || !(name in moved))
          expect([round, satisfies('npm', versionOf(child), range)]).toEqual([round, true]);
        if (satisfies('npm', versionOf(child), range)) live.add(child);
      }
    if (live.has('leaf')) expect(flawed).not.toContain(`leaf@${versionOf('leaf')}`);
    expect(Object.values(moved)).not.toContain('1.0.0');
  }
  expect(planned).toBeGreaterThan(100);
});
