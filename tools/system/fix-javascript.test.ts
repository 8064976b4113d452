import { importAdvisories } from '@codegenie/advisories/import';
import { applyFixes, planFixes, type FixOptions, type FlawsOf } from '@codegenie/fixes';
import { findPackages, inMemory } from '@codegenie/lockfiles';
import {
  git,
  makeFolder,
  makeRepository,
  osvFiles,
  osvRecord,
  readTree,
  serveRegistry,
  writeFiles,
  type Releases,
} from '@codegenie/testing';
import { execFile } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { MANAGERS, pathWith, type JavaScriptManager } from './javascript-managers';

jest.setTimeout(180_000);

const TOKEN = 'token-of-the-user';
const needs = (dependencies: object) => ({ dependencies });
const plain = (...releases: string[]) => Object.fromEntries(releases.map((one) => [one, {}]));

/** What the registry has when the lock is written. */
const EARLIER: Releases = {
  ...plain(
    'leaf@1.0.0',
    'leaf@2.0.0',
    'direct@1.0.0',
    'exact@1.0.0',
    'held@1.0.0',
    'jailed@1.0.0',
    'host@1.0.0',
  ),
  ...plain('listed@1.0.0', 'shared@1.0.0', '@acme/aliased@1.0.0', 'bystander@1.0.0'),
  'one@1.0.0': needs({ leaf: '^1.0.0', bystander: '^1.0.0' }),
  'two@1.0.0': needs({ leaf: '^2.0.0' }),
  'parent@1.0.0': needs({ held: '1.0.0' }),
  'jailer@1.0.0': needs({ jailed: '1.0.0' }),
  'plugin@1.0.0': { peerDependencies: { host: '1.0.0' } },
};

/** Each fix has a newer version above it, which a plain update would take. */
const LATER: Releases = {
  ...plain(
    'leaf@1.0.1',
    'leaf@1.2.0',
    'leaf@2.0.1',
    'leaf@2.1.0',
    'exact@1.0.1',
    'exact@1.2.0',
    'extra@1.0.0',
  ),
  ...plain(
    'held@1.0.1',
    'held@1.2.0',
    'jailed@1.0.1',
    'jailed@1.2.0',
    'host@1.0.1',
    'host@1.2.0',
    'bystander@1.2.0',
  ),
  ...plain(
    'listed@1.1.0',
    'listed@1.1.5',
    'shared@1.0.1',
    'shared@1.2.0',
    '@acme/aliased@1.0.1',
    '@acme/aliased@1.2.0',
  ),
  'direct@1.0.1': needs({ extra: '^1.0.0' }),
  'direct@1.2.0': {},
  'one@1.2.0': needs({ leaf: '^1.2.0' }),
  'parent@1.0.1': needs({ held: '1.0.0' }),
  'parent@1.1.0': needs({ held: '^1.0.1' }),
  'parent@1.2.0': needs({ held: '^1.2.0' }),
  'plugin@1.0.1': { peerDependencies: { host: '1.0.1' } },
  'plugin@1.2.0': { peerDependencies: { host: '1.2.0' } },
};

const VULNERABLE = [
  'leaf',
  'direct',
  'exact',
  'held',
  'jailed',
  'host',
  'listed',
  'shared',
  '@acme/aliased',
];

const flawsOf: FlawsOf = ({ name, version }) =>
  VULNERABLE.includes(name) && version.endsWith('.0.0')
    ? [{ id: `TEST-${name}`, aliases: [] }]
    : [];

const json = (value: object) => `${JSON.stringify(value, null, 4)}\n`;

function workspaceOf({ catalogIn, files }: JavaScriptManager, scripts = {}) {
  const catalog = { listed: '~1.0.0', shared: '^1.0.0' };
  const fromCatalog = catalogIn ? { listed: 'catalog:', shared: 'catalog:' } : catalog;
  return {
    ...files?.(catalog),
    'package.json': json({
      name: 'shop',
      private: true,
      workspaces: ['packages/*'],
      ...(catalogIn === 'package.json' && { catalog }),
      scripts,
      dependencies: {
        one: '^1.0.0',
        exact: '1.0.0',
        jailer: '^1.0.0',
        nickname: 'npm:@acme/aliased@^1.0.0',
      },
    }),
    'packages/web/package.json': json({
      name: 'web',
      version: '1.0.0',
      scripts,
      dependencies: {
        direct: '^1.0.0',
        host: '^1.0.0',
        plugin: '^1.0.0',
        two: '^1.0.0',
        ...fromCatalog,
      },
      devDependencies: { parent: '^1.0.0' },
    }),
  };
}

/** A file that several have is the text of all. */
function joined(...trees: Record<string, string>[]) {
  const files: Record<string, string> = {};
  for (const [file, text] of trees.flatMap(Object.entries))
    files[file] = (files[file] ?? '') + text;
  return files;
}

