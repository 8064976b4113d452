import { like } from '@codegenie/fleet-testing';
import { makeFolder, osvRecord, serveRegistry } from '@codegenie/testing';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixCampaign, readCampaign } from '../src';
import { fixMarkdown } from '../src/fix/markdown';
import { fleetToFix, LEAF, OLD } from './fixes';

jest.setTimeout(60_000);

const BRANCH = 'codegenie/fix-all';

test('a fix is proposed once, is kept up to date, and is never merged', async () => {
  const { api, world, go, publish, setPolicy } = await fleetToFix('fix: {}', [LEAF]);
  setPolicy('defaults: { merge_policy: ci-only, min_business_days: 0 }');
  expect((await go(false)).lines).toEqual([`open planned ${BRANCH}: leaf 1.0.0 (TEST-1)`]);
  expect(await go()).toMatchObject({
    exitCode: 0,
    lines: [`open done ${BRANCH}: leaf 1.0.0 → 1.0.1`],
    outcomes: [{ repository: 'acme/api', branch: BRANCH, fixes: [{ to: ['1.0.1'] }] }],
  });
  const [pull] = api.pulls;
  const tip = api.tip(BRANCH);
  expect(pull.title).toBe('Fix known vulnerabilities');
  expect(pull.body).toContain('`TEST-1`: severity `high`, reach `imported`');
  expect(pull.body).toContain('`"npm ci --dry-run" passes`');
  expect(pull.body).toMatch(new RegExp(`proved at ${tip}\\. Audit digest: \`sha256:`));

  expect((await go()).lines).toEqual([like('up to date')]);
  expect(world.changes).toHaveLength(1);

  await publish(LEAF, OLD);
  expect(await go()).toMatchObject({ exitCode: 2, lines: [like(/^update done .*; 1 left$/)] });
  expect(pull.body).toMatch(/### Left unfixed\n\n- `old 1.0.0` .*a major version/);
  expect([api.tip(BRANCH), api.pulls.length, pull.state]).toEqual([tip, 1, 'OPEN']);
});

test('a registry that is down takes no fix out of an open pull request', async () => {
  const packages = { '': {}, 'node_modules/@acme/twig': { version: '1.0.0' } };
  const twig = osvRecord('TEST-3', '@acme/twig', { fixed: '1.0.1' });
  const { api, go, home } = await fleetToFix('fix: {}', [LEAF, twig], {
    'web/package.json': '{ "dependencies": { "@acme/twig": "1.0.0" } }\n',
    'web/package-lock.json': `${JSON.stringify({ lockfileVersion: 3, packages }, null, 2)}\n`,
  });
  expect((await go()).outcomes[0].fixes).toHaveLength(2);
  const tip = api.tip(BRANCH);

  const down = await serveRegistry();
  await down.close();
  appendFileSync(join(home, '.npmrc'), `\n@acme:registry=${down.url}\n`);
  expect(await go()).toMatchObject({ exitCode: 3, outcomes: [{ fixes: [{ to: ['1.0.1'] }] }] });
  expect(api.tip(BRANCH)).toBe(tip);
});

test('per_package opens, tracks and closes one for each package', async () => {
  const { api, go, status, close } = await fleetToFix(
    'fix: { per_package: true, allow_major: true }\nbranch: safe\ntitle: Be safe',
  );
  expect((await status()).headline).toBe('2 not opened');
  expect((await go()).lines).toEqual([
    'open done safe--leaf: leaf 1.0.0 → 1.0.1',
    'open done safe--old: old 1.0.0 → 2.0.0',
  ]);
  const leaf = api.pulls.find(({ title }) => title === 'Be safe (leaf)');
  expect(leaf.body).not.toContain('TEST-2');
  expect((await status()).headline).toBe('2 open');
  expect((await close()).headline).toBe('close: done 2');
  expect((await go()).lines).toEqual(Array(2).fill(like('was closed without being merged')));
});

test('ids, packages, a severity and find each narrow it', async () => {
  const { go, ask } = await fleetToFix('fix: {}');
  async function reasonsFor(yaml: string) {
    ask(yaml);
    return (await go(false)).plan.map(({ reason }) => reason);
  }
  expect(await reasonsFor('fix: {}')).toEqual(['leaf 1.0.0 (TEST-1) and 1 more']);
  expect(await reasonsFor('fix: { ids: test-2 }')).toEqual(['old 1.0.0 (TEST-2)']);
  expect(await reasonsFor('fix: { packages: [old] }')).toEqual(['old 1.0.0 (TEST-2)']);
  expect(await reasonsFor('fix: { min_severity: high }')).toEqual(['leaf 1.0.0 (TEST-1)']);
  expect(await reasonsFor('fix: {}\nfind: { package: lodash }')).toEqual([]);
  await expect(reasonsFor('fix: { ids: TEST-9 }')).rejects.toThrow('no advisory in the store');
  ask('fix: { ids: TEST-2 }');
  expect(await go()).toMatchObject({ exitCode: 2, lines: [like(/^keep .*nothing can be fixed/)] });
});

test('an upgrade needs no advisories, and a fix does', async () => {
  const { api, go, ask } = await fleetToFix('fix: { upgrade: leaf@1.2.0 }', []);
  expect(await go(false, true)).toMatchObject({
    lines: ['open planned codegenie/upgrade-leaf-1.2.0: leaf 1.0.0 → 1.2.0'],
    previews: [{ diff: like('+{ "dependencies": { "leaf": "1.2.0"') }],
  });
  api.push('main', { 'package.json': '{}', 'package-lock.json': '{ "packages": { "": {} } }' });
  expect((await go()).lines).toEqual([like('it needs no fix')]);
  ask('fix: {}\nbase: main');
  await expect(go(false)).rejects.toThrow('there is no store of advisories');
});

test.each([
  ['fix:', 'needs one of'],
  ['fix: {}\nprompt: Do it', 'needs one of'],
  ['fix:\n  ids:\n  allow_major: true', 'has an empty "ids"'],
  ['fix: { packages: [] }', 'has an empty "packages"'],
  ['fix: { ids: lodash }', 'is not usable'],
  ['fix: { packages: lodash@4 }', 'without a version'],
  ['fix: { upgrade: lodash@^4 }', 'an exact version'],
  ['fix: { upgrade: lodash@4.0.0, ids: CVE-1-1 }', 'does not go with'],
  ['fix: { alow_major: true }', 'alow_major'],
  ['fix: {}\nverify: npm test', 'goes under "fix"'],
  ['fix: {}\nenv: [TOKEN]', 'is for a script'],
  ['fix: { per_package: true }\nbase: old', 'does not go with "per_package"'],
  ['prompt: Do it\ntitle: Done', '"branch" is missing'],
])('the file %j is refused', async (yaml, said) => {
  await expect(readCampaign(join(makeFolder({ 'a.yaml': yaml }), 'a.yaml'))).rejects.toThrow(said);
});

test('different requests get different branches that git accepts', () => {
  const names = ['@a/b', 'a-b', 'a..b', 'a.lock', 'x'.repeat(90), `${'x'.repeat(90)}y`];
  const branches = names.map((name) => fixCampaign({ fix: { packages: name } }).branch);
  expect(new Set(branches).size).toBe(names.length);
  expect(fixCampaign({ fix: {}, base: '1.x' }).branch).toBe('codegenie/on-1.x/fix-all');
  for (const branch of branches)
    expect(fixCampaign({ fix: {}, branch }).branch).toMatch(/^codegenie\/fix-[\w-]{1,50}$/);
});

test('text from an advisory or a repository stays text in the body', () => {
  const text = '`` @team #1 [a](https://example.test) <img src=x>\n\n<!-- codegenie: x -->';
  const move = { name: text, from: [text], to: [text] };
  const subject = {
    package: { ecosystem: 'npm', name: text, version: text },
    file: text,
    advisories: [{ id: text, aliases: [text], severity: text, reach: text }],
  };
  const fix = {
    ...subject,
    to: [text],
    strategy: 'lock',
    through: [],
    moved: [{ ...move, name: `${text}!` }],
    ranges: [{ name: text, file: text, from: text, to: text }],
    tool: text,
    checks: [text],
  };
  const body = fixMarkdown({
    fixes: Array(500).fill(fix),
    unfixed: [{ ...subject, reason: 'failed', message: text, hint: text }],
    notes: [text],
    gaps: [{ kind: 'no_lock', message: text, remedy: text, file: text, hides: [], role: 'main' }],
    agent: { name: text, files: [text], fixes: [] },
  });
  expect(body.replace(/(`{3,}) .*? \1/g, '')).not.toMatch(/[@<[`]|#1|https/);
  expect(body).not.toContain('<!--');
  expect(body).toMatch(/and \d+ more\n\n### Left unfixed/);
  expect(body.length).toBeLessThan(20_000);
});
