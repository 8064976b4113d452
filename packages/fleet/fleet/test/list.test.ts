import { thrownBy, writeFiles } from '@codegenie/testing';
import { lstatSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { addToList, findClones, loadFleet, loadSetup, placesIn, rulesFor } from '../src';
import { cloneFiles, homeWith } from './home';

const namesIn = (list: string | Uint8Array) =>
  homeWith(list)
    .fleet()
    .repositories.map(({ name }) => name);

test.each([
  ['acme/api', 'acme/api'],
  ['  acme/api.git/ \t# ours', 'acme/api'],
  ['"acme/api"', 'acme/api'],
  ['acme/.github', 'acme/.github'],
  ['\u00A0acme/api\u200B', 'acme/api'],
  ['https://github.com/acme/api/', 'acme/api'],
  ['https://user:secret@GitHub.com/acme/api.git', 'acme/api'],
  ['git@github.com:acme/api.git', 'acme/api'],
  ['git@github-work:acme/api.git', 'acme/api'],
  ['ssh://git@ssh.github.com:443/acme/api', 'acme/api'],
  ['git@github.com.example.test:acme/api', 'github.com.example.test/acme/api'],
  ['https://git.example.test/group/sub/api.git', 'git.example.test/group/sub/api'],
  ['file:///srv/api.git', 'file:///srv/api.git'],
  ['/srv/my api/../#1', '/srv/#1'],
])('%j names %s', (line, name) => {
  const [repository] = homeWith(line).fleet().repositories;
  expect(repository).toMatchObject({ name, key: expect.stringMatching(/^[\w+-]+$/) });
  expect(repository.entry).not.toContain('secret');
});

test.each([
  'api',
  'acme/..',
  'acme/api/../../x',
  '-x/y',
  'a b/c',
  'ext::sh -c x',
  'https://x.test/a/../b',
  'ssh://-oX=y/a',
  '/a\0b',
])('%j is a bad line, and the rest is read', (line) => {
  expect(homeWith(`# list\n${line}\nacme/ok`).fleet()).toMatchObject({
    badLines: [{ line: 2 }],
    repositories: [{ name: 'acme/ok' }],
  });
});

test('BOMs, line ends, UTF-16 and duplicates are harmless', () => {
  const text =
    '\uFEFFacme/api\r\n\r\nACME/Api\r\ngit@github.com:acme/api.git\r\n\uFEFFacme/web\r\n';
  expect(namesIn(text)).toEqual(['acme/api', 'acme/web']);
  expect(namesIn(Buffer.from(text, 'utf16le'))).toEqual(['acme/api', 'acme/web']);
});

test('a list in another encoding says so', () => {
  expect(() => namesIn(Buffer.from('acme/api\n', 'utf16le'))).toThrow(
    'seems to be UTF-16 without a byte order mark',
  );
  expect(homeWith(Buffer.from('acme/api # café\n~/café\n', 'latin1')).fleet()).toMatchObject({
    repositories: [{ name: 'acme/api' }],
    badLines: [{ line: 2, reason: expect.stringContaining('is not UTF-8') }],
  });
});

test('adding to a list keeps the bytes of a Latin-1 comment', () => {
  const list = homeWith(Buffer.from('acme/api # café', 'latin1')).fleet();
  addToList(list, ['acme/web']);
  expect(readFileSync(list.listPath, 'latin1')).toBe('acme/api # café\nacme/web\n');
});

test('a slug finds its clone, and a path finds its slug', () => {
  const { home, fleet } = homeWith('acme/nested\nacme/flat\nacme/fork\n~/code/flat\n~/linked', '', {
    ...cloneFiles('code/acme/nested', 'git@github.com:acme/nested'),
    ...cloneFiles('code/flat', 'https://github.com/ACME/flat'),
    ...cloneFiles('code/fork', 'https://github.com/other/fork', 'upstream'),
    'linked/.git': 'gitdir: ../code/fork/.git/worktrees/linked\n',
    'code/fork/.git/worktrees/linked/commondir': '../..\n',
  });
  expect(fleet().repositories.map(({ slug, clone }) => [slug, clone?.slice(home.length)])).toEqual([
    ['acme/nested', '/code/acme/nested'],
    ['acme/flat', '/code/flat'],
    ['acme/fork', undefined],
    ['other/fork', '/linked'],
  ]);
});

test('flags select, and beat the same part of a filter', () => {
  const { fleet } = homeWith(
    'acme/api\nacme/web\nbeta/api',
    'filters:\n  ours: { org: acme, repo: web }\n  none: { org: x }',
  );
  const names = (selection: object) => fleet(selection).repositories.map(({ name }) => name);
  expect(names({ repo: ['API'] })).toEqual(['acme/api', 'beta/api']);
  expect(names({ repo: ['acme/*'] })).toEqual(['acme/api', 'acme/web']);
  expect(names({ filter: 'ours' })).toEqual(['acme/web']);
  expect(names({ filter: 'ours', repo: ['api'] })).toEqual(['acme/api']);
  expect(thrownBy(() => names({ filter: 'our' }))).toMatchObject({ hint: 'did you mean "ours"?' });
  expect(thrownBy(() => names({ repo: ['acme/wbe'] }))).toMatchObject({
    hint: 'did you mean "acme/web"?',
  });
  expect(() => names({ filter: 'none' })).toThrow('selects no repository');
});

test("a repository's settings replace the defaults, and its lists add to them", () => {
  const policy =
    'defaults: { merge_policy: never, sacred_branches: a }\nrepos:\n  Acme/API: { merge_policy: ci-only, sacred_branches: [b] }';
  const fleet = homeWith('acme/api\nacme/web', policy).fleet();
  expect(fleet.repositories.map((one) => rulesFor(fleet.policy, one))).toMatchObject([
    { merge_policy: 'ci-only', sacred_branches: ['a', 'b'], stale_age_days: 90 },
    { merge_policy: 'never', sacred_branches: ['a'] },
  ]);
});

test.each([
  ['defaults:\n  retain_run: 3', /fleet.yaml:2 has no key "defaults.retain_run"/],
  ['defaults: { skip_checks: [local.exist] }', /is not a check: did you mean "local.exists"/],
  ['github_host: https://x.test', /must be a host name alone/],
  ['format_version: 2', /must be 1/],
])('the policy %j is refused', (policy, message) => {
  expect(homeWith('', policy).setup).toThrow(message);
});

test('the example policy only spells out the defaults', () => {
  const example = readFileSync(join(__dirname, '../../../../docs/examples/fleet.yaml'), 'utf8');
  const { policy } = homeWith('', example).setup();
  const plain = homeWith('').setup().policy;
  expect(rulesFor(policy)).toEqual(rulesFor(plain));
});

test('places follow XDG, and what is missing is named', () => {
  expect(placesIn({ HOME: '/h', XDG_CONFIG_HOME: '/c', XDG_CACHE_HOME: 'relative' })).toMatchObject(
    { config: '/c/codegenie', state: '/h/.cache/codegenie' },
  );
  expect(() => placesIn({})).toThrow('HOME is not set');
  const env = { HOME: homeWith('').home };
  expect(() => loadSetup({ env, config: '~/none' })).toThrow('there is no file');
  expect(() => loadSetup({ env, config: '~' })).toThrow('not a file');
  expect(() => loadFleet(loadSetup({ env, repos: '~/none' }))).toThrow('no list of repositories');
});

test('found clones are added to a linked list, which stays a link', () => {
  const { home, setup, fleet } = homeWith('acme/api # mine', '', {
    ...cloneFiles('code/api', 'git@github.com:acme/api'),
    ...cloneFiles('code/api/vendor/inner', 'git@github.com:acme/inner'),
    ...cloneFiles('code/web', 'git@github.com:acme/web'),
    ...cloneFiles('elsewhere', 'git@github.com:acme/far'),
  });
  const { listPath } = setup();
  renameSync(listPath, join(home, 'dotfile'));
  symlinkSync(join(home, 'dotfile'), listPath);
  symlinkSync(join(home, 'elsewhere'), join(home, 'code/link'));
  writeFiles(home, { 'code/.git/HEAD': '' });
  expect(addToList(setup(), findClones(join(home, 'code'), setup()))).toEqual([
    join(home, 'elsewhere'),
    'acme/web',
  ]);
  expect([lstatSync(listPath).isSymbolicLink(), fleet().repositories.length]).toEqual([true, 3]);
  expect(() => findClones('/no/such', setup())).toThrow('there is no folder');
});