async function lockedIn(root: string) {
  const tree = Object.entries(readTree(root)).filter(([file]) => !file.startsWith('.git/'));
  const { packages } = await findPackages(inMemory(Object.fromEntries(tree)));
  return packages.map(({ ecosystem, name, version, file }) => ({
    package: { ecosystem, name, version: version ?? '' },
    file,
  }));
}

async function fix(root: string, options: FixOptions) {
  const findings = [];
  for (const row of await lockedIn(root))
    for (const flaw of await flawsOf(row.package)) findings.push({ ...flaw, ...row });
  const plan = await planFixes(root, { kind: 'advisories', findings, flawsOf }, options);
  await applyFixes(plan, options);
  git(root, 'commit', '--all', '--allow-empty', '-qm', 'fix');
  return plan;
}

/** The user's registry wants a login. The repository sends one scope to another, and asks for the login there too. */
async function setUp(manager: JavaScriptManager, hook?: string) {
  const registry = await serveRegistry({ token: TOKEN });
  const other = await serveRegistry();
  const marker = join(makeFolder(), 'ran');
  const publish = (releases: Releases) => [registry, other].forEach((one) => one.publish(releases));
  const npmrc = `registry=${registry.url}\n${registry.url.slice(5)}:_authToken=\${TOKEN}\nalways-auth=true\n`;
  const yarnrc = `npmRegistryServer: ${registry.url}\nnpmAuthToken: \${TOKEN}\nnpmAlwaysAuth: true\nunsafeHttpWhitelist: [127.0.0.1]\n`;
  const scoped = {
    '.npmrc': `@acme:registry=${other.url}\n${other.url.slice(5)}:_authToken=\${TOKEN}\n`,
    ...(manager.catalogIn === '.yarnrc.yml' && {
      '.yarnrc.yml': `npmScopes: { acme: { npmRegistryServer: "${other.url}" } }\n`,
    }),
  };
  const settings = {
    '.npmrc': npmrc,
    '.yarnrc.yml': yarnrc,
    '.yarnrc': `registry "${registry.url}"\n`,
  };
  const env = { PATH: pathWith(manager), TOKEN, HOME: makeFolder(settings) };
  const quiet = {
    npm_config_update_notifier: 'false',
    pnpm_config_update_notifier: 'false',
    YARN_ENABLE_TELEMETRY: '0',
  };
  const classic = manager.name === 'Yarn 1' && {
    YARN_CACHE_FOLDER: makeFolder(),
    YARN_DISABLE_SELF_UPDATE_CHECK: 'true',
  };
  const install = (cwd: string) =>
    promisify(execFile)(manager.program, manager.install, {
      cwd,
      env: { ...env, ...quiet, ...classic, HOME: makeFolder(settings) },
    });

  publish(EARLIER);
  const hooked: Record<string, string> = hook === undefined ? {} : { '.pnpmfile.cjs': hook };
  const folder = makeFolder(joined(workspaceOf(manager), scoped, hooked));
  await install(folder);
  const scripts = { postinstall: `touch ${marker}` };
  publish(
    Object.fromEntries(
      Object.entries(LATER).map(([release, fields]) => [release, { ...fields, scripts }]),
    ),
  );
  const files = joined(
    workspaceOf(manager, { preinstall: `touch ${marker}`, prepare: `touch ${marker}` }),
    scoped,
    hook ? hooked : manager.planted,
    {
      [manager.lock]: readFileSync(join(folder, manager.lock), 'utf8'),
      'planted.cjs': `require('node:fs').writeFileSync('${marker}', '');`,
    },
  );
  const close = () => [registry, other].forEach((one) => one.close());
  return {
    root: makeRepository(files),
    env,
    marker,
    other,
    close,
    installPlainly: () => install(makeFolder(files)),
  };
}

