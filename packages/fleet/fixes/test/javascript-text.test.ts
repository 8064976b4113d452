import { makeFolder } from '@codegenie/testing';
import { filesIn } from '../src/files';
import { withOverrides } from '../src/javascript/overrides';
import { loginFor, registryOf, registrySettings } from '../src/javascript/registry/settings';
import { RULES } from '../src/javascript/specifiers';
import type { Asker, Workbench } from '../src/recipe';

const filesOf = (texts: Record<string, string>) =>
  Object.entries(texts).reduce(
    (files, [file, text]) => files.withText(file, text),
    filesIn('/', []),
  );

test.each([
  ['^1.0.0', '^1.2.3'],
  ['~1.0', '~1.2.3'],
  ['1.0.0', '1.2.3'],
  ['1.0.x', '~1.2.3'],
  ['0.x', '^1.2.3'],
  ['>=1.0.0 <1.1.0', '^1.2.3'],
  ['^0.1.0 || ^0.2.0', '^0.1.0 || ^0.2.0 || ^1.2.3'],
  ['npm:@a/b@~1.0.0', 'npm:@a/b@~1.2.3'],
  ['patch:leaf@1.0.0#x.patch', undefined],
])('the range %s is raised to %s', (range, raised) => {
  expect(RULES.raise?.(range, '1.2.3')).toBe(raised);
});

describe('an override', () => {
  function edited(file: string, text: string, asker: Asker) {
    const move = { name: 'leaf', from: '1.0.0', to: '1.0.1', askers: [asker], forced: [asker] };
    return withOverrides(filesOf({ [file]: text }), [move], [{ file, path: ['overrides'] }], () => [
      'a>leaf',
    ]).text(file);
  }
  const parent: Asker = { kind: 'package', name: 'a', version: '1.0.0', range: '1.0.0' };
  const held: Asker = { kind: 'override', file: '', range: '1.0.0' };

  test.each([
    [
      'a.json',
      '{\n\t"x": [1,2]\n}',
      parent,
      '{\n\t"x": [1,2],\n\t"overrides": {\n\t\t"a>leaf": "1.0.1"\n\t}\n}',
    ],
    [
      'a.json',
      '{\n  "overrides": {}\n}',
      parent,
      '{\n  "overrides": {\n    "a>leaf": "1.0.1"\n  }\n}',
    ],
    [
      'a.json',
      '{ "overrides": { "b": { "leaf": "1.0.0" }, "leaf@2": "2.0.0" } }',
      held,
      '{ "overrides": { "b": { "leaf": "1.0.1" }, "leaf@2": "2.0.0" } }',
    ],
    [
      'a.yaml',
      'overrides: # why\n    b: 1\n',
      parent,
      "overrides: # why\n    'a>leaf': 1.0.1\n    b: 1\n",
    ],
    [
      'a.yaml',
      "overrides:\n  leaf@1.0.0: '1.0.0' # why\n",
      held,
      "overrides:\n  leaf@1.0.0: '1.0.1' # why\n",
    ],
  ])('leaves the rest of %s %j as it is', (file, text, asker, expected) => {
    expect(edited(file, text, asker)).toBe(expected);
  });

  test('is declined where it cannot be added as text', () => {
    expect(() => edited('a.yaml', 'overrides: { b: 1 }', parent)).toThrow('cannot be edited');
  });
});

describe('the registry of @acme/x, and its login', () => {
  const OWN = 'https://own.test/npm/';
  const basic = `Basic ${Buffer.from('me:pw').toString('base64')}`;
  const tool = {
    program: 'yarn',
    user: ['.yarnrc.yml', '.bunfig.toml'],
    project: ['.yarnrc', 'pnpm-workspace.yaml'],
  };

  test.each<
    [
      string,
      Record<string, string>,
      Record<string, string>,
      Record<string, string>,
      string,
      string | undefined,
    ]
  >([
    [
      'a scope in .npmrc',
      { '.npmrc': `@acme:registry=${OWN}\n//own.test/:username=me\n//own.test/:_password=cHc=` },
      {},
      {},
      OWN,
      basic,
    ],
    [
      'a login in the address',
      { '.npmrc': 'registry=https://me:pw@own.test/npm' },
      {},
      {},
      OWN,
      basic,
    ],
    [
      "a scope in Berry's file",
      {
        '.yarnrc.yml': `npmScopes:\n  acme: { npmRegistryServer: "${OWN}", npmAuthIdent: "me:pw" }`,
      },
      {},
      {},
      OWN,
      basic,
    ],
    [
      "a scope in Bun's file",
      { '.bunfig.toml': `[install.scopes]\nacme = { url = "${OWN}", token = "$T" }` },
      {},
      { T: 't' },
      OWN,
      'Bearer t',
    ],
    [
      'the environment, over a repository',
      {},
      { '.yarnrc': 'registry "https://repo.test"' },
      { YARN_NPM_REGISTRY_SERVER: OWN, YARN_NPM_AUTH_TOKEN: 't' },
      OWN,
      'Bearer t',
    ],
    [
      "a repository's, with the user's login for that host",
      { '.npmrc': '//own.test/npm/:_authToken=t' },
      { 'pnpm-workspace.yaml': `registries:\n  '@acme': ${OWN}` },
      {},
      OWN,
      'Bearer t',
    ],
    [
      "a repository's, without a login that names no host",
      { '.yarnrc.yml': 'npmAuthToken: t' },
      { '.yarnrc': 'registry "https://repo.test"' },
      {},
      'https://repo.test/',
      undefined,
    ],
    [
      'a host that only starts alike, without one',
      { '.npmrc': '//own.test:_authToken=t' },
      { '.npmrc': 'registry=https://own.test.repo.test' },
      {},
      'https://own.test.repo.test/',
      undefined,
    ],
    [
      'the same host in the clear, without one',
      { '.npmrc': '//own.test/:_authToken=t' },
      { '.npmrc': 'registry=http://own.test' },
      {},
      'http://own.test/',
      undefined,
    ],
    [
      'a variable that is the whole address',
      {},
      { '.npmrc': 'registry=${OWN}' },
      { OWN },
      OWN,
      undefined,
    ],
  ])('is %s', (_, home, project, env, registry, login) => {
    const workbench = {
      home: makeFolder(home),
      env: { ...env, npm_config_globalconfig: '/nowhere' },
    } as unknown as Workbench;
    const settings = registrySettings(workbench, filesOf(project), '.', tool);
    expect(registryOf(settings, '@acme/x')).toBe(registry);
    expect(loginFor(settings, registry)).toBe(login);
  });

  test('is not the public one if the repository builds its address from a variable', () => {
    const workbench = { home: makeFolder(), env: { T: 't' } } as unknown as Workbench;
    const files = filesOf({ '.npmrc': '@acme:registry=https://repo.test/${T}' });
    expect(() => registryOf(registrySettings(workbench, files, '.', tool), '@acme/x')).toThrow(
      'holds a variable',
    );
  });
});