describe.each(MANAGERS)('$name', (manager) => {
  let world: Awaited<ReturnType<typeof setUp>>;
  let root: string;
  let env: Record<string, string>;
  let loginsBefore: number;

  beforeAll(async () => {
    ({ root, env } = world = await setUp(manager));
    // What is planted does run if the tool is left to itself.
    await world.installPlainly().catch(() => undefined);
    rmSync(world.marker);
    loginsBefore = world.other.logins.length;
  });

  afterAll(() => world.close());
  afterEach(() => {
    expect(existsSync(world.marker)).toBe(false);
    expect(world.other.logins).toHaveLength(loginsBefore);
  });

  test('moves each copy to its lowest fixed version, and nothing else', async () => {
    const before = readTree(root);
    const { fixes, unfixed, changes } = await fix(root, { env });
    expect(unfixed.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^jailer 1.0.0 needs jailed 1.0.0/),
    ]);
    expect(
      fixes
        .map((one) => `${one.package.name} ${one.package.version} ${one.to} ${one.strategy}`)
        .sort(),
    ).toEqual([
      '@acme/aliased 1.0.0 1.0.1 lock',
      'direct 1.0.0 1.0.1 lock',
      'exact 1.0.0 1.0.1 range',
      'held 1.0.0 1.0.1 parent',
      'host 1.0.0 1.0.1 parent',
      'leaf 1.0.0 1.0.1 lock',
      'leaf 2.0.0 2.0.1 lock',
      'listed 1.0.0 1.1.0 range',
      'shared 1.0.0 1.0.1 lock',
    ]);
    expect(
      (await lockedIn(root)).map((one) => `${one.package.name}@${one.package.version}`).join(' '),
    ).toBe(
      '@acme/aliased@1.0.1 bystander@1.0.0 direct@1.0.1 exact@1.0.1 extra@1.0.0 held@1.0.1 host@1.0.1 jailed@1.0.0 jailer@1.0.0 ' +
        'leaf@1.0.1 leaf@2.0.1 listed@1.1.0 one@1.0.0 parent@1.1.0 plugin@1.0.1 shared@1.0.1 two@1.0.0',
    );
    for (const { file, after } of changes.filter((one) => one.file !== manager.lock))
      expect(String(after)).toBe(
        before[file].replace('"exact": "1.0.0"', '"exact": "1.0.1"').replace('~1.0.0', '~1.1.0'),
      );
    expect(fixes[0].checks.at(-1)).toMatch(new RegExp(`^"${manager.program} .*" passes$`));
    expect((await fix(root, { env })).changes).toEqual([]);
  });

  test('adds an override if that is allowed, and runs the tests on what is installed', async () => {
    // It passes before and after, and only where the packages are installed as the lock says.
    const script = `const locked = require('node:fs').readFileSync('package.json', 'utf8').includes('jailed');
      const jailed = require(require.resolve('jailed', { paths: [require.resolve('jailer')] }));
      process.exit(jailed === (locked ? '1.0.1' : '1.0.0') ? 0 : 1);`;
    writeFiles(root, {
      'test.js': script.replace(
        "'package.json'",
        manager.name === 'pnpm 12' ? "'pnpm-workspace.yaml'" : "'package.json'",
      ),
    });
    const verify = [
      'node',
      ...(manager.name === 'Yarn 4' ? ['--require', './.pnp.cjs'] : []),
      'test.js',
    ];
    const { fixes, unfixed, notes } = await fix(root, { env, allowOverrides: true, verify });
    expect({ unfixed, notes }).toEqual({ unfixed: [], notes: [] });
    expect(fixes).toMatchObject([
      { strategy: 'override', moved: [{ name: 'jailed', from: ['1.0.0'], to: ['1.0.1'] }] },
    ]);
    expect(fixes[0].checks.at(-1)).toBe(`"${verify.join(' ')}" passes`);
  });
});

test('a pnpmfile that shaped the lock runs in the sandbox, where it has no login and leaves no trace', async () => {
  const outside = join(makeFolder(), 'ran');
  const hook = `const fs = require('node:fs');
    try { fs.writeFileSync('${outside}', ''); } catch {}
    module.exports = { hooks: { readPackage: (manifest) => manifest } };`;
  const { root, env, other, close } = await setUp(MANAGERS[2], hook);
  rmSync(outside);
  const upgrade = (name: string) =>
    planFixes(root, { kind: 'upgrade', name, version: '1.0.1' }, { env });
  try {
    const message = expect.stringMatching(/401|unauthorized/i);
    expect((await upgrade('shared')).unfixed).toMatchObject([{ message }]);
    writeFiles(root, { '.npmrc': `registry=${other.url}` });
    const { fixes, changes } = await upgrade('shared');
    expect(fixes).toMatchObject([{ moved: [{ name: 'shared', to: ['1.0.1'] }] }]);
    expect(String(changes[0].after)).toContain('pnpmfileChecksum');
    expect(existsSync(outside)).toBe(false);
  } finally {
    close();
  }
});

test('the built command fixes an advisory, and runs the tests where they cannot reach the home', async () => {
  const { root, env, close } = await setUp(MANAGERS[5]);
  const advisories = join(env.HOME, '.codegenie/advisories');
  await importAdvisories(
    [makeFolder(osvFiles(osvRecord('TEST-1', 'leaf', { fixed: '1.0.1' })))],
    advisories,
  );
  const verify = `test -d node_modules/one && ! cat ${env.HOME}/.npmrc && ! cat ../home/.npmrc && test -z "$TOKEN"`;
  const launcher = join(__dirname, '../../apps/fix/bin/codegenie-fix.js');
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [launcher, 'TEST-1', '--verify', verify, '--apply'],
    { cwd: root, env },
  ).finally(close);
  expect(stdout).toMatch(/leaf 1.0.0 → 1.0.1[^]*TOKEN"" passes[^]*1 of 1 finding fixed/);
  expect(git(root, 'status', '--porcelain')).toBe(' M bun.lock\n');
});
